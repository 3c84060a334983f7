"""Python's values as constants of the rules language."""

from typing import Any

DEEPEST = 100


class Untranslatable(Exception):
    """Something is outside the rules language. The text says what."""


def literal(value: Any, depth: int = 0) -> str:
    """A subclass may behave otherwise than its base, so only the exact types count."""
    kind = type(value)
    if depth > DEEPEST:
        raise Untranslatable("a value that is nested too deep")
    if kind is int and abs(value) >> 63:
        raise Untranslatable("an integer of more than 64 bits")
    if value is None or kind in (bool, int, str, range):
        return repr(value)
    if kind is dict:
        pairs = (f"{literal(key, depth + 1)}: {literal(item, depth + 1)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if kind not in (tuple, list, set, frozenset):
        raise Untranslatable(f"a value of the type {kind.__qualname__}")
    items = ", ".join(literal(item, depth + 1) for item in value)
    if kind is tuple:
        return f"({items}{',' * (len(value) == 1)})"
    if kind is list:
        return f"[{items}]"
    members = f"{{{items}}}" if value else "set()"
    return members if kind is set else f"frozenset({members})"


def plain(value: Any) -> Any:
    """NumPy's arrays and scalars as Python's own lists and numbers."""
    return value.tolist() if type(value).__module__ == "numpy" else value


def setting(name: str, value: Any) -> str:
    """The literal that is to replace a constant."""
    try:
        return literal(tuple(value) if isinstance(value, range) else plain(value))
    except Untranslatable as what:
        raise TypeError(f"the constant {name} cannot be or hold {what}") from None
