"""Values that a person has already, written out as the text that the native reader takes."""

import itertools
import operator
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

from ._table import Table
from .errors import InputError

Given = Iterable[SupportsIndex] | Iterable[Iterable[Any]] | Mapping[Any, SupportsIndex] | Table | str

AXES = "abcdef"


def written(values: Given) -> str:
    """A table as CSV, a dict as a line for each key, and other collections as nested lists."""
    if isinstance(values, str):
        return values
    if isinstance(values, Table):
        if values._native.shaped() is not None:
            raise InputError("this table has strings, trees or grids for positions", "ask the game's `guess`")
        column = "wins" if values.holds == "outcomes" else "value"
        rows = ((*point, value) for point, value in zip(values._native.points(False), values, strict=True))
        return _csv([*values.axes, column], rows)
    if isinstance(values, Mapping):
        return "\n".join(f"{_item(position)}: {_integer(value)}" for position, value in values.items())
    return _list(values)


def written_array(array: Any, first: int) -> str:
    """An array of several dimensions as CSV, with every index beginning at `first`."""
    if not hasattr(array, "flat") or array.ndim > len(AXES):
        advice = f"give a NumPy array of up to {len(AXES)} dimensions, or a dict from positions to values"
        raise InputError(f"cannot read this {type(array).__name__} as values", advice)
    points = itertools.product(*(range(first, first + side) for side in array.shape))
    rows = ((*point, _integer(value)) for point, value in zip(points, array.flat, strict=True))
    return _csv([*AXES[: array.ndim], "value"], rows)


def _csv(header: list[str], rows: Iterable[tuple[int, ...]]) -> str:
    return "\n".join(",".join(map(str, row)) for row in itertools.chain([header], rows))


def _list(items: Iterable[Any]) -> str:
    return f"[{' '.join(map(_item, items))}]"


def _item(item: Any) -> str:
    is_collection = isinstance(item, tuple | list | range) or getattr(item, "ndim", 0) > 0
    return _list(item) if is_collection else str(_integer(item))


def _integer(value: Any) -> int:
    # NumPy's booleans have no `__index__`.
    is_numpy_scalar = getattr(value, "ndim", None) == 0
    return int(operator.index(value.item() if is_numpy_scalar else value))
