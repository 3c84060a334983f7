"""Take a square number of stones, or halve the heap rounding down; the last to move loses."""


def moves(n):
    if n == 0:
        return
    yield n // 2
    i = 1
    while i * i <= n:
        yield n - i * i
        i += 1
