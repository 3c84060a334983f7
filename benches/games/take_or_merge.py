"""Take one to three stones from a heap, or merge two heaps of the same size; the heaps are a sorted tuple."""


def norm(heaps):
    return tuple(sorted(h for h in heaps if h > 0))


def moves(*heaps):
    for i, h in enumerate(heaps):
        for k in range(1, min(h, 3) + 1):
            new = list(heaps)
            new[i] -= k
            yield norm(new)
        if i > 0 and heaps[i - 1] == h:
            yield norm(heaps[: i - 1] + (2 * h,) + heaps[i + 1 :])
