"""Chomp, by the lengths of the rows. Nobody may eat the first square."""


def moves(*rows):
    for r in range(len(rows)):
        for c in range(rows[r]):
            if (r, c) != (0, 0):
                yield rows[:r] + tuple(min(length, c) for length in rows[r:])
