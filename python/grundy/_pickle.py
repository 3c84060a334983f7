"""Pickles of results that hold native objects."""

from typing import Any

from .errors import InputError

FORMAT = 1


class Pickled:
    """Its pickle is the number of its format, and its attributes as plain data."""

    def _plain_state(self) -> dict[str, Any]:
        return dict(vars(self))

    def _restore(self, state: dict[str, Any]) -> None:
        vars(self).update(state)

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return FORMAT, self._plain_state()

    def __setstate__(self, pickled: tuple[int, dict[str, Any]]) -> None:
        version, state = pickled
        if version != FORMAT:
            raise InputError(
                f"this pickle has format {version}, and this release reads only format {FORMAT}",
                "use the release of grundy that wrote it",
            )
        self._restore(state)
