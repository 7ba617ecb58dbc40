"""Feeding files to the C++ parsers."""

from __future__ import annotations

from pathlib import Path
from typing import Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat._decoder import ParseError
from mtfeat.errors import InputError
from mtfeat.textio import read_blocks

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
