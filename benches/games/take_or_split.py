"""Lasker's Nim: make a heap smaller, or split it."""


def moves(n):
    yield from range(n)
    for smaller in range(1, n // 2 + 1):
        yield [smaller, n - smaller]
