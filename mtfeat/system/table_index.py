"""An index of a table's lines by their source words, so that a sentence costs no pass over the table."""

from __future__ import annotations

import array
import itertools
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from mtfeat.rules.arrays import ranges
from mtfeat.rules.table import Block, Layout
from mtfeat.textio import StrPath, read_blocks, split_words, write_bytes

# Any other token may be a gap, or be spelt otherwise in the input, and so rules nothing out.
_PLAIN_WORD = re.compile(rb"(?<![^ ])[^\x00-\x20\[\]<>&|\\]+(?![^ |])")
_LABEL = re.compile(rb"\s*\[[^\s\]]+\]\s*\|\|\|")  # before a cdec rule's source side
_NO_WORD = zlib.crc32(b"")


def _source_side(line: bytes) -> bytes:
    label = _LABEL.match(line)
    return line[label.end() if label else 0 :].partition(b"|||")[0]


def write_indexed(tables: Iterable[StrPath], path: Path, index: Path) -> None:
    """Join the tables as plain text, and index them.

    Each run of lines with one source side is known by its two longest words, which tend to be its rarest.
    """
    rows = array.array("q")
    start = 0
    with write_bytes(path) as stream:
        for _, block in itertools.chain.from_iterable(map(read_blocks, tables)):
            stream.write(block)
            for side, lines in itertools.groupby(block[:-1].split(b"\n"), _source_side):
                words = sorted(set(_PLAIN_WORD.findall(side)), key=lambda word: (-len(word), word))
                words += [b"", b""]  # a side may have fewer than two
                size = sum(len(line) + 1 for line in lines)
                rows.extend((zlib.crc32(words[0]), zlib.crc32(words[1]), start, size))
                start += size
    columns = np.array(rows, np.int64).reshape(-1, 4).T
    np.save(index, np.ascontiguousarray(columns[:, np.argsort(columns[0], kind="stable")]))


class IndexedTable:
    def __init__(self, path: Path, index: Path, layout: Layout) -> None:
        self._path = path
        self._layout = layout
        self._index = np.asarray(np.load(index, mmap_mode="r"))

    def candidates(self, sentences: Sequence[str]) -> Iterator[Block]:
        """Yield, in the table's order, the lines that match some sentence, and a few more."""
        first, second, starts, sizes = self._index
        found = []
        for sentence in sentences:
            words = {factor for token in split_words(sentence) for factor in token.split("|")}
            keys = np.array([_NO_WORD, *(zlib.crc32(word.encode()) for word in words)])
            begin = np.searchsorted(first, keys)
            rows = ranges(begin, np.searchsorted(first, keys, "right") - begin)
            found.append(rows[np.isin(second[rows], keys)])
        rows = np.unique(np.concatenate(found))
        parts = []
        with self._path.open("rb") as stream:
            for start, size in sorted(zip(starts[rows].tolist(), sizes[rows].tolist(), strict=True)):
                stream.seek(start)
                parts.append(stream.read(size))
        yield Block(b"".join(parts), self._layout, self._path)
