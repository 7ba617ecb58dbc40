"""A temporary file that holds a corpus's sentences during training, so that memory need not."""

from __future__ import annotations

import contextlib
import tempfile
from collections.abc import Iterator
from functools import cached_property
from typing import IO

import numpy as np

from mtfeat import _features
from mtfeat.rules.arrays import Indices, Ragged
from mtfeat.textio import writing_to

_NUMBER_BYTES = np.int32().nbytes


class RowFile:
    """Rows of 32-bit numbers, grouped in records. Usually a row is a token's, and a record is a sentence."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._row_shape: tuple[int, ...] = ()
        self._row_count = 0
        self._starts: list[Indices] = []
        self._lengths: list[Indices] = []

    @property
    def descriptor(self) -> int:
        """The open file, from which C++ may read the rows by their positions."""
        return self._stream.fileno()

    def append(self, rows: Indices, starts: Indices | None = None) -> None:
        """Add rows, by default as one record. `starts` has each record's first row, and then the end."""
        if starts is None:
            starts = np.array([0, len(rows)])
        self._stream.write(np.ascontiguousarray(rows, np.int32).data)
        self._stream.flush()
        self._starts.append(self._row_count + starts[:-1].astype(np.int64))
        self._lengths.append(np.diff(starts).astype(np.int32))
        self._row_shape = rows.shape[1:]
        self._row_count += len(rows)

    # Use the members below only after the last `append`, since they are cached.

    @cached_property
    def starts(self) -> Indices:
        """The first row of each record."""
        return np.concatenate(self._starts)

    @cached_property
    def lengths(self) -> Indices:
        """The number of rows of each record."""
        return np.concatenate(self._lengths)

    def __len__(self) -> int:
        return len(self.lengths)

    def __getitem__(self, record: int) -> Indices:
        return self.read(np.array([record])).values

    def read(self, records: Indices) -> Ragged:
        """Return these records, in this order."""
        lengths = self.lengths[records].astype(np.int64)
        rows = np.empty((lengths.sum(), *self._row_shape), np.int32)
        row_bytes = _NUMBER_BYTES * int(np.prod(self._row_shape))
        offsets = self.starts[records] * row_bytes
        _features.read_ranges(self.descriptor, offsets, lengths * row_bytes, rows.ravel().view(np.uint8))
        return Ragged(rows, np.r_[0, np.cumsum(lengths)])


@contextlib.contextmanager
def row_files(count: int) -> Iterator[list[RowFile]]:
    """Make empty files, which are removed afterwards."""
    with writing_to(tempfile.gettempdir()), contextlib.ExitStack() as stack:
        yield [RowFile(stack.enter_context(tempfile.TemporaryFile())) for _ in range(count)]
