"""Mock Turtles: turn the head at n, and up to two coins before it."""


def moves(n):
    yield []
    for b in range(n):
        yield [b]
        yield from ([a, b] for a in range(b))
