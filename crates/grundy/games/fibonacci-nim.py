"""Fibonacci Nim: take at most `limit` stones; the next player may take twice as many as you did.

A game on n stones starts at n,n-1.
"""


def moves(n, limit):
    for k in range(1, min(n, limit) + 1):
        yield n - k, min(2 * k, n - k)
