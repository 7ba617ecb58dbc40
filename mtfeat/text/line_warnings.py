"""Counted warnings: one message for all the lines of a file that have the same flaw."""

from __future__ import annotations

import logging

from mtfeat.errors import InputError
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)


class FlawedLines:
    """A count of the lines that have some flaw, with the file and line of the first."""

    def __init__(self, flaw: str) -> None:
        self.flaw = flaw
        self.count = 0
        self._first: tuple[StrPath, int] | None = None

    def add(self, path: StrPath, line: int, count: int = 1) -> None:
        self.count += count
        self._first = self._first or (path, line)

    def warn(self) -> None:
        if self._first is not None:
            lines = "1 line" if self.count == 1 else f"{self.count:,} lines; this is the first"
            # An InputError, though it is not raised, prints the file and line as every error does.
            logger.warning("%s", InputError(f"{self.flaw} ({lines}).", *self._first))
