"""Move a token right or down; entering a plus cell gains a point, and a minus cell loses one."""

H, W = 8000, 8000


def cell(i, j):
    return 1 if (i * 37 + j * 91 + i * j) % 11 < 5 else -1


def moves(i, j):
    if i + 1 < H:
        yield {"to": (i + 1, j), "gain": cell(i + 1, j)}
    if j + 1 < W:
        yield {"to": (i, j + 1), "gain": cell(i, j + 1)}
