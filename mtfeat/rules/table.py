"""Rule tables: telling their format from their content, and reading them in checked blocks."""

from __future__ import annotations

import enum
import itertools
import logging
import re
import statistics
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from mtfeat import _rules
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, read_blocks, split_words

logger = logging.getLogger(__name__)

# A table's format is what most of its first lines have. An odd number of them cannot tie.
_SAMPLE_BYTES = 1 << 16
_SAMPLE_LINES = 51
_CACHED_BLOCK_BYTES = 1 << 18  # such a block stays in the processor's cache from unpacking to parsing
_LABEL = re.compile(r"\[[^\[\]\s]+\]")
_NO_FEATURE = 2**32 - 1  # kNone in vocabulary.h
# How bad a fault is, as in Problem::Severity of reader.h. At 0, the real decoder only misreads the line.
_STOPS_DECODER = 1
_UNREADABLE = 2


class TableFormat(enum.StrEnum):
    CDEC = "cdec"
    MOSES_PHRASE = "moses-phrase"
    MOSES_CHART = "moses-chart"

    @property
    def is_moses(self) -> bool:
        return self is not TableFormat.CDEC

    @property
    def code(self) -> int:
        """The number of this format in the enum `Format` of table.h."""
        return list(TableFormat).index(self)


@dataclass(frozen=True)
class Layout:
    """A table's syntax: cdec's or Moses's, its number of dense scores, and whether words have factors."""

    format: TableFormat = TableFormat.CDEC
    columns: int = 0  # the number of Moses's dense scores
    source_factors: bool = False
    target_factors: bool = False
    has_targets: bool = True  # a reordering table that is conditioned on the source alone has none

    @property
    def native(self) -> tuple[int, int, bool, bool]:
        """The first arguments of a C++ reader."""
        return self.format.code, self.columns, self.source_factors, self.target_factors

    def with_boundaries(self, words: Sequence[str]) -> list[str]:
        """Return a sentence as rules match it. Those of Moses's chart may mention its two ends."""
        return ["<s>", *words, "</s>"] if self.format is TableFormat.MOSES_CHART else list(words)

    def as_rules(self, lines: bytes) -> bytes:
        """Return the lines as the reader takes them, with an empty target if they have none."""
        return lines if self.has_targets else lines.replace(b"|||", b"||| |||")


@dataclass(frozen=True)
class Problem:
    """A fault in a file. A fatal one stops the decoder or spoils its scores; others spoil a rule or word."""

    path: StrPath
    line: int | None
    message: str
    fatal: bool = True
    unreadable: bool = False  # mtfeat cannot read the line either, though it takes more than real decoders do

    def error(self) -> InputError:
        return InputError(self.message, self.path, self.line)

    def __str__(self) -> str:
        return str(self.error())


def _mostly(answers: Iterable[object]) -> bool:
    """Tell whether more than half of the answers are true."""
    truths = [bool(answer) for answer in answers]
    return sum(truths) > len(truths) / 2


def _has_factors(sides: Iterable[str]) -> bool:
    words = [word for side in sides for word in split_words(side) if not word.startswith("[")]
    return _mostly("|" in word[1:] for word in words)


def _is_lone_label(field: str) -> bool:
    return len(field.split()) == 1 and bool(_LABEL.match(field.strip()))


def _ends_in_label(field: str) -> bool:
    _, _, last_token = field.strip().rpartition(" ")
    return bool(_LABEL.fullmatch(last_token))


def detect_layout(data: bytes) -> Layout | None:
    """Find the layout of most of the first lines, so that a faulty first line is the one that gets blamed.

    A table with no text has no layout.
    """
    lines = data[:_SAMPLE_BYTES].decode(errors="ignore").split("\n")
    sample = [line for line in lines if "|||" in line][:_SAMPLE_LINES]
    if not sample:
        return Layout() if data.strip() else None
    rows = [_rules.split_fields(line, TableFormat.MOSES_PHRASE.code) for line in sample]
    first_fields = [row[0] for row in rows]
    if _mostly(map(_is_lone_label, first_fields)):
        return Layout(TableFormat.CDEC)
    score_counts = [len(row[2].split()) if len(row) > 2 else 0 for row in rows]
    is_hierarchical = _mostly(map(_ends_in_label, first_fields))
    return Layout(
        format=TableFormat.MOSES_CHART if is_hierarchical else TableFormat.MOSES_PHRASE,
        columns=statistics.mode(score_counts),
        source_factors=_has_factors(first_fields),
        target_factors=_has_factors(row[1] for row in rows),
    )


def find_layout(paths: Iterable[StrPath]) -> Layout | None:
    """Find the layout of the first of these tables that has any rules."""
    for path in paths:
        for _, data in read_blocks(path, _SAMPLE_BYTES):
            layout = detect_layout(data)
            if layout is not None:
                return layout
    return None


def open_table(path: StrPath) -> tuple[Layout | None, bytes, Iterator[tuple[int, bytes]]]:
    """Return a table's layout, its first block of lines, and all its blocks as (first line's number, text).

    The file is read only once, as a pipe requires.
    """
    blocks = read_blocks(path)
    first = next(blocks, None)
    if first is None:
        return None, b"", blocks
    _, head = first
    return detect_layout(head), head, itertools.chain([first], blocks)


def take_problems(reader: _rules.Reader, path: StrPath) -> list[Problem]:
    """Return the problems that the reader has found since the last call."""
    return [
        Problem(path, line, message, fatal=severity >= _STOPS_DECODER, unreadable=severity >= _UNREADABLE)
        for line, severity, message in reader.take_problems()
    ]


def require_readable(problems: Iterable[Problem]) -> None:
    for problem in problems:
        if problem.unreadable:
            raise problem.error()


class Table:
    """Parsed rules, of any origin. Words, labels and features have ids."""

    def __init__(
        self, native: _rules.Table, layout: Layout, path: StrPath, reader: _rules.Reader | None = None
    ) -> None:
        self.native = native
        self.layout = layout
        self.path = path
        self._reader = reader
        self.memo: dict[Hashable, Any] = {}  # for work on the vocabulary, which a store's sentences share

    def __len__(self) -> int:
        return len(self.native)

    def line_number(self, rule: int) -> int | None:
        """Return the rule's line in the table's file. A store does not know it."""
        return self._reader.line_number(rule) if self._reader else None

    @cached_property
    def tokens(self) -> list[str]:
        """The spelling of each word id."""
        return self.native.words()

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.tokens)}

    @cached_property
    def labels(self) -> list[str]:
        return self.native.labels()

    @cached_property
    def features(self) -> list[str]:
        """The name of each feature id. Unnamed ones, Moses's dense scores included, are `PhraseModel_k`."""
        return self.native.features()

    def feature_ids(self, names: Iterable[str]) -> list[int]:
        """Look up features. One that no rule has gets an id whose value is 0 on every rule."""
        ids = {name: number for number, name in enumerate(self.features)}
        return [ids.get(name, _NO_FEATURE) for name in names]


class Block(Table):
    """Consecutive lines of a table, parsed but with their text kept. A blank or bad line has no rule."""

    def __init__(
        self, data: bytes, layout: Layout, path: StrPath, first_line: int = 1, taken: Sequence[str] = ()
    ) -> None:
        """Parse the lines. One that has a feature named in `taken` is unreadable."""
        self._data = layout.as_rules(data)  # the reader points into it
        self.reader = _rules.Reader(*layout.native, taken)
        self.reader.feed(self._data, first_line)
        self.problems = take_problems(self.reader, path)
        super().__init__(self.reader.table, layout, path, self.reader)


def read_table(path: StrPath, layout: Layout | None = None, taken: Sequence[str] = ()) -> Iterator[Block]:
    """Read a table in blocks of about 1 MB. An unreadable line raises an InputError."""
    detected, _, blocks = open_table(path)
    for line, data in blocks:
        block = Block(data, layout or detected or Layout(), path, line, taken)
        require_readable(block.problems)
        yield block


def read_whole_table(
    path: StrPath, layout: Layout, blocks: Iterable[tuple[int, bytes]] | None = None
) -> tuple[Table, Warnings]:
    """Read a table whole, without keeping its text. `blocks`, if given, stand in for the file's."""
    reader = _rules.Reader(*layout.native, ())
    warnings = Warnings()
    for line, data in blocks or read_blocks(path, _CACHED_BLOCK_BYTES):
        reader.feed(layout.as_rules(data), line)
        problems = take_problems(reader, path)
        require_readable(problems)
        warnings.add([problem for problem in problems if problem.fatal])
    return Table(reader.table, layout, path, reader), warnings


@dataclass
class Warnings:
    """The faults that leave a table readable, reduced to the first one and their number."""

    first: Problem | None = None
    count: int = 0

    def add(self, problems: Sequence[Problem]) -> None:
        self.merge(Warnings(problems[0] if problems else None, len(problems)))

    def merge(self, other: Warnings) -> None:
        self.first = self.first or other.first
        self.count += other.count

    def __str__(self) -> str:
        more = f" `mtfeat check` lists this and {self.count - 1:,} more." if self.count > 1 else ""
        return f"{self.first}{more}"

    def log(self) -> None:
        if self.count:
            logger.warning("%s", self)
