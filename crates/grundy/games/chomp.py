"""Chomp on three rows of lengths a >= b >= c: eat a cell with all above it and to its right.

The first cell of row a is poisoned, so whoever is left with it alone has no move.
"""


def moves(a, b, c):
    assert a >= b >= c and a >= 1  # no row is longer than the one below
    for k in range(1, a):
        yield k, min(b, k), min(c, k)
    for k in range(b):
        yield a, k, min(c, k)
    for k in range(c):
        yield a, b, k
