"""Wrong: treats every room as plain Lights Out, and so ignores the parity of a corridor."""

import sys

words = map(int, sys.stdin.read().split())
for _ in range(next(words)):
    n, m = next(words), next(words)
    red = [0] * n
    for _ in range(next(words)):
        row = next(words) - 1
        red[row] ^= 1 << next(words) - 1

    def left(here, rows, m=m):
        above = 0
        for row in rows:
            above, here = here, (above ^ here ^ here << 1 ^ here >> 1 ^ row) % (1 << m)
        return here

    basis = []
    for vector in [left(1 << col, [0] * n) for col in range(m)] + [left(0, red)]:
        for other in basis:
            vector = min(vector, vector ^ other)
        basis.append(vector)
    print("NO" if basis[-1] else "YES")
