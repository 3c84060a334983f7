"""The values of many positions."""

import functools
import operator
from collections.abc import Iterator
from typing import Any, Literal

from . import _native
from ._picture import Drawable
from ._results import Position, Winner

BATCH = 1 << 14
SHOWN = 12


class Table(Drawable):
    """Grundy values or scores; in misère and loopy play, 1 for a win, 0 for a loss and 2 for a draw.

    `numpy.asarray(table)` shares its memory, read-only, in the narrowest type that fits. That array has a
    dimension for each axis, or is flat if `where`, `lost` or `length` chose the positions.

    `table[3, 5]` looks up a position by its coordinates, wherever the ranges start. Iterating gives the
    numbers, with the last coordinate running fastest. For a slice, its variables stand for the coordinates.

    A tree or a grid that is the only coordinate is listed as `(t,)`, which is how a game takes and yields it.
    `table[t]` finds it too.
    """

    proof: str | None = None
    """If the values come from a law that was found for them: how the law was proved."""

    def __init__(self, native: _native.Table, is_variadic: bool) -> None:
        self._native = native
        self.axes: dict[str, range] = {name: range(first, last + 1) for name, first, last in native.axes()}
        """The range of each coordinate, by its name."""
        self.holds: Literal["values", "outcomes", "scores"] = native.holds()
        self.shape: tuple[int, ...] = (
            tuple(map(len, self.axes.values())) if native.is_box() else (len(native),)
        )
        self._is_variadic = is_variadic
        self._shaped = native.shaped()
        if self._shaped is None:
            self._is_bare = len(self.axes) == 1 and not is_variadic
        else:
            _, leading, _, _ = self._shaped
            self._is_bare = leading == 0

    @property
    def __array_interface__(self) -> dict[str, Any]:
        address, kind = self._native.memory()
        return {"version": 3, "shape": self.shape, "typestr": kind, "data": (address, True)}

    def __len__(self) -> int:
        return len(self._native)

    def __iter__(self) -> Iterator[int]:
        for start in range(0, len(self), BATCH):
            yield from self._native.numbers(start, BATCH)

    def __getitem__(self, position: Position) -> int:
        point = self._point(position)
        try:
            index = self._offset(point) if self._native.is_box() else self._indexes[point]
        except (KeyError, ValueError):
            raise KeyError(position) from None
        return self._native.numbers(index, 1)[0]

    def _point(self, position: Position) -> tuple[Any, ...]:
        point = position if isinstance(position, tuple) else (position,)
        if self._shaped is None:
            return tuple(map(operator.index, point))
        return (position,) if self._is_bare and point not in self._indexes else point

    def _offset(self, point: tuple[int, ...]) -> int:
        offset = 0
        for coordinate, axis in zip(point, self.axes.values(), strict=True):
            offset = offset * len(axis) + axis.index(coordinate)
        return offset

    @functools.cached_property
    def _indexes(self) -> dict[tuple[Any, ...], int]:
        return {point: index for index, point in enumerate(self._native.points(False))}

    def _positions(self, only_lost: bool) -> list[Position]:
        points = self._native.points(only_lost)
        return [point[0] if self._is_bare and not isinstance(point[0], tuple) else point for point in points]

    def positions(self) -> list[Position]:
        """Its positions, in order."""
        return self._positions(False)

    def lost(self) -> list[Position]:
        """The positions that the player to move loses."""
        return self._positions(True)

    def items(self) -> Iterator[tuple[Position, int]]:
        """Each position with its number."""
        return zip(self.positions(), self, strict=True)

    def tolist(self) -> list[Any]:
        """Its numbers as nested lists of its shape."""
        items: list[Any] = list(self)
        for side in reversed(self.shape[1:]):
            items = [items[start : start + side] for start in range(0, len(items), side)]
        return items

    def _winner(self, number: int) -> Winner:
        if number == {"outcomes": 2, "scores": 0}.get(self.holds):
            return "draw"
        return "first" if number > 0 else "second"

    def svg(self) -> str:
        """Its picture as an SVG document."""
        return self._native.svg()

    def _plain_state(self) -> dict[str, Any]:
        header, values = self._native.parts()
        return {"header": header, "values": values, "is_variadic": self._is_variadic}

    def _restore(self, state: dict[str, Any]) -> None:
        Table.__init__(self, _native.Table.from_parts(state["header"], state["values"]), state["is_variadic"])

    def __repr__(self) -> str:
        axes = [f"{name}={axis.start}..{axis.stop - 1}" for name, axis in self.axes.items()]
        if self._shaped is not None:
            name, _, shortest, longest = self._shaped
            axes.append(f"{name} of length {shortest}..{longest}")
        first = " ".join(map(str, self._native.numbers(0, SHOWN))) + " ..." * (len(self) > SHOWN)
        return f"<Table of {len(self):,} {self.holds}, {', '.join(axes)}: {first}>"
