"""Numbers and ranges as Python has them, in the words of the command line."""

import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex, TypeAlias, cast

from ._watch import Budget
from .errors import InputError

Range: TypeAlias = range | int | str
"""A `range`, one number, or the command line's text, such as `"1..100"` or `"1.."`."""
Path: TypeAlias = str | os.PathLike[str]


def whole(number: SupportsIndex, name: str, least: int = 0) -> int:
    """A number that fits the native module's integers."""
    try:
        value = operator.index(number)
    except TypeError:
        raise TypeError(f"{name} must be an integer, such as 10**6, and not {number!r}") from None
    if not least <= value < 2**63:
        raise InputError(f"{name} is out of range", f"give an integer from {least} to 2**63 - 1")
    return value


def range_text(given: Range) -> str:
    if isinstance(given, str):
        return given
    if not isinstance(given, range):
        if not isinstance(given, SupportsIndex):
            raise TypeError(f"{given!r} is not a range; write it like range(100)")
        return str(whole(given, "a coordinate"))
    if given.step != 1:
        raise InputError(f"{given!r} has a step", f"take a slice, such as at='{abs(given.step)} * k'")
    if not given:
        raise InputError(f"{given!r} is empty", "its end is not included, and must be above its start")
    return f"{whole(given.start, 'the start of a range')}..{whole(given.stop - 1, 'the end of a range')}"


@dataclass(frozen=True)
class Region:
    """The positions of a table, as the native module takes them."""

    ranges: list[str]
    at: str | None
    where: str | None
    length: str | None
    checkpoint: Path | None
    letters: str | None = None
    trees: bool = False
    grids: bool = False


def region(
    ranges: Iterable[Range],
    keywords: dict[str, Any],
    at: str | None,
    where: str | None,
    length: Range | None = None,
    checkpoint: Path | None = None,
    *,
    letters: str | None = None,
    trees: bool = False,
    grids: bool = False,
) -> tuple[Region, Budget]:
    """Keywords that are not those of a budget are ranges by name."""
    for name, formula in ("at", at), ("where", where):
        if not isinstance(formula, str | None):
            raise TypeError(f"{name} must be the text of an expression, and not {formula!r}")
    # A coordinate may have the name of a shape, and a range is never a truth or a text of distinct letters.
    keywords = dict(keywords)
    if isinstance(letters, range | SupportsIndex) or isinstance(letters, str) and ".." in letters:
        keywords["letters"] = letters
        letters = None
    if not isinstance(letters, str | None):
        raise TypeError(f"letters must be one text, such as 'abc', and not {letters!r}")
    if not isinstance(trees, bool):
        keywords["trees"] = trees
        trees = False
    if not isinstance(grids, bool):
        keywords["grids"] = grids
        grids = False
    budget = {name: value for name, value in keywords.items() if name in Budget.__annotations__}
    named = [f"{name}={range_text(value)}" for name, value in keywords.items() if name not in budget]
    lengths = None if length is None else range_text(length)
    texts = [*map(range_text, ranges), *named]
    return Region(texts, at, where, lengths, checkpoint, letters, trees, grids), cast(Budget, budget)
