"""Telling whether text is lowercased and tokenised, so that a system that needs this can refuse raw text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, split_words

# A letter right before , ? or !, or a word right before the line's last full stop. A short word may be an
# abbreviation, which keeps its stop, so only one of four letters counts.
_ATTACHED_PUNCTUATION = re.compile(r"[^\W\d_][,?!](\s|$)|[^\W\d_]{4}\.$")
_MOST_EXCEPTIONS = 0.02  # the share of lines in which prepared text may still look raw


def _has_capital(line: str) -> bool:
    return any(word.istitle() and not word.isupper() for word in split_words(line))


def _has_attached_punctuation(line: str) -> bool:
    return _ATTACHED_PUNCTUATION.search(line) is not None


def _is_markup(line: str) -> bool:
    return line.lstrip().startswith("<seg")


@dataclass(frozen=True)
class TokenForm:
    """How some text was prepared, as far as that shows."""

    is_lowercased: bool
    is_tokenized: bool

    @classmethod
    def of(cls, lines: Sequence[str]) -> TokenForm:
        lines = [line for line in lines if not _is_markup(line)]
        allowed = _MOST_EXCEPTIONS * len(lines)
        return cls(
            is_lowercased=bool(lines) and sum(map(_has_capital, lines)) <= allowed,
            is_tokenized=bool(lines) and sum(map(_has_attached_punctuation, lines)) <= allowed,
        )

    def lacking_in(self, line: str) -> str | None:
        """Name the preparation that a line lacks, if there is one."""
        if _is_markup(line):
            return None
        if self.is_lowercased and _has_capital(line):
            return "lowercased"
        if self.is_tokenized and _has_attached_punctuation(line):
            return "tokenised"
        return None


class RawTextGuard:
    """A check that refuses a text as soon as most of its lines so far look raw. An odd line passes."""

    def __init__(self, form: TokenForm, path: StrPath) -> None:
        self._form = form
        self._path = path
        self._raw_lines = 0

    def check(self, line: str, number: int) -> None:
        lacking = self._form.lacking_in(line)
        self._raw_lines += lacking is not None
        if lacking and 2 * self._raw_lines > number:
            raise InputError(
                f"this system takes {lacking} text, as its experiment had, and would not know these words. "
                "Prepare the text as the training text was, for example with: mtfeat prepare",
                self._path,
                number,
            )
