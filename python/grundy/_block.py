"""Keeping checkers apart."""

import json
from collections.abc import Iterable
from typing import Any, TypeAlias, Unpack

from . import _native
from ._literal import plain
from ._picture import DrawnPuzzle
from ._watch import Budget, Watch
from .errors import InputError

Checkers: TypeAlias = str | Iterable[Iterable[str | int]]
SIGNS = {0: ".", 1: "N", 2: "A"}


class Blockers(DrawnPuzzle):
    """The fewest cells to fill. It is true if the checkers can be kept apart."""

    def __init__(self, drawn: _native.Drawn) -> None:
        self._drawn = drawn
        found = json.loads(drawn.json)
        self.possible: bool = found["possible"]
        self.count: int | None = found["count"]
        self.cells: list[tuple[int, int]] | None = found["cells"] and [*map(tuple, found["cells"])]
        """The row and the column of each."""
        self.touching: list[tuple[int, int]] | None = found.get("touching") and [
            *map(tuple, found["touching"])
        ]
        """If it is not possible: two checkers that share a side."""

    def _heading(self) -> str:
        return f"{self.count:,} blocker{'s' * (self.count != 1)}" if self.possible else "Two checkers touch"

    def __bool__(self) -> bool:
        return self.possible

    def __repr__(self) -> str:
        return f"<{self._heading()}: {self.cells if self.possible else self.touching}>"


def checkers_text(board: Checkers) -> str:
    def sign(cell: Any) -> str:
        if not (isinstance(cell, str) and cell or cell in SIGNS):
            raise InputError(
                f"{cell!r} is not a cell", "use 0 or '.', 1 or 'N' for a wall, 2 or 'A' for a checker"
            )
        return str(SIGNS.get(cell, cell))

    return board if isinstance(board, str) else "\n".join("".join(map(sign, row)) for row in plain(board))


def block(board: Checkers, **budget: Unpack[Budget]) -> Blockers:
    """The fewest empty cells to fill so that no two of the checkers on the border can ever share a side.

    The board is text, a list of rows or an array. A cell is `.` or 0 if empty, `N` or 1 for a wall, and `A`
    or 2 for a checker.
    """
    with Watch(budget) as watch:
        return Blockers(_native.block(checkers_text(board), watch))
