"""What can go wrong."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._table import Table

__all__ = [
    "Error",
    "InputError",
    "NotCompiledWarning",
    "OutOfBudget",
    "OutOfMemory",
    "OutOfTime",
    "SourceError",
]


def _in_keywords(text: str) -> str:
    """A message of the command line, with keywords in place of its flags."""
    text = re.sub(r"(?<![\w-])--(loopy|misere|outcome|score)\b", r"\1=True", text)
    return re.sub(r"(?<![\w-])--(at|length|timeout|value|where|wins)\b", r"\1=", text)


class Error(Exception):
    """The base of grundy's own exceptions. One from your own function comes back as itself."""


class InputError(Error, ValueError):
    """The game or the request is wrong. `text` says how, and `help` what to do."""

    def __init__(self, text: str, help: str) -> None:
        super().__init__(text, help)
        self.text, self.help = _in_keywords(text), _in_keywords(help)

    def __str__(self) -> str:
        return f"{self.text}\nhelp: {self.help}"


class SourceError(InputError):
    """A mistake at a `line` of a `file`, a formula or a board, whose text is `source_line`."""

    def __init__(self, text: str, help: str, file: str, line: int, source_line: str) -> None:
        super().__init__(text, help)
        self.args = (text, help, file, line, source_line)
        self.file, self.line, self.source_line = _in_keywords(file), line, source_line

    def __str__(self) -> str:
        return (
            f"{self.file}:{self.line}: {self.text}\n    {self.source_line.strip()[:200]}\nhelp: {self.help}"
        )


class OutOfBudget(Error):
    """The request was stopped before it had an answer. The message says how far it got."""

    finished: "Table | None" = None
    """From `table`: the first positions, if any were finished. Their values are exact."""


class OutOfTime(OutOfBudget):
    """Its `timeout` passed."""


class OutOfMemory(OutOfBudget):
    """It needed more than `max_memory`, or than is free."""


class NotCompiledWarning(UserWarning):
    """Rules do not run as machine code. The answers are the same, but slower."""
