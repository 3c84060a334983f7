"""Snap a bar in two, and keep both pieces."""


def moves(rows, cols):
    for top in range(1, rows):
        yield [(top, cols), (rows - top, cols)]
    for left in range(1, cols):
        yield [(rows, left), (rows, cols - left)]
