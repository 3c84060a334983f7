#!/usr/bin/env python3
"""Time the installed Python package beside the command line and a cached brute force, on Wythoff's game."""

import functools
import json
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import grundy

COMMAND = Path(__file__).resolve().parent.parent / "target/release/grundy"
RUNS = 8


def moves(a: int, b: int) -> Iterator[tuple[int, int]]:
    for k in range(a):
        yield k, b
    for k in range(b):
        yield a, k
    for k in range(1, min(a, b) + 1):
        yield a - k, b - k


def brute_force(side: int) -> int:
    @functools.cache
    def value(a: int, b: int) -> int:
        seen = {value(x, y) for x, y in moves(a, b)}
        least = 0
        while least in seen:
            least += 1
        return least

    return sum(value(a, b) for a in range(side) for b in range(side))


def package(side: int, compiled: bool = True) -> int:
    return grundy.game(moves, compiled=compiled).summary(range(side), range(side)).sum


def command(side: int) -> int:
    ranges = [f"0..{side - 1}"] * 2
    printed = subprocess.check_output([COMMAND, "table", "wythoff", *ranges, "--summary", "--json"])
    return int(json.loads(printed)["sum"])


def row(title: str, side: int, ours: Callable[[int], int], theirs: Callable[[int], int]) -> None:
    times: list[list[float]] = [[], []]
    answers = set()
    for _ in range(RUNS):
        for taken, way in zip(times, (ours, theirs), strict=True):
            start = time.perf_counter()
            answers.add(way(side))
            taken.append(time.perf_counter() - start)
    if len(answers) != 1:
        raise SystemExit(f"the answers differ: {title}")
    mine, other = map(min, times)
    print(f"| {title}, {side:,} x {side:,} | {mine:.3f} | {other:.3f} | {other / mine:.2f}x |", flush=True)


if __name__ == "__main__":
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=COMMAND.parents[2], check=True)
    print("| Case | Seconds | Yardstick | Ratio |\n|---|--:|--:|--:|")
    row("Compiled; the command line", 3_000, package, command)
    row("Compiled; `functools.cache`", 300, package, brute_force)
    row("Under CPython; `functools.cache`", 300, functools.partial(package, compiled=False), brute_force)
