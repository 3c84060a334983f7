"""Bachet's game: take from 1 to K stones."""

K = 3


def moves(n):
    for taken in range(1, min(n, K) + 1):
        yield n - taken
