"""Nim: take any number of stones from one heap."""


def moves(n):
    yield from range(n)
