"""Two-word-to-one-word paraphrases, from PPDB packs and tab-separated files."""

from __future__ import annotations

import csv
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mtfeat.errors import InputError
from mtfeat.text.escapes import unescape
from mtfeat.textio import StrPath, iter_lines, split_words, unquote

_COLUMNS = ("word1", "word2", "target")
_TAGGED_COLUMNS = ("word1", "tag1", "word2", "tag2", "target")
_NONTERMINAL = re.compile(r"\[\S+,\d+\]")
_TAGGED = re.compile(r"(.+)#([^#a-z]+)")
_LAYOUTS = (
    "Give a PPDB pack, or tab-separated lines: 'young people<TAB>youth', 'young<TAB>people<TAB>youth', "
    "or columns under the header word1, word2, target (and tag1, tag2)."
)


class Pair(NamedTuple):
    first: str
    second: str
    target: str
    tags: tuple[str, str] | None = None


def _pair(words: Sequence[str], tags: tuple[str, str] | None = None) -> Pair:
    marked = [_TAGGED.fullmatch(word) for word in words]
    if tags is None and marked[0] and marked[1]:
        tags = (marked[0][2], marked[1][2])
        words = [match[1] if match else word for match, word in zip(marked, words, strict=True)]
    first, second, target = map(unescape, words)
    return Pair(first, second, target, tags)


def _from_sides(one: str, other: str) -> Pair | None:
    """The pair, whichever side has the two words; None for any other shape."""
    short, long = sorted((split_words(one), split_words(other)), key=len)
    return _pair([*long, *short]) if (len(long), len(short)) == (2, 1) else None


def _from_ppdb(text: str, path: StrPath, line: int) -> Pair | None:
    fields = text.split(" ||| ", 3)
    if len(fields) < 4:
        raise InputError(
            "expected '[LHS] ||| phrase ||| paraphrase ||| ...'. Is the pack cut off?", path, line
        )
    if _NONTERMINAL.search(fields[1]) or _NONTERMINAL.search(fields[2]):
        return None
    return _from_sides(fields[1], fields[2])


def _fields(text: str, separator: str) -> list[str]:
    if separator == " ":
        return split_words(text)
    csv_refuses = "\r" in text or len(text) >= csv.field_size_limit()
    if separator == "\t" or csv_refuses:  # in tab-separated text a lone quotation mark is a word
        fields = text.split(separator)
    else:
        fields = next(csv.reader([text], delimiter=separator))
    return [unquote(field.strip(" ")) for field in fields]


def _from_row(fields: list[str], header: Sequence[str] | None, path: StrPath, line: int) -> Pair | None:
    if header is None:
        while not fields[-1]:
            fields.pop()
        if len(fields) == 2 or (len(fields) > 2 and " " in fields[0] + fields[1]):
            return _from_sides(fields[0], fields[1])
        header = _TAGGED_COLUMNS if len(fields) == 5 and not _is_number(fields[4]) else _COLUMNS
    row = dict(zip(header, fields, strict=False))
    if not row.keys() >= set(_COLUMNS):
        raise InputError(f"expected two words and their paraphrase. {_LAYOUTS}", path, line)
    tags = (row["tag1"], row["tag2"]) if row.get("tag1") and row.get("tag2") else None
    return _pair([row[name] for name in _COLUMNS], tags)


def _is_number(word: str) -> bool:
    return re.fullmatch(r"[-+]?[.,]?\d[\d.,]*(e[-+]?\d+)?", word) is not None


def read_pairs(path: StrPath) -> Iterator[Pair]:
    """Stream the file's pairs. Paraphrases of other shapes, and phrases with a number, are passed over."""
    rows = ((line, text) for line, text in enumerate(iter_lines(path), 1) if text.strip(" \t,;"))
    first = next((row for row in rows if not row[1].startswith("# ") or "\t" in row[1]), None)  # comments
    if first is None:
        raise InputError(f"the file is empty. {_LAYOUTS}", path)
    is_ppdb = " ||| " in first[1]
    separator = next((mark for mark in "\t;," if mark in first[1]), " ")
    names = [name.lower() for name in _fields(first[1], separator)]
    header = names if set(_COLUMNS) <= set(names) else None
    misshapen = {"word1", "word2"} & set(names) or (separator == " " and len(names) != 3)
    if not is_ppdb and header is None and misshapen:
        raise InputError(f"these are not paraphrase pairs. {_LAYOUTS}", path, first[0])
    for line, text in rows if header else itertools.chain([first], rows):
        pair = (
            _from_ppdb(text, path, line)
            if is_ppdb
            else _from_row(_fields(text, separator), header, path, line)
        )
        if pair and not _is_number(pair.first) and not _is_number(pair.second):
            yield pair
