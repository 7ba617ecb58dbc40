"""Writing the large files that are mapped into memory and read at random, such as a corpus's index.

Where the file system allows it, Linux caches a file in huge pages if it is written a whole huge page at a
time. Mapping it then takes far fewer page faults, and reading it far fewer misses of the TLB.
"""

from __future__ import annotations

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from mtfeat.textio.writing import write_bytes

_HUGE_PAGE = 2 << 20  # bytes


class _PageWriter:
    """This passes on whole huge pages, and keeps the rest for the next write."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self.rest = bytearray()

    def write(self, data: bytes | memoryview) -> None:
        view = memoryview(data)
        while view:
            if not self.rest and len(view) >= _HUGE_PAGE:
                self._stream.write(view[:_HUGE_PAGE])
                view = view[_HUGE_PAGE:]
                continue
            room = _HUGE_PAGE - len(self.rest)
            self.rest += view[:room]
            view = view[room:]
            if len(self.rest) == _HUGE_PAGE:
                self._stream.write(self.rest)
                self.rest.clear()


@contextlib.contextmanager
def in_huge_pages(stream: IO[bytes]) -> Iterator[IO[bytes]]:
    """Wrap a stream that is at the start of its file. The result has no other method than `write`."""
    writer = _PageWriter(stream)
    yield cast(IO[bytes], writer)
    stream.write(writer.rest)


@contextlib.contextmanager
def write_in_huge_pages(path: Path) -> Iterator[IO[bytes]]:
    """Write a file as `write_bytes` does."""
    with write_bytes(path) as stream, in_huge_pages(stream) as paged:
        yield paged


def copy_in_huge_pages(source: Path, target: Path) -> None:
    if source.stat().st_size < _HUGE_PAGE:
        shutil.copyfile(source, target)
        return
    with source.open("rb") as original, target.open("wb") as copy:
        shutil.copyfileobj(original, copy, _HUGE_PAGE)
