"""A column: one feature's values for the rules of a store, in a file of its own.

The file has a JSON header with an `_IndexEntry` for each sentence, and then each sentence's arrays:

1. if only some dense rows are saved, their row numbers;
2. the dense matrix, with a column for each declared name and nan for no value;
3. a (row, name, value) record for each sparse value.

Values take 32 bits, as they do in the decoders. Rule applications are not saved, but found again.
"""

from __future__ import annotations

import enum
import hashlib
import json
import math
import mmap
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple, cast
from urllib.parse import quote

import numpy as np

from mtfeat import _rules, mapped_files
from mtfeat.parallel import read_ahead
from mtfeat.rules.applications import AllApplications
from mtfeat.rules.arrays import Indices, Scores
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import Block
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.textio import write_bytes

DENSE_LIMIT = 87.0  # the largest magnitude of a dense value in Moses, which keeps exp(value) in 32 bits

_KIND = "column"
_FORMAT = 1
_KEY_DIGITS = 16  # of the hexadecimal hash that identifies a column's values
_ROW_NUMBER = np.dtype(np.uint32)
_DENSE_VALUE = np.dtype(np.float32)
_SPARSE_RECORD = np.dtype([("row", np.uint32), ("name", np.uint32), ("value", np.float32)])
# If a smaller share of the rows has values, as where only added rules do, the other rows are not saved.
_MIN_FILLED_SHARE = 0.25
# These characters end a feature's name in a table, an n-best list, a weights file or an ini.
_UNSAFE = re.compile(r"[\s\x00-\x1f=;|#%]")


def safe_name(name: str, keep: str = "") -> str:
    """Escape a name's unsafe characters, except those in `keep`, as in a URL: `Drop_;` becomes `Drop_%3B`."""
    return _UNSAFE.sub(lambda match: quote(match[0], safe=keep), name)


class Level(enum.IntEnum):
    """What a row of values belongs to: a source side, a rule, or a rule application."""

    SIDE = 0
    RULE = 1
    APPLICATION = 2


@dataclass(frozen=True)
class Values:
    """One feature's values for a list of rules, under the names that are written."""

    level: Level
    names: list[str]  # the declared names, and then the sparse ones
    dense: Scores  # a matrix with a column for each declared name, and nan for no value
    # The sparse values as coordinates, sorted by row. `sparse_names` indexes `names`.
    sparse_rows: Indices = field(default_factory=lambda: np.zeros(0, np.uint32))
    sparse_names: Indices = field(default_factory=lambda: np.zeros(0, np.uint32))
    sparse_values: Scores = field(default_factory=lambda: np.zeros(0))
    applications: AllApplications | None = None  # at the level APPLICATION, what each row stands for

    @property
    def width(self) -> int:
        """The number of declared names."""
        return self.dense.shape[1]

    def at(self, rules: RuleList, rule: int, positions: Sequence[int]) -> dict[str, float]:
        """Return a rule's nonzero values, where its source symbols are at these positions."""
        if self.applications:
            row = self.applications.index(rule, list(positions))
        elif self.level is Level.SIDE:
            row = int(rules.sides[rule])
        else:
            row = rule
        values = dict(zip(self.names, self.dense[row].tolist(), strict=False))
        if len(self.sparse_rows):
            in_row = self.sparse_rows == row
            names = [self.names[number] for number in self.sparse_names[in_row]]
            values.update(zip(names, self.sparse_values[in_row].tolist(), strict=True))
        return {name: value for name, value in values.items() if value and not math.isnan(value)}

    def native(self) -> _rules.Column:
        """Copy the values for the C++ decoder and writer."""
        column = _rules.Column(
            self.level,
            self.names,
            self.width,
            np.ascontiguousarray(self.dense.ravel(), np.float64),
            np.ascontiguousarray(self.sparse_rows, np.uint32),
            np.ascontiguousarray(self.sparse_names, np.uint32),
            np.ascontiguousarray(self.sparse_values, np.float64),
        )
        if self.applications:
            column.set_applications(self.applications.native)
        return column


def splice(rules: RuleList, values: Sequence[Values], *, sparse: bool = False) -> bytes:
    """Return a table's lines with these values added to their features.

    In Moses's syntax the declared names become dense scores, unless `sparse` is set.
    """
    block = rules.table
    assert isinstance(block, Block)
    as_dense = block.layout.format.is_moses and not sparse
    return block.reader.splice(rules.native, [each.native() for each in values], as_dense)


class _IndexEntry(NamedTuple):
    """What a column's header says of one sentence."""

    level: int
    saved_rows: int  # of the dense matrix
    sparse_count: int
    sparse_names: list[str]
    # For a span-specific feature, what finds the applications again: the text, its factor and the span limit.
    context: tuple[str, int | None, int | None] | None
    total_rows: int | None = None  # given if only some rows are saved

    def as_json(self) -> Sequence[object]:
        return self[:-1] if self.total_rows is None else self  # the default is left out

    def array_bytes(self, width: int) -> tuple[int, int, int]:
        """Return the sizes of the row numbers, the dense matrix and the sparse records."""
        row_numbers = 0 if self.total_rows is None else self.saved_rows
        return (
            row_numbers * _ROW_NUMBER.itemsize,
            self.saved_rows * width * _DENSE_VALUE.itemsize,
            self.sparse_count * _SPARSE_RECORD.itemsize,
        )


class SavedPart(NamedTuple):
    """One sentence's part of a column, which waits in a file of its own."""

    entry: _IndexEntry
    path: Path
    has_nonzero: bool


def save_part(path: Path, sentence: Sentence, values: Values, span_limit: int | None) -> SavedPart:
    """Save one sentence's arrays. Sending them to another process would cost more."""
    has_nonzero = bool((np.abs(values.dense) > 0).any() or values.sparse_values.any())  # nan is not above 0
    dense = values.dense.astype(_DENSE_VALUE)
    coordinates = [values.sparse_rows, values.sparse_names, values.sparse_values]
    sparse = np.rec.fromarrays(coordinates, _SPARSE_RECORD)
    context = None
    if values.level is Level.APPLICATION:
        context = (" ".join(sentence.tokens), sentence.spelling.factor, span_limit)
    entry = _IndexEntry(values.level, len(dense), len(sparse), values.names[values.width :], context)

    arrays = [dense, sparse]
    filled_rows = np.flatnonzero(~np.isnan(dense).all(axis=1)).astype(_ROW_NUMBER)
    if dense.size and len(filled_rows) < _MIN_FILLED_SHARE * len(dense):
        entry = entry._replace(saved_rows=len(filled_rows), total_rows=len(dense))
        arrays = [filled_rows, dense[filled_rows], sparse]
    with path.open("wb") as stream:
        stream.writelines(array.tobytes() for array in arrays)
    return SavedPart(entry, path, has_nonzero)


def write_column(path: Path, declared: Sequence[str], parts: Sequence[SavedPart], jobs: int | None) -> None:
    """Join the sentences' parts into a column. `declared` has the feature's dense names."""
    header = {
        "declared": declared,
        "sentences": [part.entry.as_json() for part in parts],
        "is_set": any(part.has_nonzero for part in parts),
    }
    digest = hashlib.sha256(json.dumps(header).encode())
    with write_bytes(path) as stream:
        # One thread hashes the parts while another moves them, so the key is filled in afterwards.
        mapped_files.write_header(stream, _KIND, _FORMAT, {**header, "key": "0" * _KEY_DIGITS})
        with closing(read_ahead(_move_parts(parts, stream), jobs)) as moved:
            for arrays in moved:
                digest.update(arrays)
        stream.seek(0)
        mapped_files.write_header(stream, _KIND, _FORMAT, {**header, "key": digest.hexdigest()[:_KEY_DIGITS]})


def _move_parts(parts: Iterable[SavedPart], stream: IO[bytes]) -> Iterator[bytes]:
    """Write each part and yield its bytes. Its file goes at once, so that the disk holds it only once."""
    for part in parts:
        arrays = part.path.read_bytes()
        part.path.unlink()
        stream.write(arrays)
        yield arrays


class Column:
    """A saved column, mapped into memory."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with path.open("rb") as stream:
            header, self._mapped, self._data = mapped_files.map_file(stream, _KIND, _FORMAT)
        self.key: str = header["key"]  # a hash of the names and values
        self.declared: list[str] = header["declared"]
        self.is_set: bool = header["is_set"]  # some value is not 0
        self._index = [_IndexEntry(*entry) for entry in header["sentences"]]
        sizes = [sum(entry.array_bytes(len(self.declared))) for entry in self._index]
        self._starts = np.cumsum([0, *sizes])

    @property
    def sparse_names(self) -> list[str]:
        """The names of the sparse values, which the feature did not declare."""
        return sorted({name for entry in self._index for name in entry.sparse_names})

    def release(self) -> None:
        """Free the memory pages that were read. They return from the file when next needed."""
        self._mapped.madvise(mmap.MADV_DONTNEED)

    def values(self, sentence: int, rules: RuleList, *, as_saved: bool = False) -> Values:
        """Read a sentence's values. `rules` are that sentence's rules in the store.

        With `as_saved` they stay in single precision, which spares a copy.
        """
        entry = self._index[sentence]
        width = len(self.declared)
        data = self._data[self._starts[sentence] : self._starts[sentence + 1]]
        dense_start, dense_bytes, _ = entry.array_bytes(width)
        sparse_start = dense_start + dense_bytes

        saved_dense = data[dense_start:sparse_start].view(_DENSE_VALUE).reshape(entry.saved_rows, width)
        if entry.total_rows is None:
            dense = cast(Scores, saved_dense) if as_saved else saved_dense.astype(np.float64)
        else:
            dense = np.full((entry.total_rows, width), np.nan)
            dense[data[:dense_start].view(_ROW_NUMBER)] = saved_dense
        sparse = data[sparse_start:].view(_SPARSE_RECORD)

        applications = None
        if entry.context is not None:
            text, factor, span_limit = entry.context
            applications = AllApplications(rules, Sentence(text, Spelling(factor=factor)), span_limit)
        names = self.declared + entry.sparse_names
        return Values(
            Level(entry.level), names, dense, sparse["row"], sparse["name"], sparse["value"], applications
        )
