"""No More Nails: cut the board and keep the nail's piece, or slide the nail up, left or both.

The board is rows x cols, and the nail is in row r and column c, counted from 1.
"""


def moves(rows, cols, r, c):
    assert 1 <= r <= rows and 1 <= c <= cols  # the nail is on the board
    for k in range(1, r):
        yield rows - k, cols, r - k, c  # cut k rows off the top
        yield rows, cols, r - k, c  # slide up
    for k in range(1, c):
        yield rows, cols - k, r, c - k  # cut k columns off the left
        yield rows, cols, r, c - k  # slide left
    for k in range(r, rows):
        yield k, cols, r, c  # cut below the nail
    for k in range(c, cols):
        yield rows, k, r, c  # cut to its right
    for k in range(1, min(r, c)):
        yield rows, cols, r - k, c - k  # slide up and left
