"""Fibonacci Nim: take at most twice what the last player took."""


def moves(n, most):
    for taken in range(1, min(n, most) + 1):
        yield n - taken, min(2 * taken, n - taken)
