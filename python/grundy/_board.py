"""Boards of digits."""

import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, SupportsIndex, TypeAlias

from ._literal import plain
from .errors import InputError

Rows: TypeAlias = Iterable[Iterable[SupportsIndex]]
FROM_DIGITS = bytes.maketrans(b"0123456789", bytes(range(10)))


def digit_rows(rows: Rows) -> list[bytes]:
    """Lists, or an array, as a byte for each cell."""

    def digits(number: int, row: Any) -> bytes:
        try:
            return bytes(map(operator.index, plain(row)))
        except (TypeError, ValueError):
            advice = (
                "give rows of integers from 0 to 9, or of booleans; for an array of floats, use astype(int)"
            )
            raise InputError(f"row {number} is not a row of digits", advice) from None

    return [digits(number, row) for number, row in enumerate(rows)]


class Board:
    """A digit for each cell. Index it as `board[row][col]` or `board[row, col]`, or give it to NumPy."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = tuple(lines)
        self.shape = (len(lines), len(lines[0]))

    @property
    def __array_interface__(self) -> dict[str, Any]:
        cells = "".join(self._lines).encode().translate(FROM_DIGITS)
        return {"version": 3, "shape": self.shape, "typestr": "|u1", "data": cells}

    def __getitem__(self, index: int | tuple[int, int]) -> Any:
        if isinstance(index, tuple):
            return int(self._lines[index[0]][index[1]])
        return list(self._lines[index].encode().translate(FROM_DIGITS))

    def __iter__(self) -> Iterator[list[int]]:
        return (self[row] for row in range(len(self)))

    def __len__(self) -> int:
        return len(self._lines)

    def __eq__(self, other: object) -> bool:
        return self._lines == other._lines if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._lines)

    def tolist(self) -> list[list[int]]:
        """Its rows."""
        return list(self)

    def cells(self) -> list[tuple[int, int]]:
        """The row and the column of each cell that is not 0."""
        return [(row, col) for row, digits in enumerate(self) for col, digit in enumerate(digits) if digit]

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def _repr_html_(self) -> str | None:
        if max(self.shape) > 60:
            return None
        style = "display:inline-block;width:20px;line-height:20px;margin:1px;text-align:center;color:#222831"
        cell = f'<span style="{style};background:{{}}">{{}}</span>'.format
        rows = ("".join(cell("#ffcd42" if it else "#343c4a", it or "&nbsp;") for it in row) for row in self)
        return "".join(f"<div>{row}</div>" for row in rows)
