"""Word alignment, built in or by eflomal or fast_align, in both directions, joined by grow-diag-final-and."""

from __future__ import annotations

import contextlib
import importlib.util
import math
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from mtfeat import _corpus, progress
from mtfeat.errors import InputError, MtfeatError, unknown_name
from mtfeat.parallel import job_count, map_threads
from mtfeat.programs import Call, run_calls
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths, chunks, iter_parallel
from mtfeat.textio import StrPath, read_blocks, split_words, write_lines

Aligner: TypeAlias = Literal["auto", "builtin", "eflomal", "fast_align"]

MAX_WORDS = 1000  # eflomal takes no more than 1,023
ITERATIONS = 5
_PAIRS_AT_ONCE = 10_000
_CURES = {"eflomal": "pip install eflomal (GPL)", "fast_align": "put fast_align on PATH"}
# A process of its own keeps the GPL library apart, and lets us stop the program that it starts.
_EFLOMAL = """
import sys, eflomal
with open(sys.argv[1]) as source, open(sys.argv[2]) as target:
    eflomal.Aligner().align(source, target, links_filename_fwd=sys.argv[3], links_filename_rev=sys.argv[4])
"""


@dataclass(frozen=True)
class AlignmentSummary:
    aligner: str
    pairs: int
    skipped: int  # pairs with an empty or over-long side, which get an empty line


def find_aligner(aligner: str = "auto") -> str:
    """The aligner that will be used, or an error that says how to install it."""
    if aligner not in get_args(Aligner):
        raise InputError(unknown_name("aligner", aligner, get_args(Aligner)))
    find = importlib.util.find_spec if aligner == "eflomal" else shutil.which
    if aligner in _CURES and not find(aligner):
        raise InputError(f"{aligner} is not installed: {_CURES[aligner]}, or use the built-in aligner.")
    return "builtin" if aligner == "auto" else aligner


def align_words(
    source: StrPath, target: StrPath, output: StrPath, aligner: Aligner = "auto", *, jobs: int | None = None
) -> AlignmentSummary:
    """Write a line of source-target links for each pair of prepared lines."""
    name = find_aligner(aligner)
    check_paths([source, target], [output])
    usable: list[bool] = []

    def lines() -> Iterator[str]:
        pairs = _usable_pairs(source, target, usable)
        forward, reverse = _align(pairs, jobs) if name == "builtin" else _align_outside(name, pairs, jobs)
        starts = range(0, forward.sentences, _PAIRS_AT_ONCE)
        blocks = map_threads(
            lambda at: _corpus.symmetrise(forward, reverse, at, at + _PAIRS_AT_ONCE), starts, jobs
        )
        joined = (line for block in blocks for line in block.splitlines())
        yield from (next(joined) if used else "" for used in usable)

    write_lines(output, lines())  # opened first, so that a bad output fails at once
    return AlignmentSummary(name, len(usable), usable.count(False))


def _usable_pairs(source: StrPath, target: StrPath, usable: list[bool]) -> Iterator[list[list[str]]]:
    """The lowercased words of each pair that can be aligned. `usable` gets a value for every pair."""
    empty = FlawedLines("the line is empty, so its pair gets no links")
    long = FlawedLines(f"the line has over {MAX_WORDS} words, so its pair gets no links")
    for line, row in enumerate(iter_parallel([source, target]), 1):
        sides = [split_words(text.lower()) for text in row]
        usable.append(all(0 < len(words) <= MAX_WORDS for words in sides))
        if usable[-1]:
            yield sides
        elif not all(sides):
            empty.add(target if sides[0] else source, line)
        else:
            long.add(source if len(sides[0]) > MAX_WORDS else target, line)
    empty.warn()
    long.warn()
    if not any(usable):
        raise InputError("no pair has words on both sides. Give prepared text, a sentence a line.", source)


def _align(pairs: Iterable[list[list[str]]], jobs: int | None) -> list[_corpus.Links]:
    texts = _corpus.Text(), _corpus.Text()
    try:
        for chunk in chunks(pairs):
            for side, text in enumerate(texts):
                text.add("".join([" ".join(pair[side]) + "\n" for pair in chunk]).encode())
    except OverflowError:
        raise InputError("the corpus passes 2 billion words. Use less.") from None

    def direction(swapped: bool) -> _corpus.Links:
        model = _corpus.DiagonalModel(texts[swapped], texts[not swapped])
        for iteration in range(ITERATIONS):
            if iteration:
                model.maximise()
            list(map_threads(lambda part: model.expect(*part), model.parts(), jobs))
            advance(1)
        return model.links(swapped)

    with progress.task("Aligning", 2 * ITERATIONS) as advance:
        return [direction(False), direction(True)]


def _align_outside(name: str, pairs: Iterable[list[list[str]]], jobs: int | None) -> list[_corpus.Links]:
    folder = Path(tempfile.mkdtemp(prefix="mtfeat-align-"))
    try:
        count = _write_numbered(pairs, folder)
        with progress.task(f"Aligning with {name}"):
            paths = _run_aligner(name, folder, job_count(jobs))
        directions = [_corpus.Links(), _corpus.Links()]
        for links, path in zip(directions, paths, strict=True):
            if malformed := next(filter(None, (links.add(block) for _, block in read_blocks(path))), None):
                raise MtfeatError(f"{name} gave '{malformed[:40]}', which is not a link.")
            if links.sentences != count:
                raise MtfeatError(f"{name} gave {links.sentences} lines of links for {count} pairs.")
        return directions
    finally:
        if not any(folder.glob("*/failed")):
            shutil.rmtree(folder)


def _write_numbered(pairs: Iterable[list[list[str]]], folder: Path) -> int:
    """Write and count the pairs, with numbers for words, which no aligner can split differently from us."""
    numbers: dict[str, str] = defaultdict(lambda: str(len(numbers)))
    count = 0
    with contextlib.ExitStack() as stack:
        files = [stack.enter_context((folder / name).open("w")) for name in ("source", "target", "pairs")]
        for sides in pairs:
            texts = [" ".join([numbers[word] for word in words]) for words in sides]
            for file, text in zip(files, [*texts, " ||| ".join(texts)], strict=True):
                file.write(text + "\n")
            count += 1
    return count


def _run_aligner(name: str, folder: Path, jobs: int) -> list[Path]:
    """The files of the two directions' links."""
    directions = [folder / "forward", folder / "reverse"]
    if name == "eflomal":
        links = [folder / "forward" / "links", folder / "reverse" / "links"]
        files = [folder / "source", folder / "target", *links]
        commands: list[Any] = [[sys.executable, "-P", "-c", _EFLOMAL, *files]]
    else:
        links = [direction / "output" for direction in directions]
        command = ["fast_align", "-i", folder / "pairs", "-d", "-o", "-v"]
        commands = [command, [*command, "-r"]]
    for direction in directions:
        direction.mkdir()
    at_once = min(jobs, len(commands))
    env = {**os.environ, "OMP_NUM_THREADS": str(jobs // at_once), "TMPDIR": str(folder)}
    for calls in chunks((Call(*each, env=env) for each in zip(commands, directions, strict=False)), at_once):
        run_calls(calls, timeout=math.inf)
    return links
