"""Four steps and a rare reflection on a square board, with cycles."""

SIDE = 2000
STEPS = [(-1, 0), (0, -2), (1, -3), (-3, 1)]


def moves(x, y):
    for dx, dy in STEPS:
        if 0 <= x + dx < SIDE and 0 <= y + dy < SIDE:
            yield x + dx, y + dy
    if x * y % 7 == 3:
        yield y, x
