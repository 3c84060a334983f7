"""Grunt: turn four coins that lie symmetrically, among them coin 0 and the head at n."""


def moves(n):
    for a in range(1, (n + 1) // 2):
        yield [0, a, n - a]
