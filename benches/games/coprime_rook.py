"""Take k from one of two heaps, where k is coprime to the size of the other heap."""

from math import gcd


def moves(a, b):
    for k in range(1, a + 1):
        if gcd(k, b) == 1:
            yield a - k, b
    for k in range(1, b + 1):
        if gcd(k, a) == 1:
            yield a, b - k
