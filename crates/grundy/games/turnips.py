"""Turnips: turn three equally spaced coins, the last of them the head at n."""


def moves(n):
    for gap in range(1, n // 2 + 1):
        yield [n - 2 * gap, n - gap]
