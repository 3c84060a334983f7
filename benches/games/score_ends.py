"""Score the first or the last of the numbers that are left."""

NUMBERS = [(31 * i * i + 17 * i) % 1000 for i in range(6000)]


def moves(start, stop):
    if start < stop:
        yield {"to": (start + 1, stop), "gain": NUMBERS[start]}
        yield {"to": (start, stop - 1), "gain": NUMBERS[stop - 1]}
