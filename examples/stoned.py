"""Take one stone from a pile other than the one just used; `last` counts from 1, and is 0 at the start."""


def moves(last, *heaps):
    for i, h in enumerate(heaps, start=1):
        if h and i != last:
            yield (i, *heaps[: i - 1], h - 1, *heaps[i:])
