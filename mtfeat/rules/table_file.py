"""Reading the rules for some sentences from a table: a small one whole, and a large one through its index."""

from __future__ import annotations

import contextlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from mtfeat import _rules
from mtfeat.errors import WriteError
from mtfeat.file_versions import stamp
from mtfeat.parallel import read_ahead, read_file_ahead
from mtfeat.rules import table_index
from mtfeat.rules.store import BuiltTable, Store, write_built_store
from mtfeat.rules.table import (
    Block,
    Layout,
    Table,
    Warnings,
    read_table,
    read_whole_table,
    require_readable,
    take_problems,
)
from mtfeat.rules.table_index import Keys, TableIndex, TableWarnings
from mtfeat.textio import StrPath, is_stream, read_blocks, write_bytes
from mtfeat.user_cache import cached_form, require_unchanged

logger = logging.getLogger(__name__)

Sentences: TypeAlias = Sequence[Sequence[str]]  # each as its words

LARGE_BYTES = 1 << 20  # on disk; a smaller table is read in a few hundredths of a second


# A large table's entry in the user's cache has its index and, if the table is compressed, its plain text.
_INDEX = "index"
_TEXT = "text"
# If an input needs most of a table, as when it was filtered for that input, a second entry has it parsed.
_PARSED = "parsed"
_REVISION = 2  # raise it when what the entries hold changes


def is_large(path: Path) -> bool:
    """Tell whether a table is worth indexing or filtering. A pipe, which can be read only once, is not."""
    return not is_stream(path) and path.is_file() and path.stat().st_size > LARGE_BYTES


class _FoundLines(NamedTuple):
    lines: Iterator[bytes]
    size: int  # in bytes, or 0 if that is not known beforehand
    labels: dict[str, None]  # the table's, in order of first appearance; a scan adds them as it goes
    are_most: bool = False  # whether they are known to be over half of the table


@dataclass(eq=False)
class TableFile:
    """A file of rules or of reordering scores. It is not read until rules are asked for.

    A large one is indexed when first needed, in the user's cache, and again whenever it has changed.
    """

    path: Path
    layout: Layout
    jobs: int | None = None
    # An exported table may have its index beside it. Only the system's checksums show that the two agree.
    is_exported: bool = False
    is_read_whole: bool = False  # whatever its size
    _warnings: TableWarnings = field(default_factory=TableWarnings, init=False)
    _can_cache: bool = field(default=True, init=False)

    @property
    def is_indexed(self) -> bool:
        return not self.is_read_whole and (self._has_index_beside or is_large(self.path))

    @property
    def _has_index_beside(self) -> bool:
        return self.is_exported and _index_beside(self.path).is_file()

    @property
    def warnings(self) -> Warnings:
        """The faults in the whole table that left it readable. They are known once `blocks` has ended."""
        return self._warnings.all

    def blocks(self, sentences: Sentences) -> Iterator[Block]:
        """Yield rules in the table's order: all that match these sentences, and perhaps others."""
        if self.is_indexed:
            yield from (Block(lines, self.layout, self.path) for lines in self.matching_lines(sentences))
            return
        self._warnings = TableWarnings()
        for block in read_table(self.path, self.layout):
            self._warnings.add(block.problems)
            yield block

    def read(self, sentences: Sentences) -> tuple[Table, Warnings]:
        """Return the rules of `blocks` as one table, and the file's faults that would stop cdec or Moses.

        The table is for a search: it may lack the rules' counts, properties and line numbers.
        """
        if not self.is_indexed:
            return self._read_whole()
        with self._find(list(map(self.layout.with_boundaries, sentences))) as found:
            parsed = self._map_parsed() if found.are_most else None
            if parsed is not None:
                return parsed, self._warnings.fatal
            reader = _rules.Reader(*self.layout.native, ())
            reader.expect_checked(found.size)
            for lines in read_ahead(found.lines, self.jobs):
                reader.add_labels(list(found.labels))  # the chart breaks ties by their numbers
                reader.feed(self.layout.as_rules(lines), 1)
                require_readable(take_problems(reader, self.path))
        return Table(reader.table, self.layout, self.path), self._warnings.fatal

    def matching_lines(self, sentences: Sentences) -> Iterator[bytes]:
        """Yield the rules of `blocks` as checked text, some whole lines at a time."""
        with self._find(sentences) as found:
            yield from found.lines

    @contextlib.contextmanager
    def _find(self, sentences: Sentences) -> Iterator[_FoundLines]:
        keys = _rules.phrase_keys(sentences)
        version = stamp(self.path)

        def unchanged(blocks: Iterator[bytes]) -> Iterator[bytes]:
            for lines in blocks:
                require_unchanged(self.path, version)
                yield lines

        with contextlib.ExitStack() as stack:
            index = self._open_index(stack)
            if index is None:
                labels: dict[str, None] = {}
                yield _FoundLines(unchanged(self._scan_without_index(keys, labels)), 0, labels)
            else:
                runs = index.find(keys)
                size = int(runs["size"].sum())
                are_most = size > index.text_size / 2
                yield _FoundLines(unchanged(index.lines(runs)), size, dict.fromkeys(index.labels), are_most)

    def _open_index(self, stack: contextlib.ExitStack) -> TableIndex | None:
        """Open the index beside the table or in the user's cache. Return None if there can be none."""
        if self._has_index_beside:
            return self._open(stack, _index_beside(self.path), self.path)
        if not self._can_cache:
            return None
        settings = {"format": table_index.FORMAT, "revision": _REVISION, "layout": self.layout}
        try:
            folder = cached_form(self.path, "tables", settings, self._write_index)
            copy = folder / _TEXT
            return self._open(stack, folder / _INDEX, copy if copy.exists() else self.path)
        except (OSError, WriteError) as error:
            message = "the index of %s was not cached (%s), so all of it is read each time. Set MTFEAT_CACHE."
            logger.warning(message, self.path, error.reason if isinstance(error, WriteError) else error)
            self._can_cache = False
            return None

    def _open(self, stack: contextlib.ExitStack, index_path: Path, text_path: Path) -> TableIndex:
        index_file = stack.enter_context(index_path.open("rb"))
        text_file = stack.enter_context(text_path.open("rb"))
        index = TableIndex(index_file, text_file, self.path)
        self._warnings = index.warnings
        return index

    def _map_parsed(self) -> Table | None:
        """Map the whole table from the user's cache. Return None if it cannot be kept there."""
        if self._has_index_beside:  # an exported system needs no cache for its tables
            return None
        settings = {"holds": _PARSED, "revision": _REVISION, "layout": self.layout}
        try:
            folder = cached_form(self.path, "tables", settings, self._write_parsed)
            with (folder / _PARSED).open("rb") as stream:
                return Store(stream, self.path).table
        except (OSError, WriteError):  # the index still serves, and gives the same rules
            return None

    def _write_parsed(self, folder: Path) -> None:
        table, _ = self._read_whole()
        with write_bytes(folder / _PARSED) as stream:
            write_built_store(stream, BuiltTable(table.native, self.layout), runs=())

    def _read_whole(self) -> tuple[Table, Warnings]:
        blocks = read_file_ahead(self.path, read_blocks(self.path), self.jobs)
        return read_whole_table(self.path, self.layout, blocks)

    def _write_index(self, folder: Path) -> None:
        copy = None if _is_plain_text(self.path) else folder / _TEXT
        table_index.write_index(self.path, self.layout, folder / _INDEX, copy, self.jobs)

    def _scan_without_index(self, keys: Keys, labels: dict[str, None]) -> Iterator[bytes]:
        """Yield the lines that the index would give, in one pass over the table, and fill in its labels."""
        self._warnings = TableWarnings()
        block_start = 0
        for text, runs, problems, own_labels in table_index.scan_table(self.path, self.layout, self.jobs):
            self._warnings.add(problems)
            labels.update(dict.fromkeys(own_labels))
            found = table_index.runs_with_keys(runs, keys)
            starts = found["start"] - block_start
            ends = starts + found["size"]
            yield b"".join(text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True))
            block_start += len(text)


def export_tables(tables: Sequence[StrPath], layout: Layout, copy: Path, jobs: int | None) -> None:
    """Join tables as plain text, with their index beside them, for a TableFile that `is_exported`."""
    with write_bytes(copy) as stream:
        for table in tables:
            stream.writelines(block for _, block in read_blocks(table))
    table_index.write_index(copy, layout, _index_beside(copy), None, jobs)


def _index_beside(path: Path) -> Path:
    return path.with_name(f"{path.name}.{_INDEX}")


def _is_plain_text(path: Path) -> bool:
    """Tell whether a file's bytes are its text: with no compression, BOM or CR, and a final line end."""
    with path.open("rb") as stream:
        return all(block == stream.read(len(block)) for _, block in read_blocks(path, utf8=False))
