"""Aliquot: take a divisor of n, but not all of it."""

from math import isqrt


def moves(n):
    for d in range(1, isqrt(n) + 1):
        if n % d == 0 and d < n:
            yield n - d
            if d > 1:
                yield n - n // d
