"""The input files of the benchmarks. Each is made from a seed, when it is first needed."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from random import Random

FOLDER = Path(__file__).resolve().parent.parent / "target/bench-inputs"


def lights(random: Random, side: int) -> Iterable[str]:
    return (f"{random.getrandbits(side):0{side}b}\n" for _ in range(side))


def lit_cells(random: Random, rows: int, cols: int, count: int) -> Iterable[str]:
    return (f"{row} {random.randrange(cols)}\n" for row in random.sample(range(rows), count))


def checkers(random: Random, side: int, count: int) -> Iterable[str]:
    """Walls are nearly dense enough to join up, so that the searches cover the board."""
    board = [["N" if random.random() < 0.39 else "." for _ in range(side)] for _ in range(side)]
    for number in range(count):
        along = (2 * number + 1) * side // (2 * count)
        row, col = [(0, along), (along, -1), (-1, along), (along, 0)][number % 4]
        board[row][col] = "A"
    return ("".join(row) + "\n" for row in board)


def braced(numbers: Iterable[int]) -> Iterable[str]:
    return chain("{", (f"{number}," for number in numbers), "}\n")


def rooms(random: Random) -> Iterable[str]:
    """Each room is singular, so that no red cell can be passed over."""
    yield "50\n"
    for _ in range(50):
        yield "999999999 39\n10000\n"
        yield from (
            f"{row + 1} {random.randint(1, 39)}\n" for row in random.sample(range(999_999_999), 10_000)
        )


def rover(random: Random, unknown: int) -> Iterable[str]:
    yield "?" * unknown + "N" * (50 - unknown) + "\n"
    yield from braced([0] * 50)
    yield from braced(random.randint(9 * 10**6, 10**7) for _ in range(50))


def nails(random: Random) -> Iterable[str]:
    return chain(["1000000 100\n"], (f"{random.randint(1, 100)} " for _ in range(10**6)))


def values(random: Random) -> Iterable[str]:
    return chain(braced(random.randint(1, 10**6) for _ in range(10**6)), "1")


MAKERS: dict[str, Callable[[Random], Iterable[str]]] = {
    "lights-5000": lambda random: lights(random, 5_000),
    "lights-4999": lambda random: lights(random, 4_999),
    "lights-1000": lambda random: lights(random, 1_000),
    "cells-64": lambda random: lit_cells(random, 10**18 - 1, 64, 10_000),
    "yalop": rooms,
    "rover-20": lambda random: rover(random, 20),
    "rover-50": lambda random: rover(random, 50),
    "nails": nails,
    "values": values,
    "checkers-3": lambda random: checkers(random, 1_000, 3),
    "checkers-12": lambda random: checkers(random, 1_000, 12),
}


def path(name: str) -> Path:
    file = FOLDER / f"{name}.txt"
    if not file.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        with file.open("w") as out:
            out.writelines(MAKERS[name](Random(1)))
    return file
