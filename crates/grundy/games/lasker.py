"""Lasker's Nim: take any number of stones, or split the heap in two."""


def moves(n):
    yield from range(n)
    for a in range(1, n // 2 + 1):
        yield [a, n - a]
