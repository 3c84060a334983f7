"""Twins: turn the head at n, and one coin before it."""


def moves(n):
    yield from ([a] for a in range(n))
