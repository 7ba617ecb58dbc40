"""An index of a table's lines by their source phrases, so that a sentence costs no pass over the table.

It lists runs: neighbouring lines with one source side. The table need not be sorted, and a source side may
have any number of runs. A run has two keys: hashes of the longest and the second longest stretch of words
in its source side. A sentence can use the run only if it has phrases with both keys.

The file holds, in this order:

1. a JSON header, with the table's warnings and nonterminal labels;
2. the runs, sorted by key, in pages;
3. the first key of each page.

Only the last part is mapped. Pages and lines are read one by one, since touching them in a mapping would
bring their neighbours into memory too.
"""

from __future__ import annotations

import contextlib
import os
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat import _rules, mapped_files, progress
from mtfeat.errors import InputError
from mtfeat.parallel import map_threads
from mtfeat.rules.arrays import ranges
from mtfeat.rules.table import Block, Layout, Problem, Warnings, require_readable
from mtfeat.textio import BLOCK_BYTES, StrPath, read_blocks, write_bytes

Keys: TypeAlias = NDArray[np.uint32]  # sorted, as `_rules.phrase_keys` gives them
Runs: TypeAlias = NDArray[np.void]

# LineRun in table_index.h.
RUN = np.dtype([("key", "u4"), ("second_key", "u4"), ("start", "u8"), ("size", "u8")])
FORMAT = 2  # raise it when the file, or a hash in table_index.h, changes

_KIND = "table index"
_PAGE_RUNS = 32
_PAGE_BYTES = _PAGE_RUNS * RUN.itemsize
_PAGES_AT_ONCE = 1024
# These two bound the memory that indexing takes.
_SCANNED_BYTES = 1 << 17  # in a block, of which each thread has several under way
_SORTED_RUNS = 1 << 17  # in a batch
# The 32-bit keys are divided into 4,096 equal ranges for merging.
_KEY_RANGE_STARTS = np.arange(0, 1 << 32, 1 << 20, dtype=np.int64)


@dataclass
class TableWarnings:
    """A table's problems that leave it readable: all of them, and those that would stop a real decoder."""

    all: Warnings = field(default_factory=Warnings)
    fatal: Warnings = field(default_factory=Warnings)

    def add(self, problems: list[Problem]) -> None:
        self.all.add(problems)
        self.fatal.add([problem for problem in problems if problem.fatal])

    def as_json(self) -> list[Any]:
        """Leave the table's path out, since the table may be moved."""
        entries: list[Any] = []
        for warnings in (self.all, self.fatal):
            first = warnings.first
            entries.append(None if first is None else (first.line, first.message, warnings.count))
        return entries

    @classmethod
    def from_json(cls, entries: list[Any], path: StrPath) -> TableWarnings:
        def restore(line: int, message: str, count: int) -> Warnings:
            return Warnings(Problem(path, line, message), count)

        return cls(*(restore(*entry) if entry else Warnings() for entry in entries))


class ScannedBlock(NamedTuple):
    text: bytes
    runs: Runs  # whose starts count from the start of the table
    problems: list[Problem]
    labels: list[str]  # in order of first appearance


def scan_table(path: StrPath, layout: Layout, jobs: int | None) -> Iterator[ScannedBlock]:
    """Divide a table into runs, in one pass. An unreadable line raises an InputError."""

    def scan(numbered: tuple[int, bytes]) -> ScannedBlock:
        line, text = numbered
        block = Block(text, layout, path, line)
        runs = _rules.line_runs(block.reader, text, line).view(RUN)
        return ScannedBlock(text, runs, block.problems, block.labels)

    start = 0
    for block in map_threads(scan, read_blocks(path, _SCANNED_BYTES), jobs):
        require_readable(block.problems)
        block.runs["start"] += start
        start += len(block.text)
        yield block


def write_index(table: StrPath, layout: Layout, index: Path, copy: Path | None, jobs: int | None) -> None:
    """Index a table, and write its plain text to `copy`. Without a copy, the table must be that text."""
    warnings = TableWarnings()
    labels: dict[str, None] = {}
    with contextlib.ExitStack() as stack:
        stream = stack.enter_context(write_bytes(index))
        text = None if copy is None else stack.enter_context(write_bytes(copy))
        sorter = _RunSorter(stack.enter_context(tempfile.TemporaryFile(dir=index.parent)))
        advance = stack.enter_context(progress.task(f"Indexing {Path(table).name}"))
        for block in scan_table(table, layout, jobs):
            if text is not None:
                text.write(block.text)
            sorter.add(block.runs)
            warnings.add(block.problems)
            labels |= dict.fromkeys(block.labels)
            advance(block.text.count(b"\n"))
        header = {"runs": sorter.count, "warnings": warnings.as_json(), "labels": list(labels)}
        mapped_files.write_header(stream, _KIND, FORMAT, header)
        _write_pages(stream, sorter.sorted_runs())


def _write_pages(stream: IO[bytes], sorted_parts: Iterable[Runs]) -> None:
    first_keys = bytearray()
    written = 0
    for runs in sorted_parts:
        next_page = -written % _PAGE_RUNS  # the index in `runs` at which a page next starts
        first_keys += runs["key"][next_page::_PAGE_RUNS].tobytes()
        stream.write(runs.tobytes())
        written += len(runs)
    stream.write(first_keys)


class _RunSorter:
    """An external merge sort of runs by key, in bounded memory.

    Sorted batches are spilled to a temporary file, and then merged one range of keys at a time.
    """

    def __init__(self, spill: IO[bytes]) -> None:
        self.count = 0
        self._spill = spill
        self._spilt = 0
        self._held: list[Runs] = []
        self._bounds: list[NDArray[np.intp]] = []  # by batch: where each range of keys starts in the spill

    def add(self, runs: Runs) -> None:
        self._held.append(runs)
        self.count += len(runs)
        if self.count - self._spilt >= _SORTED_RUNS:
            self._spill_held()

    def sorted_runs(self) -> Iterator[Runs]:
        self._spill_held()
        range_count = len(_KEY_RANGE_STARTS)
        step = max(range_count // len(self._bounds), 1)  # keys are hashes, so this gives about a batch's runs
        for first in range(0, range_count, step):
            last = min(first + step, range_count)
            yield _by_key([self._read(bounds[first], bounds[last]) for bounds in self._bounds])

    def _spill_held(self) -> None:
        batch = _by_key(self._held)
        self._spill.write(batch.tobytes())
        starts = np.searchsorted(batch["key"], _KEY_RANGE_STARTS)
        self._bounds.append(self._spilt + np.append(starts, len(batch)))
        self._spilt = self.count
        self._held = []

    def _read(self, first: int, last: int) -> Runs:
        self._spill.seek(first * RUN.itemsize)
        return np.frombuffer(self._spill.read((last - first) * RUN.itemsize), RUN)


def _joined(parts: Iterable[Runs]) -> Runs:
    return np.frombuffer(b"".join(part.tobytes() for part in parts), RUN)  # quicker than np.concatenate


def _by_key(parts: Iterable[Runs]) -> Runs:
    runs = _joined(parts)
    return runs.take(np.argsort(runs["key"], kind="stable"))


def runs_with_keys(runs: Runs, keys: Keys) -> Runs:
    """Select the runs whose two keys are both among these."""
    for name in ("key", "second_key"):
        positions = np.searchsorted(keys, runs[name])
        runs = runs.compress(keys.take(positions, mode="clip") == runs[name])
    return runs


class TableIndex:
    """An index's open file, with that of the table's plain text."""

    def __init__(self, index: IO[bytes], text: IO[bytes], table: StrPath) -> None:
        """`table` is the user's file, which messages name."""
        header, mapped, data = mapped_files.map_file(index, _KIND, FORMAT)
        self._index = index
        self._text = text
        self._table = table
        self.text_size = os.fstat(text.fileno()).st_size
        self._pages_start = len(mapped) - len(data)
        self._pages_size = RUN.itemsize * header["runs"]
        self._first_keys = data[self._pages_size :].view(np.uint32)
        self.warnings = TableWarnings.from_json(header["warnings"], table)
        self.labels: list[str] = header.get("labels", [])  # an exported table's index need not have them

    def lines(self, runs: Runs) -> Iterator[bytes]:
        """Yield the lines of runs that `find` has given, in blocks of about 1 MB."""
        block_numbers = np.cumsum(runs["size"]) // BLOCK_BYTES
        for batch in np.split(runs, np.flatnonzero(np.diff(block_numbers)) + 1):
            lines = _rules.read_runs(self._text.fileno(), batch.view(np.uint8))
            if lines is None:
                raise InputError("could not be read to its end, or has just changed. Run again.", self._table)
            yield lines

    def find(self, keys: Keys) -> Runs:
        """Return the runs that have these keys, in the table's order."""
        # A key's runs may start on the page before the first that starts with it.
        starts = np.maximum(np.searchsorted(self._first_keys, keys) - 1, 0)
        ends = np.searchsorted(self._first_keys, keys, "right")
        pages = np.sort(ranges(starts, ends - starts))
        pages = pages[np.diff(pages, prepend=-1) > 0]  # np.unique would spend longer on importing numpy.ma
        found = []
        for batch in np.array_split(pages, len(pages) // _PAGES_AT_ONCE + 1):
            data = b"".join(map(self._read_page, batch.tolist()))
            found.append(runs_with_keys(np.frombuffer(data, RUN), keys))
        runs = _joined(found)
        return runs.take(np.argsort(runs["start"]))

    def _read_page(self, page: int) -> bytes:
        start = page * _PAGE_BYTES
        size = min(_PAGE_BYTES, self._pages_size - start)
        return os.pread(self._index.fileno(), size, self._pages_start + start)
