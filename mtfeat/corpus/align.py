"""Word alignment by eflomal or fast_align, in both directions, joined by grow-diag-final-and."""

from __future__ import annotations

import contextlib
import importlib.util
import itertools
import math
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeAlias

from mtfeat import progress
from mtfeat.corpus.links import format_links, grow_diag_final_and, parse_links
from mtfeat.errors import InputError, MtfeatError, unknown_name
from mtfeat.parallel import job_count, map_processes
from mtfeat.programs import Call, run_calls
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths, chunks, iter_parallel
from mtfeat.textio import StrPath, count_lines, split_words, write_lines

Aligner: TypeAlias = Literal["auto", "eflomal", "fast_align"]

MAX_WORDS = 1000  # eflomal takes no more than 1,023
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
    """The aligner that will be used, or an error that says how to install one."""
    present = {"eflomal": importlib.util.find_spec("eflomal"), "fast_align": shutil.which("fast_align")}
    if aligner not in ("auto", *present):
        raise InputError(unknown_name("aligner", aligner, ["auto", *present]))
    wanted = list(present) if aligner == "auto" else [aligner]
    for name in wanted:
        if present[name]:
            return name
    missing = "no word aligner is" if aligner == "auto" else f"{aligner} is not"
    raise InputError(f"{missing} installed: {', or '.join(_CURES[name] for name in wanted)}.")


def align_words(
    source: StrPath, target: StrPath, output: StrPath, aligner: Aligner = "auto", *, jobs: int | None = None
) -> AlignmentSummary:
    """Write a line of source-target links for each pair of prepared lines."""
    name = find_aligner(aligner)
    check_paths([source, target], [output])
    usable: list[bool] = []

    def lines(folder: Path) -> Iterator[str]:
        usable.extend(_write_numbered(source, target, folder))
        with progress.task(f"Aligning with {name}"):
            directions = _run_aligner(name, folder, job_count(jobs))
        for path in directions:
            if (count := count_lines(path)) != sum(usable):
                raise MtfeatError(f"{name} gave {count} lines of links for {sum(usable)} pairs.")
        joined = itertools.chain.from_iterable(map_processes(_join, chunks(iter_parallel(directions)), jobs))
        yield from (next(joined) if used else "" for used in usable)

    folder = Path(tempfile.mkdtemp(prefix="mtfeat-align-"))
    try:
        write_lines(output, lines(folder))  # opened first, so that a bad output fails at once
    finally:
        if not any(folder.glob("*/failed")):
            shutil.rmtree(folder)
    return AlignmentSummary(name, len(usable), usable.count(False))


def _write_numbered(source: StrPath, target: StrPath, folder: Path) -> list[bool]:
    """Write the usable pairs with numbers for words, which no aligner can split differently from us."""
    numbers: dict[str, str] = defaultdict(lambda: str(len(numbers)))
    empty = FlawedLines("the line is empty, so its pair gets no links")
    long = FlawedLines(f"the line has over {MAX_WORDS} words, so its pair gets no links")
    usable = []
    with contextlib.ExitStack() as stack:
        files = [stack.enter_context((folder / name).open("w")) for name in ("source", "target", "pairs")]
        for line, row in enumerate(iter_parallel([source, target]), 1):
            sides = [split_words(text.lower()) for text in row]
            usable.append(all(0 < len(words) <= MAX_WORDS for words in sides))
            if usable[-1]:
                texts = [" ".join([numbers[word] for word in words]) for words in sides]
                for file, text in zip(files, [*texts, " ||| ".join(texts)], strict=True):
                    file.write(text + "\n")
            elif not all(sides):
                empty.add(target if sides[0] else source, line)
            else:
                long.add(source if len(sides[0]) > MAX_WORDS else target, line)
    empty.warn()
    long.warn()
    if not any(usable):
        raise InputError("no pair has words on both sides. Give prepared text, a sentence a line.", source)
    return usable


def _join(rows: list[tuple[str, ...]]) -> list[str]:
    return [
        format_links(grow_diag_final_and(*(parse_links(text, "the aligner's output", 1) for text in row)))
        for row in rows
    ]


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
