"""Euclid: take a multiple of the smaller number from the larger; whoever makes a zero wins."""


def moves(a, b):
    small, large = min(a, b), max(a, b)
    if small > 0:
        for rest in range(large - small, -1, -small):
            yield small, rest
