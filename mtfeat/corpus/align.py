"""Word alignment by eflomal or fast_align, in both directions, joined by grow-diag-final-and."""

from __future__ import annotations

import contextlib
import importlib.util
import itertools
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias

from mtfeat import progress
from mtfeat.corpus.links import format_links, grow_diag_final_and, parse_links
from mtfeat.errors import InputError, MtfeatError, unknown_name
from mtfeat.parallel import job_count, map_processes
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
            (_run_eflomal if name == "eflomal" else _run_fast_align)(folder, job_count(jobs))
        directions = [folder / "forward", folder / "reverse"]
        for path in directions:
            if (count := count_lines(path)) != sum(usable):
                raise MtfeatError(f"{name} gave {count} lines of links for {sum(usable)} pairs.")
        joined = itertools.chain.from_iterable(map_processes(_join, chunks(iter_parallel(directions)), jobs))
        yield from (next(joined) if used else "" for used in usable)

    with tempfile.TemporaryDirectory(prefix="mtfeat-align-") as folder:
        write_lines(output, lines(Path(folder)))  # opened first, so that a bad output fails at once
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


def _run_eflomal(folder: Path, jobs: int) -> None:
    files = [str(folder / name) for name in ("source", "target", "forward", "reverse")]
    _run("eflomal", [([sys.executable, "-P", "-c", _EFLOMAL, *files], folder / "out")], jobs)


def _run_fast_align(folder: Path, jobs: int) -> None:
    command = ["fast_align", "-i", str(folder / "pairs"), "-d", "-o", "-v"]
    runs = [(command, folder / "forward"), ([*command, "-r"], folder / "reverse")]
    for together in chunks(runs, min(jobs, 2)):
        _run("fast_align", together, jobs // len(together))


def _run(name: str, runs: Sequence[tuple[list[str], Path]], threads: int) -> None:
    """Run the commands at once, each writing to its file."""
    started = []
    try:
        for command, output in runs:
            environment = {**os.environ, "OMP_NUM_THREADS": str(threads), "TMPDIR": str(output.parent)}
            with output.open("wb") as stdout, output.with_suffix(".log").open("wb") as stderr:
                process = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=stdout,
                    stderr=stderr,
                    env=environment,
                    process_group=0,
                )
            started.append((process, output.with_suffix(".log")))
        for process, log in started:
            if process.wait():
                tail = "\n".join(log.read_text(errors="replace").splitlines()[-5:])
                raise MtfeatError(f"{name} failed with status {process.returncode}. Its log ends:\n{tail}")
    finally:
        for process, _ in started:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
