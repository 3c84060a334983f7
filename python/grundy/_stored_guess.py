"""A guess as a pickle holds it: text and Python code, which do not depend on how a release finds laws."""

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

from ._native import Guess as NativeGuess
from ._pickle import Pickled
from .errors import InputError

LANGUAGES = ("python", "cpp", "rust")
PortableLaw: TypeAlias = tuple[str, list[tuple[int, int]] | None]
"""A law as Python and, unless it takes a shape, the least and the greatest of each argument."""


@functools.lru_cache(maxsize=32)
def function_of(code: str) -> Callable[..., int]:
    """The function of a law, from its Python."""
    names: dict[str, Callable[..., int]] = {}
    exec(code, names)
    return names.get("wins") or names["value"]


class StoredGuess:
    """It answers as the native guess that it was copied from did."""

    def __init__(self, parts: dict[str, Any]) -> None:
        self.parts = parts

    def report(self) -> str:
        return str(self.parts["report"])

    def code(self, language: str) -> str | None:
        codes: dict[str, str | None] = self.parts["codes"]
        if language not in codes:
            raise InputError(f"there is no language {language!r}", f"use one of {', '.join(codes)}")
        return codes[language]

    def at(self, position: list[int]) -> int | None:
        code, bounds = self.parts["law"]
        if len(position) != len(bounds):
            return None
        if not all(least <= it <= most for it, (least, most) in zip(position, bounds, strict=True)):
            return None
        try:
            return int(function_of(code)(*position))
        except (ArithmeticError, LookupError, ValueError):
            return None

    def portable_law(self) -> PortableLaw | None:
        law: PortableLaw | None = self.parts["law"]
        return law


class HoldsGuess(Pickled):
    """A result that rests on a native guess, or after pickling on its stored copy."""

    _native: NativeGuess | StoredGuess

    def _plain_state(self) -> dict[str, Any]:
        guess = self._native
        if isinstance(guess, StoredGuess):
            return vars(self) | {"_native": guess.parts}
        codes = {language: guess.code(language) for language in LANGUAGES}
        return vars(self) | {
            "_native": {"report": guess.report(), "codes": codes, "law": guess.portable_law()}
        }

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=StoredGuess(state["_native"]))
