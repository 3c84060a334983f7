"""A queen slides up, left or up-left, and cannot land on or pass a wall (she may start on one)."""


def wall(r, c):
    return (r * r + 3 * c * c + r * c + 7 * r + c) % 101 == 0


def moves(r, c):
    for dr, dc in [(-1, 0), (0, -1), (-1, -1)]:
        x, y = r + dr, c + dc
        while x >= 0 and y >= 0 and not wall(x, y):
            yield x, y
            x += dr
            y += dc
