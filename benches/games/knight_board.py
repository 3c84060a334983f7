"""A knight moves (-2,+1), (-2,-1), (-1,-2) or (+1,-2) on an N x N board; whoever cannot move loses."""

N = 7000
DX = [-2, -2, -1, 1]
DY = [1, -1, -2, -2]


def inside(x, y):
    return 0 <= x < N and 0 <= y < N


def moves(x, y):
    for d in range(4):
        nx = x + DX[d]
        ny = y + DY[d]
        if inside(nx, ny):
            yield nx, ny
