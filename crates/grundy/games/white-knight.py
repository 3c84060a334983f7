"""The white knight: a knight on (x, y) makes any of the four jumps that bring it nearer to (0, 0)."""

JUMPS = ((-2, 1), (-2, -1), (-1, -2), (1, -2))


def moves(x, y):
    for dx, dy in JUMPS:
        if x + dx >= 0 and y + dy >= 0:
            yield x + dx, y + dy
