"""Remove two cards that have the same front or the same back; the mask holds the cards on the table."""

FRONT = [1, 4, 2, 5, 3, 1, 2, 4, 5, 3, 1, 2, 6, 4, 3, 6, 5, 1, 2, 6, 4]
BACK = [2, 1, 3, 3, 5, 4, 1, 2, 4, 1, 5, 2, 3, 5, 4, 1, 2, 3, 4, 5, 3]
N = len(FRONT)


def moves(mask):
    for i in range(N):
        if not mask >> i & 1:
            continue
        for j in range(i + 1, N):
            if mask >> j & 1 and (FRONT[i] == FRONT[j] or BACK[i] == BACK[j]):
                yield mask ^ (1 << i) ^ (1 << j)
