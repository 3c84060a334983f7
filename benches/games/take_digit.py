"""Subtract from n one of its non-zero decimal digits, or the sum of its digits."""


def moves(n):
    digits = [int(ch) for ch in str(n)]
    for d in digits:
        if d > 0:
            yield n - d
    if n > 0:
        yield n - sum(digits)
