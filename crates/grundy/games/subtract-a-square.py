"""Subtract a square: take 1, 4, 9, 16, ... stones."""

from math import isqrt


def moves(n):
    for k in range(1, isqrt(n) + 1):
        yield n - k * k
