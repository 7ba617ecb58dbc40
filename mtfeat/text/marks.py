"""Words marked with their position, so that a decoder's rule applies to only one span of its sentence."""

from __future__ import annotations

import re

MARK = "␟"

_MARKS = re.compile(f"{MARK}[0-9]+")


def mark(word: str, position: int) -> str:
    return f"{word}{MARK}{position}"


def unmark(text: str) -> str:
    return _MARKS.sub("", text) if MARK in text else text
