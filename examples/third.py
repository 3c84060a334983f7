"""Take at least one stone, and at most a third of them."""


def moves(n):
    for taken in range(1, n // 3 + 1):
        yield n - taken
