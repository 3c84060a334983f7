"""Take and score the first x piles, 1 <= x <= 2m; then m becomes max(m, x)."""

from itertools import accumulate

N = 1300
PILES = [(i * 7919 + i * i * 13) % 10000 + 1 for i in range(N)]
PRE = [0] + list(accumulate(PILES))


def moves(i, m):
    for x in range(1, 2 * m + 1):
        if i + x > N:
            break
        yield {"to": (i + x, max(m, x)), "gain": PRE[i + x] - PRE[i]}
