"""Laws of values."""

import html
import json
import os
import pathlib
from typing import Any, Literal, Unpack

from . import _native
from ._region import whole
from ._stored_guess import HoldsGuess, function_of
from ._values import Given, written, written_array
from ._watch import Budget, Watch
from .errors import InputError


class Law(HoldsGuess):
    """A formula that has passed its tests. Call it to get a value, or whether the first player wins."""

    _shaped_code: str | None = None

    def __init__(self, native: _native.Guess, found: dict[str, Any], is_outcome: bool) -> None:
        code, bounds = native.portable_law() or (None, None)
        self._shaped_code = code if bounds is None else None
        self._native, self._is_outcome = native, is_outcome
        self.kind: str = found["kind"]
        """Its family, such as `periodic`."""
        self.text: str = found["text"]
        """It as a person would write it."""
        self.exceptions: dict[tuple[int, ...], int] = {
            tuple(exception["position"]): exception["value"] for exception in found["exceptions"]
        }
        """The early positions that it lists one by one."""
        self.reach: int = found["reach"]
        """The largest coordinate that it takes."""

    def __call__(self, *coordinates: Any) -> int:
        """It takes the coordinates that vary. An array, string, tree or grid is given as to `moves`."""
        if self._shaped_code is not None:
            return function_of(self._shaped_code)(*coordinates)
        value = self._native.at([whole(coordinate, "a coordinate") for coordinate in coordinates])
        if value is None:
            advice = f"give each coordinate that varies, within its range and up to {self.reach:,}"
            raise InputError(f"the law says nothing of {coordinates}", advice)
        return bool(value) if self._is_outcome else value

    def __repr__(self) -> str:
        return self.text


class Guess(HoldsGuess):
    """A law and the evidence for it, or the lack of one. It is true if it has a law."""

    obstacle: str | None = None
    """For a conjecture about a game of integers: why it was not proved."""
    walnut: str | None = None
    """If it was asked for, and the law is proved: a script with which Walnut checks the proof."""

    def __init__(self, native: _native.Guess) -> None:
        self._native = native
        found = json.loads(native.json())
        self.status: Literal["proved", "conjectured", "none"] = found["status"]
        self.outcome: bool = found["outcome"]
        """Whether it is about who wins, and not the values."""
        self.law: Law | None = found["law"] and Law(native, found["law"], self.outcome)
        self.outcome_law: Law | None = found["outcome_law"] and Law(native, found["outcome_law"], True)
        """Without a law of the values: a conjecture of who wins, if there is one."""
        self.proof: str | None = found["proof"]
        self.obstacle, self.walnut = found.get("obstacle"), native.walnut()
        self.checked: dict[str, Any] = found["checked"]
        """What it was fitted and tested on, as in the command line's JSON."""
        self.tried: list[str] = found["tried"]
        self.notes: list[str] = found["notes"]
        self.cut_short: bool = found["cut_short"]
        """Whether time or memory ran out before the counted work did, so that another run may differ."""

    def code(self, language: Literal["python", "cpp", "rust"] = "python") -> str:
        """The law as a function `value` or `wins`, under a comment on its status."""
        code = self._native.code(language)
        if code is None:
            raise InputError("no law was found, so there is no code", "print the guess to see what was tried")
        return code

    def __bool__(self) -> bool:
        return self.law is not None

    def __repr__(self) -> str:
        return self._native.report()

    def _repr_html_(self) -> str:
        heading = {"proved": "Proved", "conjectured": "Conjecture", "none": "No law"}[self.status]
        report = f'<b>{heading}</b><pre style="white-space: pre-wrap">{html.escape(repr(self))}</pre>'
        if not self:
            return report
        codes = {"Python": self.code("python"), "C++": self.code("cpp"), "Rust": self.code("rust")}
        return report + "".join(
            f"<details><summary>{name}</summary><pre>{html.escape(code)}</pre></details>"
            for name, code in codes.items()
        )


def guess(
    values: Given | os.PathLike[str],
    *,
    start: int | None = None,
    outcome: bool = False,
    **budget: Unpack[Budget],
) -> Guess:
    """The law of a sequence whose first index is `start`, or with `outcome`, of which values are positive.

    It may also be a dict from positions to values, a list of pairs, an array or a list of rows whose indices
    all begin at `start`, a table, a pasted text, or the `pathlib.Path` of a CSV file or an OEIS b-file.
    """
    name = "the values"
    first = None if start is None else whole(start, "start")
    if isinstance(values, os.PathLike):
        name, text = os.fspath(values), pathlib.Path(values).read_bytes()
    elif getattr(values, "ndim", 1) > 1:
        text, first = written_array(values, first or 0).encode(), None
    else:
        text = written(values).encode()
    with Watch(budget) as watch:
        return Guess(_native.guess_values(name, text, first, outcome, watch))
