"""Reading two-word-to-one-word paraphrases, such as "young people" and "youth".

They come from a pack of the Paraphrase Database (PPDB 1.0 or 2.0) or from a table. Any scores in the file are
ignored.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mtfeat.errors import InputError
from mtfeat.text.escapes import unescape
from mtfeat.text.records import cell_rows, column_index, named_table, open_records
from mtfeat.text.tables import Table
from mtfeat.text.text_file import TextFile
from mtfeat.textio import StrPath, split_words

_COLUMNS = ("word1", "word2", "target")
_PPDB_SEPARATOR = " ||| "
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(e[-+]?\d+)?")
_NONTERMINAL = re.compile(r"\[\S+,\d+\]")  # such as [NP,1]
_TAGGED = re.compile(r"(.+)#([^#a-z]+)")  # word#TAG
_LAYOUTS = (
    "Give a PPDB pack, or tab-separated lines: 'young people<TAB>youth', 'young<TAB>people<TAB>youth', "
    "or columns under the header word1, word2, target (and tag1, tag2)."
)


class Pair(NamedTuple):
    """A two-word phrase and its one-word paraphrase, with the phrase's tags if they are known."""

    first: str
    second: str
    target: str
    tags: tuple[str, str] | None = None


def _pair(words: Sequence[str], tags: tuple[str, str] | None = None) -> Pair:
    """Make a pair of three words, which may be escaped or written as word#TAG."""
    matches = [_TAGGED.fullmatch(word) for word in words]
    first_match, second_match, _ = matches
    if tags is None and first_match and second_match:
        tags = (first_match[2], second_match[2])
        words = [match[1] if match else word for match, word in zip(matches, words, strict=True)]
    first, second, target = map(unescape, words)
    return Pair(first, second, target, tags)


def _from_sides(one: str, other: str) -> Pair | None:
    """Make a pair of two paraphrases, whichever has the two words; return None for any other lengths."""
    shorter, longer = sorted((one.split(), other.split()), key=len)
    if len(longer) != 2 or len(shorter) != 1:
        return None
    return _pair([*longer, *shorter])


def _ppdb_pairs(file: TextFile) -> Iterator[Pair | None]:
    """Yield a pair or None for each rule of a PPDB pack that has no nonterminal."""
    for line, text in enumerate(file.lines(), 1):
        if not text.strip() or text.startswith("# "):
            continue
        fields = text.split(_PPDB_SEPARATOR, 3)
        if len(fields) < 4:
            message = "expected '[LHS] ||| phrase ||| paraphrase ||| ...'. Is the pack truncated?"
            raise InputError(message, file.path, line)
        _, phrase, paraphrase, _ = fields
        if not _NONTERMINAL.search(phrase) and not _NONTERMINAL.search(paraphrase):
            yield _from_sides(phrase, paraphrase)


def _named_pairs(table: Table) -> Iterator[Pair]:
    """Yield the pairs of a table whose header names the columns."""
    triples = zip(*(table.texts(column_index(table, name)) for name in _COLUMNS), strict=True)
    tag_columns = [column for column in map(table.find, ("tag1", "tag2")) if column is not None]
    for row, words in zip(table.rows, triples, strict=True):
        tags = [table.text(row, column) for column in tag_columns if row.cells[column]]
        yield _pair(words, (tags[0], tags[1]) if len(tags) == 2 else None)


def _headerless_pairs(file: TextFile) -> Iterator[Pair | None]:
    """Yield a pair or None for each row: two paraphrases, three words, or three words and two tags."""
    for line, cells in cell_rows(file):
        if len(cells) == 1 and cells[0].startswith("# "):  # a comment
            continue
        if len(cells) == 1 and len(split_words(cells[0])) == len(_COLUMNS):
            cells = split_words(cells[0])
        is_partial_header = not {"word1", "word2"}.isdisjoint(map(str.lower, cells))
        if len(cells) == 1 or is_partial_header:
            raise InputError(f"expected two words and their paraphrase. {_LAYOUTS}", file.path, line)
        if len(cells) == 2 or " " in cells[0] or " " in cells[1]:
            yield _from_sides(cells[0], cells[1])
        elif len(cells) == 5 and not _NUMBER.fullmatch(cells[-1]):
            first, first_tag, second, second_tag, target = cells
            yield _pair([first, second, target], (first_tag, second_tag))
        else:
            yield _pair(cells[:3])  # scores may follow


def read_pairs(path: StrPath) -> Iterator[Pair]:
    """Yield the file's pairs. Paraphrases of other lengths, and phrases with a number, are passed over."""
    file = open_records(path)
    if not file.head.strip():
        raise InputError(f"the file is empty. {_LAYOUTS}", file.path)
    pairs: Iterator[Pair | None]
    table = named_table(file, _COLUMNS)
    if table is not None:
        pairs = _named_pairs(table)
    elif _PPDB_SEPARATOR.encode() in file.head:
        pairs = _ppdb_pairs(file)
    else:
        pairs = _headerless_pairs(file)
    for pair in pairs:
        if pair is None or "" in (pair.first, pair.second, pair.target):  # the published pairs lack a few
            continue
        if not _NUMBER.fullmatch(pair.first) and not _NUMBER.fullmatch(pair.second):
            yield pair
