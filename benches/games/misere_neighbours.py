"""Take any number from one of three heaps, or the same number from two neighbouring heaps."""


def moves(x, y, z):
    for i in range(x):
        yield i, y, z
    for i in range(y):
        yield x, i, z
    for i in range(z):
        yield x, y, i
    for k in range(1, min(x, y) + 1):
        yield x - k, y - k, z
    for k in range(1, min(y, z) + 1):
        yield x, y - k, z - k
