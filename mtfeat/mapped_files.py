"""Binary files that are mapped into memory, such as a store or an index: a line of JSON, and then arrays.

The JSON header has the file's kind and format version. It is padded so that the arrays start aligned.
"""

from __future__ import annotations

import contextlib
import json
import mmap
import sys
from collections.abc import Iterable, Mapping
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from mtfeat.errors import InputError

_ALIGNMENT = 16  # bytes
_HUGE_PAGE = 2 << 20


def aligned(size: int) -> int:
    """Round a size up to where the next array may start."""
    return size + -size % _ALIGNMENT


def write_aligned(stream: IO[bytes], data: bytes) -> None:
    stream.write(data.ljust(aligned(len(data))))


def write_in_huge_pages(stream: IO[bytes], pieces: Iterable[memoryview]) -> None:
    """Write a file from its start, in whole huge pages. Only then does Linux cache it in such pages."""
    pending = bytearray()
    for piece in pieces:
        pending += piece
        size = len(pending) - len(pending) % _HUGE_PAGE
        stream.write(memoryview(pending)[:size])
        pending = pending[size:]
    stream.write(pending)


def map_in_huge_pages(stream: IO[bytes]) -> NDArray[np.uint8]:
    """Map a file that will be read all over. Huge pages, where the system has them, make that quicker."""
    mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    if sys.platform == "linux":
        with contextlib.suppress(OSError):  # the kernel may be built without them
            mapped.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(mapped, np.uint8)


def write_header(stream: IO[bytes], kind: str, version: int, content: Mapping[str, Any]) -> None:
    """Start a file of arrays with a line of JSON."""
    write_aligned(stream, json.dumps({"kind": kind, "format": version, **content}).encode() + b"\n")


def map_file(
    stream: IO[bytes], kind: str, newest: int
) -> tuple[dict[str, Any], mmap.mmap, NDArray[np.uint8]]:
    """Map a file of arrays. Return its header, its mapping, and the bytes after the header."""
    mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    header = json.loads(mapped.readline())
    if header["kind"] != kind or header["format"] > newest:
        raise InputError(f"this is no {kind} of format {newest} or older. Upgrade mtfeat.", stream.name)
    return header, mapped, np.frombuffer(mapped, np.uint8)[aligned(mapped.tell()) :]
