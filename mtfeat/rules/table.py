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

_SAMPLE_LINES = 51
_LABEL = re.compile(r"\[[^\[\]\s]+\]")


class TableFormat(enum.StrEnum):
    CDEC = "cdec"
    MOSES_PHRASE = "moses-phrase"
    MOSES_CHART = "moses-chart"

    @property
    def is_moses(self) -> bool:
        return self is not TableFormat.CDEC

    @property
    def code(self) -> int:
        """`Format` in table.h."""
        return list(TableFormat).index(self)


@dataclass(frozen=True)
class Layout:
    """What every line of a table must look like."""

    format: TableFormat = TableFormat.CDEC
    columns: int = 0  # Moses's dense scores
    source_factors: bool = False
    target_factors: bool = False

    @property
    def native(self) -> tuple[int, int, bool, bool]:
        return self.format.code, self.columns, self.source_factors, self.target_factors


@dataclass(frozen=True)
class Problem:
    """A fault in a file. A fatal one stops the decoder or spoils its scores; others spoil a rule or word."""

    path: StrPath
    line: int | None
    message: str
    fatal: bool = True
    unreadable: bool = False  # by mtfeat too, which takes more than the real decoders do

    def error(self) -> InputError:
        return InputError(self.message, self.path, self.line)

    def __str__(self) -> str:
        return str(self.error())


def _has_factors(sides: Iterable[str]) -> bool:
    words = [word for side in sides for word in split_words(side) if not word.startswith("[")]
    return sum("|" in word[1:] for word in words) > len(words) / 2


def detect_layout(data: bytes) -> Layout | None:
    """The layout of most of the first lines, so that a faulty first line is the one that gets blamed."""
    lines = data[: 1 << 16].decode(errors="ignore").split("\n")
    rows = [line.split("|||") for line in lines if "|||" in line][:_SAMPLE_LINES]
    if not rows:
        return Layout() if data.strip() else None
    if sum(bool(_LABEL.match(row[0].strip())) and len(row[0].split()) == 1 for row in rows) > len(rows) / 2:
        return Layout()
    labelled = sum(bool(_LABEL.fullmatch(row[0].strip().rpartition(" ")[2])) for row in rows)
    return Layout(
        TableFormat.MOSES_CHART if labelled > len(rows) / 2 else TableFormat.MOSES_PHRASE,
        statistics.mode(len(row[2].split()) if len(row) > 2 else 0 for row in rows),
        _has_factors(row[0] for row in rows),
        _has_factors(row[1] for row in rows),
    )


def find_layout(paths: Iterable[StrPath]) -> Layout | None:
    """The layout of the first of these tables that has any rules."""
    found = (detect_layout(data) for path in paths for _, data in read_blocks(path, 1 << 16))
    return next(filter(None, found), None)


def open_table(path: StrPath) -> tuple[Layout | None, bytes, Iterator[tuple[int, bytes]]]:
    """A table's layout, its first block and all its numbered blocks, in one reading, as a pipe requires."""
    blocks = read_blocks(path)
    first = list(itertools.islice(blocks, 1))
    head = first[0][1] if first else b""
    return detect_layout(head), head, itertools.chain(first, blocks)


def take_problems(reader: _rules.Reader, path: StrPath) -> list[Problem]:
    """Those found since the last call. Their severity is that of reader.h."""
    found = reader.take_problems()
    return [Problem(path, line, message, severity > 0, severity > 1) for line, severity, message in found]


def require_readable(problems: Iterable[Problem]) -> None:
    for problem in problems:
        if problem.unreadable:
            raise problem.error()


class Table:
    """Parsed rules, of any origin. Words, labels and features have numbers."""

    def __init__(
        self, native: _rules.Table, layout: Layout, path: StrPath, reader: _rules.Reader | None = None
    ) -> None:
        self.native, self.layout, self.path, self._reader = native, layout, path, reader
        self.memo: dict[Hashable, Any] = {}  # for work on the vocabulary, which a store's sentences share

    def __len__(self) -> int:
        return len(self.native)

    def line_number(self, rule: int) -> int | None:
        return self._reader.line_number(rule) if self._reader else None

    @cached_property
    def tokens(self) -> list[str]:
        return self.native.words()

    @cached_property
    def labels(self) -> list[str]:
        return self.native.labels()

    @cached_property
    def features(self) -> list[str]:
        """Unnamed ones, Moses's dense scores included, are `PhraseModel_k`."""
        return self.native.features()


class Block(Table):
    """Whole lines of a table, which keep their text. Blank and unreadable lines give no rule."""

    def __init__(
        self, data: bytes, layout: Layout, path: StrPath, first_line: int = 1, taken: Sequence[str] = ()
    ) -> None:
        """A line that has one of the `taken` feature names is at fault."""
        self._data = data  # the reader points into it
        self.reader = _rules.Reader(*layout.native, taken)
        self.reader.feed(data, first_line)
        self.problems = take_problems(self.reader, path)
        super().__init__(self.reader.table, layout, path, self.reader)


def read_table(path: StrPath, layout: Layout | None = None, taken: Sequence[str] = ()) -> Iterator[Block]:
    """A table in blocks of about 1 MB. An unreadable line raises an InputError."""
    detected, _, blocks = open_table(path)
    for line, data in blocks:
        block = Block(data, layout or detected or Layout(), path, line, taken)
        require_readable(block.problems)
        yield block


def read_whole_table(
    path: StrPath, layout: Layout, blocks: Iterable[tuple[int, bytes]] | None = None
) -> tuple[Table, Warnings]:
    """The same as one table, without its text. `blocks` stand in for the file's."""
    reader, warnings = _rules.Reader(*layout.native, ()), Warnings()
    for line, data in blocks or read_blocks(path):
        reader.feed(data, line)
        require_readable(problems := take_problems(reader, path))
        warnings.add([problem for problem in problems if problem.fatal])
    return Table(reader.table, layout, path, reader), warnings


@dataclass
class Warnings:
    """The first of a table's lesser problems, and their number."""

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
