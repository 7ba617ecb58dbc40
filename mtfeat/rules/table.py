"""Rule tables: telling their format from their content, and reading them in checked blocks."""

from __future__ import annotations

import codecs
import enum
import itertools
import re
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from mtfeat import _rules
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, open_bytes, read_blocks, split_words

_SAMPLE_LINES = 51
_PIECE = 1 << 18
_LABEL = re.compile(r"\[[^\[\]\s]+\]")


class TableFormat(enum.StrEnum):
    CDEC = "cdec"
    MOSES_PHRASE = "moses-phrase"
    MOSES_CHART = "moses-chart"

    @property
    def is_moses(self) -> bool:
        return self is not TableFormat.CDEC


@dataclass(frozen=True)
class Layout:
    """What every line of a table must look like."""

    format: TableFormat = TableFormat.CDEC
    columns: int = 0  # Moses's dense scores
    source_factors: bool = False
    target_factors: bool = False


@dataclass(frozen=True)
class Problem:
    """A fault in a file. A fatal one stops the decoder or spoils its scores; others spoil a rule or word."""

    path: StrPath
    line: int | None
    message: str
    fatal: bool = True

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


def read_grammar(path: StrPath, size: int) -> Iterable[tuple[int, bytes]]:
    """`read_blocks`, but a clean file of under `size` bytes is checked natively, which is quicker."""
    with open_bytes(path) as stream:
        # In pieces, since one read(size) would fault in fresh memory for every file.
        data = b"".join(itertools.islice(iter(lambda: stream.read(_PIECE), b""), size // _PIECE + 1))
    whole = len(data) < size and data.endswith(b"\n") and not data.startswith(codecs.BOM_UTF8)
    return [(1, data)] if whole and _rules.is_clean(data) else read_blocks(path, size)


def source_sample(data: bytes, layout: Layout) -> list[str]:
    """The distinct source sides of some lines."""
    return Block(data, layout, "").scan.sides()


class Block:
    """Whole lines of a table, checked by the scanner and grouped by source side."""

    def __init__(
        self, data: bytes, layout: Layout, path: StrPath, first_line: int = 1, taken: Sequence[str] = ()
    ) -> None:
        """A line that has one of the `taken` feature names is at fault."""
        self.layout = layout
        self.path = path
        self.first_line = first_line
        code = list(TableFormat).index(layout.format)
        self.scan = _rules.Block(
            data, code, layout.columns, layout.source_factors, layout.target_factors, taken
        )
        self.problems = [
            Problem(path, first_line + line, message.decode(errors="ignore"), fatal)
            for line, fatal, message in self.scan.problems()
        ]

    def require_sound(self) -> Block:
        for problem in self.problems:
            if problem.fatal:
                raise problem.error()
        return self

    def error(self, message: str, rule: int) -> InputError:
        """An error that quotes one of the block's rules."""
        line, text = self.scan.rule(rule)
        return InputError(f"{message}\nThe rule: {text[:300]}", self.path, self.first_line + line)


def read_table(path: StrPath, layout: Layout | None = None, taken: Sequence[str] = ()) -> Iterator[Block]:
    """A table in blocks of about 1 MB. A fatal problem raises an InputError."""
    detected, _, blocks = open_table(path)
    for line, data in blocks:
        yield Block(data, layout or detected or Layout(), path, line, taken).require_sound()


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
