"""Take from one of three heaps, or as many from each."""


def moves(a, b, c):
    for taken in range(1, max(a, b, c) + 1):
        if taken <= a:
            yield a - taken, b, c
        if taken <= b:
            yield a, b - taken, c
        if taken <= c:
            yield a, b, c - taken
        if taken <= min(a, b, c):
            yield a - taken, b - taken, c - taken
