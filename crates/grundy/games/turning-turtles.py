"""Turning Turtles: turn the head at n, and perhaps one coin before it."""


def moves(n):
    yield []
    yield from ([a] for a in range(n))
