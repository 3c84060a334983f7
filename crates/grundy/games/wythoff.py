"""Wythoff's game: take from one of two heaps, or the same number from both."""


def moves(a, b):
    for k in range(a):
        yield k, b
    for k in range(b):
        yield a, k
    for k in range(1, min(a, b) + 1):
        yield a - k, b - k
