"""Word alignment, built in or by eflomal or fast_align, in both directions, joined by grow-diag-final-and.

The result is that of fast_align's `atools`. The built-in aligners' depends only on the text, not on `jobs`.
"""

from __future__ import annotations

import importlib.util
import math
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Literal, TypeAlias, get_args

from mtfeat import _corpus, progress
from mtfeat.corpus.alignment_models import Directions, align_by_diagonal, align_by_hmm
from mtfeat.corpus.memory_needs import ALIGNING
from mtfeat.corpus.preparation_checks import segmented_pairs
from mtfeat.errors import InputError, MtfeatError, unknown_name
from mtfeat.parallel import job_count, map_threads
from mtfeat.programs import Call, run_calls
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths, chunks
from mtfeat.textio import StrPath, read_blocks, split_words, write_lines

Aligner: TypeAlias = Literal["auto", "hmm", "builtin", "eflomal", "fast_align"]
_Pair: TypeAlias = tuple[str, str]  # a source and a target sentence

MAX_WORDS = 1000  # eflomal takes no more than 1,023
DEFAULT_ALIGNER: Aligner = "hmm"
_MODELS = {"hmm": align_by_hmm, "builtin": align_by_diagonal}  # both are built in
_PAIRS_PER_TASK = 10_000
_INSTALL_HINTS = {"eflomal": "pip install eflomal (GPL)", "fast_align": "put fast_align on PATH"}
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
    """Name the aligner that will be used, or raise an error that says how to install it."""
    if aligner not in get_args(Aligner):
        raise InputError(unknown_name("aligner", aligner, get_args(Aligner)))
    find = importlib.util.find_spec if aligner == "eflomal" else shutil.which
    if aligner in _INSTALL_HINTS and not find(aligner):
        raise InputError(
            f"{aligner} is not installed: {_INSTALL_HINTS[aligner]}, or use the default aligner."
        )
    return DEFAULT_ALIGNER if aligner == "auto" else aligner


def align_words(
    source: StrPath, target: StrPath, output: StrPath, aligner: Aligner = "auto", *, jobs: int | None = None
) -> AlignmentSummary:
    """Write a line of source-target alignment points for each pair of prepared lines."""
    name = find_aligner(aligner)
    check_paths([source, target], [output])
    is_usable: list[bool] = []

    def lines() -> Iterator[str]:
        pairs = _usable_pairs(source, target, is_usable)
        if name in _MODELS:
            forward, reverse = _MODELS[name](*_encode(pairs), jobs)
        else:
            forward, reverse = _align_external(name, pairs, jobs)
        symmetrised = _symmetrise(forward, reverse, jobs)
        for usable in is_usable:
            yield next(symmetrised) if usable else ""

    write_lines(output, lines())  # the output is opened first, so that a bad path fails at once
    return AlignmentSummary(name, len(is_usable), is_usable.count(False))


def _usable_pairs(source: StrPath, target: StrPath, is_usable: list[bool]) -> Iterator[_Pair]:
    """Yield each pair that can be aligned, lowercased. For every pair, `is_usable` is told whether it can."""
    empty_lines = FlawedLines("the line is empty, so its pair is left unaligned")
    long_lines = FlawedLines(f"the line has over {MAX_WORDS} words, so its pair is left unaligned")
    for line, (source_line, target_line) in enumerate(segmented_pairs(source, target), 1):
        usable = False
        if not source_line.strip(" \t"):
            empty_lines.add(source, line)
        elif not target_line.strip(" \t"):
            empty_lines.add(target, line)
        elif _is_too_long(source_line):
            long_lines.add(source, line)
        elif _is_too_long(target_line):
            long_lines.add(target, line)
        else:
            usable = True
            yield source_line.lower(), target_line.lower()
        is_usable.append(usable)
    empty_lines.warn()
    long_lines.warn()
    if not any(is_usable):
        raise InputError("no pair has words on both sides. Give prepared text, a sentence a line.", source)


def _is_too_long(line: str) -> bool:
    """Count the words only of a long line, since splitting all would take a tenth of the aligner's time."""
    return len(line) > 2 * MAX_WORDS and len(split_words(line)) > MAX_WORDS


def _symmetrise(forward: _corpus.Alignment, reverse: _corpus.Alignment, jobs: int | None) -> Iterator[str]:
    """Yield each pair's line of the grow-diag-final-and alignment."""

    def block_at(start: int) -> str:
        return _corpus.symmetrise(forward, reverse, start, start + _PAIRS_PER_TASK)

    for block in map_threads(block_at, range(0, forward.sentences, _PAIRS_PER_TASK), jobs):
        yield from block.splitlines()


def _encode(pairs: Iterable[_Pair]) -> tuple[_corpus.Text, _corpus.Text]:
    source = _corpus.Text()
    target = _corpus.Text()
    words = 0
    try:
        for chunk in chunks(pairs):
            words += sum(line.count(" ") + 1 for line in chain.from_iterable(chunk))
            source.add("".join([line + "\n" for line, _ in chunk]).encode())
            target.add("".join([line + "\n" for _, line in chunk]).encode())
    except OverflowError:
        raise InputError("the corpus passes 2 billion words. Use less.") from None
    ALIGNING.require(source.sentences, words)
    return source, target


def _align_external(name: str, pairs: Iterable[_Pair], jobs: int | None) -> Directions:
    """Align in both directions with another program."""
    folder = Path(tempfile.mkdtemp(prefix="mtfeat-align-"))
    try:
        pair_count = _write_numbered(pairs, folder)
        with progress.task(f"Aligning with {name}"):
            paths = _run_aligner(name, folder, job_count(jobs))
        forward, reverse = (_read_aligner_output(name, path, pair_count) for path in paths)
        return forward, reverse
    finally:
        if not any(folder.glob("*/failed")):  # the error of a failed call points to its files
            shutil.rmtree(folder)


def _write_numbered(pairs: Iterable[_Pair], folder: Path) -> int:
    """Write and count the pairs, with numbers for words, which no aligner can split differently from us."""
    numbers: dict[str, str] = defaultdict(lambda: str(len(numbers)))
    count = 0
    with (
        (folder / "source").open("w") as source_file,
        (folder / "target").open("w") as target_file,
        (folder / "pairs").open("w") as pairs_file,
    ):
        for source_line, target_line in pairs:
            source = " ".join([numbers[word] for word in split_words(source_line)])
            target = " ".join([numbers[word] for word in split_words(target_line)])
            source_file.write(f"{source}\n")
            target_file.write(f"{target}\n")
            pairs_file.write(f"{source} ||| {target}\n")
            count += 1
    return count


def _run_aligner(name: str, folder: Path, jobs: int) -> list[Path]:
    """Run the program on the files of `_write_numbered`. Return the files of its two directions."""
    directions = [folder / "forward", folder / "reverse"]
    for direction in directions:
        direction.mkdir()
    commands: list[Sequence[str | Path]]
    if name == "eflomal":  # one run gives both directions
        outputs = [direction / "alignment" for direction in directions]
        commands = [[sys.executable, "-P", "-c", _EFLOMAL, folder / "source", folder / "target", *outputs]]
    else:
        outputs = [direction / "output" for direction in directions]
        command: list[str | Path] = ["fast_align", "-i", folder / "pairs", "-d", "-o", "-v"]
        commands = [command, [*command, "-r"]]
    processes = min(jobs, len(commands))
    environment = {**os.environ, "OMP_NUM_THREADS": str(jobs // processes), "TMPDIR": str(folder)}
    calls = [
        Call(each, direction, env=environment) for each, direction in zip(commands, directions, strict=False)
    ]
    for concurrent_calls in chunks(calls, processes):
        run_calls(concurrent_calls, timeout=math.inf)
    return outputs


def _read_aligner_output(name: str, path: Path, pair_count: int) -> _corpus.Alignment:
    alignment = _corpus.Alignment()
    for _, block in read_blocks(path):
        malformed = alignment.add(block)
        if malformed:
            raise MtfeatError(f"{name} gave '{malformed[:40]}', which is not an alignment point.")
    if alignment.sentences != pair_count:
        raise MtfeatError(f"{name} gave {alignment.sentences} lines of alignment for {pair_count} pairs.")
    return alignment
