"""Take a proper divisor of the heap."""


def moves(n):
    for taken in range(1, n):
        if n % taken == 0:
            yield n - taken
