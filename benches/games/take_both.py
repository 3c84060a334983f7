"""Take i and j from two heaps, not both zero, with neither more than twice the other plus one."""


def moves(a, b):
    for i in range(a + 1):
        for j in range(b + 1):
            if i + j == 0:
                continue
            if i <= 2 * j + 1 and j <= 2 * i + 1:
                yield (a - i, b - j)
