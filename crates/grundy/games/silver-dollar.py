"""The silver dollar game: slide one of three coins, on cells a < b < c, left without jumping."""


def moves(a, b, c):
    assert a < b < c  # the coins are in order, on different cells
    for cell in range(a):
        yield cell, b, c
    for cell in range(a + 1, b):
        yield a, cell, c
    for cell in range(b + 1, c):
        yield a, b, cell
