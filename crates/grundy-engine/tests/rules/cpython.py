"""Answers questions about rules files by running them under CPython: JSON in, JSON out."""

import ast
import contextlib
import json
import sys
from collections.abc import Callable, Iterable
from functools import cache, reduce
from operator import xor
from typing import Any

Position = tuple[int, ...]
Moves = Callable[..., Iterable[Any]]
FAILURES = (ArithmeticError, AssertionError, LookupError, NameError, RuntimeError, TypeError, ValueError)


def options(moves: Moves, position: Position) -> list[list[Position]]:
    sums = (move if isinstance(move, list) else [move] for move in moves(*position))
    return [[tuple(map(int, p if isinstance(p, tuple) else (p,))) for p in parts] for parts in sums]


def answer(question: dict[str, Any]) -> list[Any]:
    """The options or value of each position, or None where that fails; for literals, the kind of error."""
    names: dict[str, Any] = {"__name__": "rules"}
    exec(question["rules"], names)

    @cache
    def value(position: Position) -> int:
        seen = {reduce(xor, map(value, parts), 0) for parts in options(names["moves"], position)}
        return min(set(range(len(seen) + 1)) - seen)

    def attempt(position: Position) -> Any:
        try:
            return value(position) if question["values"] else options(names["moves"], position)
        except FAILURES:
            return None

    def general(literal: str) -> Any:
        try:
            sums = [
                move if isinstance(move, list) else [move]
                for move in names["moves"](*ast.literal_eval(literal))
            ]
        except (ZeroDivisionError, IndexError) as error:
            return type(error).__name__
        except FAILURES:
            return "another error"
        return sums

    if "literals" in question:
        return [general(literal) for literal in question["literals"]]
    return [attempt(tuple(position)) for position in question["positions"]]


if __name__ == "__main__":
    with contextlib.redirect_stdout(None):
        answers = [answer(question) for question in json.load(sys.stdin)]
    json.dump(answers, sys.stdout)
