"""An opened text file, whose start can be examined before it is read."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import cached_property

from mtfeat.textio import BLOCK_BYTES, Blocks, StrPath, block_lines, read_blocks, split_column

WHOLE_LINES = "line"  # FILE::line takes each line as it stands
_HEAD_BYTES = 1 << 16
_HEAD_LINES = 1000


class TextFile:
    """A text file, named as FILE or FILE::COLUMN. It may be a pipe, so its lines can be read only once.

    Examine `head` or `head_lines` to tell the file's format, and then hand the object to that format's
    reader. Without `waits`, the head is only what a pipe has given so far.
    """

    def __init__(self, name: StrPath, block_bytes: int = BLOCK_BYTES, *, waits: bool = True) -> None:
        self.name = name
        self.path, self.column = split_column(name)
        self._rest = read_blocks(self.path, block_bytes, waits=waits)
        self._first: list[tuple[int, bytes]] = []
        for line, block in self._rest:
            self._first.append((line, block))
            if not waits or len(self._first) * block_bytes >= _HEAD_BYTES:
                break
        self.head = b"".join(block for _, block in self._first)

    @cached_property
    def head_lines(self) -> list[str]:
        """Return the file's first lines, up to a thousand."""
        return [line.decode() for line in self.head.split(b"\n", _HEAD_LINES)[:-1]]

    def blocks(self) -> Blocks:
        """Yield the whole file as `read_blocks` does."""
        return itertools.chain(self._first, self._rest)

    def lines(self) -> Iterator[str]:
        """Yield every line of the file."""
        return block_lines(self.blocks())

    def text(self) -> str:
        """Return the whole file."""
        return b"".join(block for _, block in self.blocks()).decode()
