"""The limits of a request, and its progress bar."""

import os
import sys
import time
import warnings
from types import TracebackType
from typing import Any, Self, TypedDict

from .errors import InputError, NotCompiledWarning

QUIET_SECONDS = 0.5
BAR, COUNT, CLOCK = "{l_bar}{bar}| {n_fmt}{unit} [{elapsed}]", "{n_fmt}{unit} [{elapsed}]", "[{elapsed}]"


class Budget(TypedDict, total=False):
    """The keywords that limit a request."""

    timeout: float | None
    """Seconds. By default there is no limit."""
    max_memory: int | None
    """Bytes. By default it is three quarters of what is free."""
    threads: int | None
    """By default there is one for each core."""
    progress: bool | None
    """Whether a slow request gets a bar. By default it does in a terminal or a notebook."""


def warn_caller(message: str) -> None:
    """Warn at the first line that is not this package's."""
    frame, level = sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == os.path.dirname(__file__):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, NotCompiledWarning, stacklevel=level)


def _share_of_dask_worker() -> int | None:
    """In a task of Dask: its thread's share of three quarters of what the worker's limit leaves free."""
    distributed = sys.modules.get("distributed")
    try:
        worker = distributed and distributed.get_worker()
    except ValueError:
        return None
    if not worker or not worker.memory_manager.memory_limit:
        return None
    free = worker.memory_manager.memory_limit - worker.monitor.get_process_memory()
    return max(int(free * 3 / 4 / worker.state.nthreads), 1)


class Watch:
    """A budget as the native module takes it. As a context, it clears its bar at the end."""

    def __init__(self, budget: Budget) -> None:
        for name, limit in budget.items():
            if name not in Budget.__annotations__:
                raise TypeError(f"unexpected keyword argument {name!r}")
            if name != "progress" and limit is not None and (isinstance(limit, str) or not limit > 0):  # type: ignore[operator]
                raise InputError(f"{name} is {limit!r}", "give a positive number")
        self.timeout, self.threads = budget.get("timeout"), budget.get("threads")
        memory = budget.get("max_memory") or _share_of_dask_worker()
        self.max_memory = None if memory is None else int(min(memory, 2**63))
        self.slowness: str | None = None
        self._wanted = budget.get("progress")
        self._start = time.monotonic()
        self._bar: Any = None

    def report(self, done: int, total: int | None, unit: str, slowness: str | None = None) -> None:
        self.slowness = slowness or self.slowness
        if self._wanted is False or time.monotonic() - self._start < QUIET_SECONDS:
            return
        if self._bar is None:
            # A windowed program or a service has no standard error.
            if sys.stderr is None or getattr(sys.stderr, "closed", False):
                return
            # This form needs no widgets in a notebook.
            from tqdm import tqdm

            is_shown = self._wanted or "ipykernel" in sys.modules
            self._bar = tqdm(
                bar_format=CLOCK,
                unit=f" {unit}s",
                unit_scale=True,
                leave=False,
                disable=False if is_shown else None,
            )
        self._bar.total = total and max(total, done)
        self._bar.n = done
        self._bar.bar_format = BAR if total else COUNT if done else CLOCK
        self._bar.refresh()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        if self._bar is not None:
            self._bar.close()
