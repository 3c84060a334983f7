"""Staircase Nim: move any number of coins one step down; the floor is below step a."""


def moves(a, b, c, d):
    for k in range(1, a + 1):
        yield a - k, b, c, d
    for k in range(1, b + 1):
        yield a + k, b - k, c, d
    for k in range(1, c + 1):
        yield a, b + k, c - k, d
    for k in range(1, d + 1):
        yield a, b, c + k, d - k
