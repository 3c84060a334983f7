"""Wrong: cuts two checkers apart, and then the third off. Three chains that meet in a cell can be cheaper."""

import re
import sys
from collections import deque
from itertools import permutations

board = re.findall(r"[AN.]+", sys.stdin.read())
n = len(board)
sign = {(r, c): board[r][c] for r in range(n) for c in range(n)}
checkers = [cell for cell in sign if sign[cell] == "A"]
if any(abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in permutations(checkers, 2)):
    print(100)
    sys.exit()

border = [(0, c) for c in range(n - 1)] + [(r, n - 1) for r in range(n - 1)]
border += [(n - 1 - r, n - 1 - c) for r, c in border]
first = border.index(checkers[0])
arcs = []
for cell in border[first:] + border[:first]:
    if sign[cell] == "A":
        arcs.append([])
    else:
        arcs[-1].append(cell)


def chain(sources, targets, filled):
    """The empty cells of a cheapest chain."""

    def extended(way, cell):
        return way | {cell} if sign[cell] == "." and cell not in filled else way

    starts = sorted(
        ((cell, extended(frozenset(), cell)) for cell in sources), key=lambda start: len(start[1])
    )
    queue, seen = deque(starts), set(sources)
    while queue[0][0] not in targets:
        (r, c), way = queue.popleft()
        for cell in [(r + i, c + j) for i in (-1, 0, 1) for j in (-1, 0, 1)]:
            if sign.get(cell, "A") != "A" and cell not in seen:
                seen.add(cell)
                longer = extended(way, cell)
                (queue.appendleft if longer is way else queue.append)((cell, longer))
    return queue[0][1]


def merged(a, b, c):
    cut = chain(a, b, set())
    return len(cut | chain(c, a + b, cut))


print(min(merged(*order) for order in permutations(arcs)))
