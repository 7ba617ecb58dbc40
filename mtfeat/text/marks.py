"""Marking words with their position in the sentence, as in `tape␟3`.

cdec and Moses give a rule the same values wherever it applies. If the input and the rules are both marked, a
rule matches in only one place, and so each of its applications can have its own values.
"""

from __future__ import annotations

import re

MARK = "␟"

_MARKS = re.compile(f"{MARK}[0-9]+")


def mark(word: str, position: int) -> str:
    return f"{word}{MARK}{position}"


def unmark(text: str) -> str:
    return _MARKS.sub("", text) if MARK in text else text
