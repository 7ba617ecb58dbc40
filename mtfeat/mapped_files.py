"""Binary files that are mapped into memory, such as a store or an index: a line of JSON, and then arrays.

The JSON header has the file's kind and format version. It is padded so that the arrays start aligned.

A page that has been read counts as the process's memory until it is released. All large files are mapped
through this module, so that `release_pages` can release them together.
"""

from __future__ import annotations

import contextlib
import json
import mmap
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from mtfeat.errors import InputError

_ALIGNMENT = 16  # bytes

_mappings: WeakValueDictionary[int, mmap.mmap] = WeakValueDictionary()  # those in use, by their `id`


def aligned(size: int) -> int:
    """Round a size up to where the next array may start."""
    return size + -size % _ALIGNMENT


def write_aligned(stream: IO[bytes], data: bytes) -> None:
    stream.write(data.ljust(aligned(len(data))))


def map_in_huge_pages(stream: IO[bytes]) -> NDArray[np.uint8]:
    """Map a file that will be read all over. Huge pages, where the system has them, make that quicker."""
    mapped = _map(stream)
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
    mapped = _map(stream)
    header = json.loads(mapped.readline())
    if header["kind"] != kind or header["format"] > newest:
        raise InputError(f"this is no {kind} of format {newest} or older. Upgrade mtfeat.", stream.name)
    return header, mapped, np.frombuffer(mapped, np.uint8)[aligned(mapped.tell()) :]


def map_array(path: Path) -> NDArray[Any]:
    """Map an array that `np.save` wrote."""
    array = np.load(path, mmap_mode="r", allow_pickle=False)
    _mappings[id(array.base)] = array.base
    return np.asarray(array)


def release_pages() -> None:
    """Free the memory pages that were read of any mapped file. They return from it when next needed."""
    for reference in _mappings.valuerefs():  # this is a copy, so other threads may map files meanwhile
        mapped = reference()
        if mapped is not None:
            mapped.madvise(mmap.MADV_DONTNEED)


def _map(stream: IO[bytes]) -> mmap.mmap:
    mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    _mappings[id(mapped)] = mapped
    return mapped
