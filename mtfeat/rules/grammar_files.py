"""Reading and writing per-sentence grammars as text files."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from isal import igzip

from mtfeat.parallel import map_threads
from mtfeat.textio import StrPath, read_blocks

_EMPTY_GZIP = igzip.compress(b"", compresslevel=1, mtime=0)  # an empty grammar must still be valid gzip


class Piece(NamedTuple):
    """Some whole lines of one sentence's grammar. A long grammar comes as several pieces."""

    sentence: int  # its index, from 0
    text: bytes
    path: StrPath | None = None  # for messages: the user's file, unless the lines were filtered from a table
    line: int = 1  # the number of the first line in that file


def grammar_name(number: int) -> str:
    """Name a sentence's grammar as both cdec's extractor and Moses's per-sentence tables do."""
    return f"grammar.{number}.gz"


def read_grammars(grammars: Sequence[Sequence[Path]], jobs: int | None) -> Iterator[Piece]:
    """Yield the text of the grammars, in order. `grammars` has each sentence's files."""

    def read(sentence: int) -> list[Piece]:
        pieces = []
        for path in grammars[sentence]:
            pieces += [Piece(sentence, text, path, line) for line, text in read_blocks(path)]
        return pieces

    return itertools.chain.from_iterable(map_threads(read, range(len(grammars)), jobs))


def write_grammars(folder: Path, pieces: Iterable[Piece]) -> None:
    """Append each piece to its sentence's grammar.N.gz in a new folder."""
    append_members(folder, (piece._replace(text=gzip_member(piece.text)) for piece in pieces))


def gzip_member(text: bytes | memoryview) -> bytes:
    """Compress a piece by itself, so that no file need stay open. Both decoders read on through members."""
    return igzip.compress(text, compresslevel=1, mtime=0) if len(text) else b""


def append_members(folder: Path, members: Iterable[Piece]) -> None:
    """Do as `write_grammars` does, for pieces whose text has been through `gzip_member`."""
    for member in members:
        with (folder / grammar_name(member.sentence)).open("ab") as stream:
            is_new_file = stream.tell() == 0
            stream.write(member.text or (_EMPTY_GZIP if is_new_file else b""))
