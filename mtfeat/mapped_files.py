"""Binary files that are mapped into memory, such as a store or an index: a line of JSON, and then arrays.

The JSON header has the file's kind and format version. It is padded so that the arrays start aligned.
"""

from __future__ import annotations

import json
import mmap
from collections.abc import Mapping
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from mtfeat.errors import InputError

_ALIGNMENT = 16  # bytes


def aligned(size: int) -> int:
    """Round a size up to where the next array may start."""
    return size + -size % _ALIGNMENT


def write_aligned(stream: IO[bytes], data: bytes) -> None:
    stream.write(data.ljust(aligned(len(data))))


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
