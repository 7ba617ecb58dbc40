"""A glossary: source terms, each with the one translation that it must get."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping

from mtfeat.errors import InputError
from mtfeat.text.unspaced import UNSPACED, is_unspaced
from mtfeat.textio import StrPath, iter_lines

# Terms are matched in units. A unit is a word with its hyphens, a punctuation mark, or one character of a
# script without spaces.
_UNIT = re.compile(rf"[^\W_{UNSPACED}]+(?:-[^\W_{UNSPACED}]+)*|\S")
_APOSTROPHES = str.maketrans("’ʼ", "''")


def _units(text: str) -> list[tuple[int, int]]:
    """Return the spans of a text's words and other characters. A combining mark stays in its word."""
    spans: list[tuple[int, int]] = []
    follows_mark = False
    for found in _UNIT.finditer(text):
        start, end = found.span()
        is_mark = unicodedata.category(found[0][0])[0] == "M"
        goes_on = follows_mark and found[0].isalnum() and not is_unspaced(found[0][0])
        if spans and spans[-1][1] == start and (is_mark or goes_on):
            start, _ = spans.pop()
        spans.append((start, end))
        follows_mark = is_mark
    return spans


def _unit_texts(text: str, spans: list[tuple[int, int]]) -> tuple[str, ...]:
    """Return the text of each unit, with one form for accents and for apostrophes."""
    composed = (unicodedata.normalize("NFC", text[start:end]) for start, end in spans)
    return tuple(unit.translate(_APOSTROPHES) for unit in composed)


def _folded(units: tuple[str, ...]) -> tuple[str, ...]:
    """Fold case, so that Turkish I and İ meet their small letters too."""
    return tuple(unit.casefold().replace("i\u0307", "i").replace("ı", "i") for unit in units)


class Glossary:
    """Source terms with their translations.

    A term in lower case matches in any case. One with capitals matches as written, or all in capitals.
    """

    def __init__(self, terms: StrPath | Mapping[str, str]) -> None:
        """`terms` is a file of source<TAB>target lines, or a mapping from source to target."""
        self._terms: dict[tuple[str, ...], dict[tuple[str, ...], str]] = {}  # by folded and by written form
        if isinstance(terms, Mapping):
            for source, target in terms.items():
                self._add(source, target, None, None)
        else:
            self._read(terms)
        self._longest = max(map(len, self._terms), default=0)

    def _read(self, path: StrPath) -> None:
        for number, line in enumerate(iter_lines(path), 1):
            if not line.strip():
                continue
            fields = line.rstrip().split("\t")
            if len(fields) != 2:
                message = "this line is not two fields. Write the source term, a tab, and its translation."
                raise InputError(message, path, number)
            self._add(fields[0], fields[1], path, number)

    def _add(self, source: str, target: str, path: StrPath | None, number: int | None) -> None:
        target = target.strip()
        if not source.strip() or len(target.splitlines()) != 1:
            message = f"the entry for '{source}' needs a term and a translation, each on one line."
            raise InputError(message, path, number)
        written = _unit_texts(source, _units(source))
        entries = self._terms.setdefault(_folded(written), {})
        earlier = entries.setdefault(written, target)
        if earlier != target:
            message = f"'{source.strip()}' has two translations, '{earlier}' and '{target}'. Keep one."
            raise InputError(message, path, number)

    def find(
        self, text: str, is_boundary: Callable[[int], bool], *, ignore_case: bool = False
    ) -> Iterator[tuple[int, int, str]]:
        """Yield each term's start, end and translation. Of overlapping ones, the first and longest wins.

        `is_boundary` tells whether a term may start or end at a position.
        """
        spans = _units(text)
        units = _unit_texts(text, spans)
        folded = _folded(units)
        start = 0
        while start < len(units):
            for end in range(min(start + self._longest, len(units)), start, -1):
                entries = self._terms.get(folded[start:end])
                target = entries and _translation(entries, units[start:end], ignore_case)
                if not target:
                    continue
                text_start, _ = spans[start]
                _, text_end = spans[end - 1]
                if is_boundary(text_start) and is_boundary(text_end):
                    yield text_start, text_end, target
                    start = end
                    break
            else:
                start += 1


def _translation(
    entries: Mapping[tuple[str, ...], str], found: tuple[str, ...], ignore_case: bool
) -> str | None:
    """Choose among entries that differ only in case."""
    if found in entries:
        return entries[found]
    for written, target in entries.items():
        if "".join(written).islower():
            return target
    if ignore_case or "".join(found).isupper():
        return next(iter(entries.values()))
    return None
