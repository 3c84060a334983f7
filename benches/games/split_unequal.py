"""Throw away one or two stones of a heap and split the rest into two non-empty heaps of different sizes."""


def moves(n):
    for take in (1, 2):
        rest = n - take
        for left in range(1, rest // 2 + 1):
            right = rest - left
            if left != right:
                yield [left, right]
