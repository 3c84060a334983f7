"""Moore's Nim on three heaps: take from one or two of them, any amounts."""


def moves(a, b, c):
    for x in range(a):
        for y in range(b + 1):
            yield x, y, c
    for y in range(b):
        for z in range(c + 1):
            yield a, y, z
    for z in range(c):
        for x in range(a + 1):
            yield x, b, z
