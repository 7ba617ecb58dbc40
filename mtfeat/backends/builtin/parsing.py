"""Feeding files to the C++ parsers."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat._decoder import ParseError
from mtfeat.errors import InputError
from mtfeat.textio import read_blocks, require_file

Parsed: TypeAlias = NDArray[np.uint8]


class Parser(Protocol):
    def feed(self, lines: bytes, first_line: int, /) -> None: ...

    def finish(self) -> Parsed: ...


def parse_file(parser: Parser, path: Path) -> Parsed:
    try:
        for line, block in read_blocks(path):
            parser.feed(block, line)
        return parser.finish()
    except ParseError as error:
        message, line = error.args
        raise InputError(message, path, line or None) from None


def stamp(path: Path) -> tuple[int, ...]:
    """Changes whenever the file does, and costs no reading."""
    require_file(path)
    status = path.stat()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def cache_folder() -> Path:
    if chosen := os.environ.get("MTFEAT_CACHE"):
        return Path(chosen)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "mtfeat"
