"""Maximum Nim: take at least one stone and at most half of them."""


def moves(n):
    for taken in range(1, n // 2 + 1):
        yield n - taken
