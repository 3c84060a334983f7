"""Nimbers."""

import itertools
import operator
from collections.abc import Iterable
from typing import Self, SupportsIndex

from . import _native
from .errors import InputError

UNITS = 2**64 - 1


def _is_integer(value: object) -> bool:
    return hasattr(value, "__index__") and not hasattr(value, "__len__")


class Nimber:
    """A member of the field of 64-bit nimbers: `+`, `-` and `^` are xor, and `*` is the nim product.

    It equals, and mixes with, the integer of the same bits.

    >>> Nimber(2) * 2 + 1
    Nimber(2)
    >>> 1 / Nimber(4)
    Nimber(15)
    """

    __slots__ = ("_bits",)

    def __init__(self, value: SupportsIndex = 0) -> None:
        self._bits = operator.index(value)
        if not 0 <= self._bits <= UNITS:
            raise InputError("the nimber is out of range", "give an integer from 0 to 2**64 - 1")

    def __add__(self, other: SupportsIndex) -> "Nimber":
        return Nimber(self._bits ^ Nimber(other)._bits) if _is_integer(other) else NotImplemented

    def __mul__(self, other: SupportsIndex) -> "Nimber":
        if not _is_integer(other):
            return NotImplemented
        return Nimber(_native.nim_product(self._bits, Nimber(other)._bits))

    __radd__ = __sub__ = __rsub__ = __xor__ = __rxor__ = __add__
    __rmul__ = __mul__

    def __truediv__(self, other: SupportsIndex) -> "Nimber":
        return self * Nimber(other).inverse() if _is_integer(other) else NotImplemented

    def __rtruediv__(self, other: SupportsIndex) -> "Nimber":
        return self.inverse().__mul__(other)

    def __pow__(self, exponent: int) -> "Nimber":
        """The exponent is an ordinary integer, of any size and sign."""
        power = operator.index(exponent)
        base = self.inverse() if power < 0 else self
        return Nimber(_native.nim_power(base._bits, power and (abs(power) - 1) % UNITS + 1))

    def __neg__(self) -> Self:
        return self

    def inverse(self) -> "Nimber":
        """The nimber whose product with this one is 1."""
        inverse = _native.nim_inverse(self._bits)
        if inverse is None:
            raise ZeroDivisionError("the nimber 0 has no inverse")
        return Nimber(inverse)

    def sqrt(self) -> "Nimber":
        """The one nimber whose square this is."""
        return Nimber(_native.nim_sqrt(self._bits))

    def __index__(self) -> int:
        return self._bits

    def __bool__(self) -> bool:
        return self._bits != 0

    def __eq__(self, other: object) -> bool:
        return self._bits == other

    def __hash__(self) -> int:
        return hash(self._bits)

    def __lt__(self, other: SupportsIndex) -> bool:
        return self._bits < operator.index(other)

    def __le__(self, other: SupportsIndex) -> bool:
        return self._bits <= operator.index(other)

    def __gt__(self, other: SupportsIndex) -> bool:
        return self._bits > operator.index(other)

    def __ge__(self, other: SupportsIndex) -> bool:
        return self._bits >= operator.index(other)

    def __format__(self, specification: str) -> str:
        return format(self._bits, specification)

    def __str__(self) -> str:
        return str(self._bits)

    def __repr__(self) -> str:
        return f"Nimber({self._bits})"


def mex(values: Iterable[SupportsIndex]) -> int:
    """The least integer from 0 that is not among these."""
    seen = set(map(operator.index, values))
    return next(value for value in itertools.count() if value not in seen)
