"""Results that draw themselves."""

import pathlib
import struct
from abc import ABC, abstractmethod
from typing import Any

from . import _native
from ._pickle import Pickled
from ._region import Path
from .errors import InputError

# A PNG has two pixels for each one of the page.
DENSITY = 2


class Drawable(Pickled, ABC):
    """In a notebook it shows as its picture."""

    @abstractmethod
    def svg(self) -> str:
        """Its picture as an SVG document."""

    def png(self) -> bytes:
        """Its picture as a PNG file."""
        return _native.render(self.svg())

    def save(self, path: Path) -> None:
        """Write its picture to a file that ends in .png or .svg."""
        file = pathlib.Path(path)
        if file.suffix.lower() not in (".png", ".svg"):
            raise InputError(f"{file} is not the name of a picture", "end it in .png or .svg")
        file.write_bytes(self.png() if file.suffix.lower() == ".png" else self.svg().encode())

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        try:
            png = self.png()
        except InputError:
            return None
        (width,) = struct.unpack_from(">I", png, 16)
        return png, {"width": width // DENSITY}


class DrawnPuzzle(Drawable):
    """The result of a puzzle. Its pickle holds its picture, or the reason that it has none."""

    _drawn: _native.Drawn | str | InputError

    @abstractmethod
    def _heading(self) -> str: ...

    def svg(self) -> str:
        """Its picture as an SVG document."""
        if isinstance(self._drawn, InputError):
            raise self._drawn
        return self._drawn if isinstance(self._drawn, str) else self._drawn.svg(self._heading())

    def _plain_state(self) -> dict[str, Any]:
        try:
            return vars(self) | {"_drawn": self.svg()}
        except InputError as refusal:
            return vars(self) | {"_drawn": refusal}
