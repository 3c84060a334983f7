"""Take a Fibonacci number of stones from a heap."""


def moves(n):
    a, b = 1, 2
    while a <= n:
        yield n - a
        a, b = b, a + b
