"""Results that draw themselves."""

import pathlib
import struct
from abc import ABC, abstractmethod

from ._region import Path
from .errors import InputError

# A PNG has two pixels for each one of the page.
DENSITY = 2


class Drawable(ABC):
    """In a notebook it shows as its picture."""

    @abstractmethod
    def _picture(self, is_png: bool) -> bytes: ...

    def png(self) -> bytes:
        """Its picture as a PNG file."""
        return self._picture(True)

    def svg(self) -> str:
        """Its picture as an SVG document."""
        return self._picture(False).decode()

    def save(self, path: Path) -> None:
        """Write its picture to a file that ends in .png or .svg."""
        file = pathlib.Path(path)
        if file.suffix.lower() not in (".png", ".svg"):
            raise InputError(f"{file} is not the name of a picture", "end it in .png or .svg")
        file.write_bytes(self._picture(file.suffix.lower() == ".png"))

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        try:
            png = self.png()
        except InputError:
            return None
        (width,) = struct.unpack_from(">I", png, 16)
        return png, {"width": width // DENSITY}
