"""Parsing an ARPA file into a mapped model: the binary format that the built-in decoder uses in place."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mtfeat import progress
from mtfeat._decoder import ArpaBatch, ArpaParser, ParseError, TableFull
from mtfeat.errors import InputError
from mtfeat.lm.threads import map_for_one_consumer
from mtfeat.memory import memory_limit
from mtfeat.parallel import read_file_ahead
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.textio import read_blocks

_BLOCK_BYTES = 1 << 19
_GROWTH = 1.25  # of the hash table, each time that it proves too small


def parse_arpa(path: Path, jobs: int | None = None) -> NDArray[np.uint8]:
    """Return the bytes of the mapped model. Parsing needs little more memory than they take."""
    headroom = 1.0
    while True:
        try:
            return _parse(path, ArpaParser(headroom, memory_limit()), jobs)
        except (
            TableFull
        ):  # the parser restores pruned n-grams that longer ones need, beyond the header's counts
            headroom *= _GROWTH
        except ParseError as error:
            message, line = error.args
            raise InputError(message, path, line or None) from None


def _parse(path: Path, parser: ArpaParser, jobs: int | None) -> NDArray[np.uint8]:
    undecodable = FlawedLines("the n-gram is not UTF-8, so no translation can hold it")

    def batches() -> Iterator[ArpaBatch]:
        for line, block in read_blocks(path, _BLOCK_BYTES, utf8=False):
            yield from parser.split(_as_utf8(block, undecodable, path, line), line)

    def parsed(batch: ArpaBatch) -> ArpaBatch:
        parser.parse(batch)
        return batch

    remaining = read_file_ahead(path, batches(), jobs)
    first = list(islice(remaining, 1))  # the header comes before it, and tells how much there is to do
    with progress.task(f"Reading {path.name}", parser.promised) as advance:
        for batch in map_for_one_consumer(parsed, chain(first, remaining), jobs):
            advance(parser.add(batch))
    model = parser.finish()
    undecodable.warn()
    return model


def _as_utf8(block: bytes, undecodable: FlawedLines, path: Path, first_line: int) -> bytes:
    """Spell out the bytes that are not UTF-8. To KenLM words are bytes, so this keeps such words apart."""
    try:
        block.decode()
    except UnicodeDecodeError:
        spelt = block.decode(errors="backslashreplace").encode()
        lines = zip(block.split(b"\n"), spelt.split(b"\n"), strict=True)
        for number, (old, new) in enumerate(lines, first_line):
            if old != new:
                undecodable.add(path, number)
        return spelt
    return block
