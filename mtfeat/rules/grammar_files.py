"""Per-sentence grammars as text files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from isal import igzip

from mtfeat.parallel import map_threads
from mtfeat.textio import StrPath, read_blocks


class Piece(NamedTuple):
    """Whole lines of one sentence's rules, on their way to a store or a file."""

    sentence: int
    text: bytes
    path: StrPath | None = None  # of the user's file that has them as they are
    line: int = 1


def grammar_name(number: int) -> str:
    """The name that both cdec's extractor and Moses's per-sentence tables use."""
    return f"grammar.{number}.gz"


def read_grammars(grammars: Sequence[Sequence[Path]], jobs: int | None) -> Iterator[Piece]:
    """`grammars` has each sentence's files."""

    def read(sentence: int) -> list[Piece]:
        paths = grammars[sentence]
        return [Piece(sentence, text, path, line) for path in paths for line, text in read_blocks(path)]

    return (piece for pieces in map_threads(read, range(len(grammars)), jobs) for piece in pieces)


def write_grammars(folder: Path, pieces: Iterable[Piece], jobs: int | None = 1) -> int:
    """Write into a new folder, and return the number of rules. More jobs need one piece a sentence."""

    def append(piece: Piece) -> int:
        # A gzip member for each piece, so that no file stays open; both decoders read on through members.
        with (folder / grammar_name(piece.sentence)).open("ab") as stream:
            if piece.text or not stream.tell():
                stream.write(igzip.compress(piece.text, compresslevel=1, mtime=0))
        return piece.text.count(b"\n")

    return sum(map_threads(append, pieces, jobs))
