"""The errors that mtfeat raises on purpose."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable


class MtfeatError(Exception):
    """A failure with a message meant for the user. The command line exits with status 1."""


class InputError(MtfeatError):
    """A bad file or setting. The command line exits with status 2.

    `message` says what is wrong and then how to cure it; the file and the line are put in front.
    """

    def __init__(
        self, message: str, path: str | os.PathLike[str] | None = None, line: int | None = None
    ) -> None:
        # All three go to Exception so that the error survives the trip back from a worker process.
        super().__init__(message, path, line)
        self.message = message
        self.path = path
        self.line = line

    def __str__(self) -> str:
        if self.path is None:
            return self.message
        name = "standard input" if os.fspath(self.path) == "-" else os.fspath(self.path)
        location = name if self.line is None else f"{name}, line {self.line}"
        return f"{location}: {self.message}"


class MemoryShortageError(InputError):
    """Work that is refused before it starts, since it would not fit in memory."""


class WriteError(MtfeatError):
    """An output that the file system would not take."""

    def __init__(self, path: str | os.PathLike[str], reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.path}: could not be written ({self.reason}). Make room there, or choose another path."


def unknown_name(kind: str, name: str, valid: Iterable[str]) -> str:
    """Return the message for a misspelt name, which gives the likeliest one and then all that exist."""
    choices = list(valid)
    close = difflib.get_close_matches(name, choices, n=1)
    guess = f" Did you mean '{close[0]}'?" if close else ""
    return f"unknown {kind} '{name}'.{guess} Valid: {', '.join(choices)}."
