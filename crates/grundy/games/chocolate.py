"""Break an a x b bar of chocolate along a line; play goes on in both pieces."""


def moves(a, b):
    for i in range(1, a):
        yield [(i, b), (a - i, b)]
    for j in range(1, b):
        yield [(a, j), (a, b - j)]
