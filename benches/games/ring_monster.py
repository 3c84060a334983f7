"""Each player moves a monster round a ring by steps of their own; moving it into a black hole wins."""

N = 18000000
STEPS = [[2, 15, 340, 9001], [3, 58, 415, 7777]]


def is_hole(pos):
    return pos * pos % 1000003 % 20 == 0


def moves(pos, turn):
    if not is_hole(pos):
        for s in STEPS[turn]:
            yield (pos + s) % N, 1 - turn
