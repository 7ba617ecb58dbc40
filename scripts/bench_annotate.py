"""Annotation speed, beside only decompressing and recompressing the same grammars with ISA-L.

    python scripts/bench_annotate.py INPUT.sgm MODEL [--sentences N] [--scaling]

Rates are by CPU time on one core, start-up (imports, model, tagger) aside. --scaling also runs the whole
command, for its wall time on one core and on two and its memory on ten times the input: use an idle machine.
"""

from __future__ import annotations

import argparse
import shutil
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from isal import igzip
from threadpoolctl import threadpool_limits
from timing import HEADING, MTFEAT, Cost, measure

from mtfeat.config.segments import Segment, format_segment, read_segments
from mtfeat.features import NoSeg, SegOn, SegScore
from mtfeat.system.annotate import annotate
from mtfeat.textio import write_lines


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def recompress(segments: Sequence[Segment], folder: Path) -> None:
    for segment in segments:
        for grammar in segment.grammars:
            text = igzip.decompress(grammar.read_bytes())
            (folder / grammar.name).write_bytes(igzip.compress(text, compresslevel=1))


def write_input(segments: Sequence[Segment], path: Path) -> Path:
    write_lines(path, (format_segment(replace(s, id=index)) for index, s in enumerate(segments)))
    return path


def compare_rates(segments: Sequence[Segment], model: Path, folder: Path, repeats: int) -> None:
    features = [SegScore(model), SegOn(model), NoSeg(model)]
    input = write_input(segments, folder / "input.sgm")
    annotate(write_input(segments[:1], folder / "first.sgm"), folder / "out", features, jobs=1)
    counts, ours, peer = [], [], []
    for run in range(repeats):
        output = folder / f"out{run}"
        peer.append(cpu_seconds(lambda: recompress(segments, folder)))
        ours.append(cpu_seconds(lambda: counts.append(annotate(input, output, features, jobs=1).rules)))  # noqa: B023
    print(f"{counts[0]:,} rules in {len(segments)} sentences; the best of {repeats} runs")
    for name, seconds in (("ISA-L alone", min(peer)), ("annotate, token score", min(ours))):
        rate, ratio = counts[0] / seconds / 1e6, seconds / min(peer)
        print(f"{name:24}{seconds:7.2f} s CPU {rate:6.2f}M rules/s {ratio:5.2f} times ISA-L's time")


def compare_scaling(segments: Sequence[Segment], model: Path, folder: Path) -> None:
    def run(label: str, copies: int, jobs: int) -> Cost:
        input = write_input([*segments] * copies or segments[:1], folder / "scaled.sgm")
        command = ["annotate", str(input), "-o", "scaled", "--model", str(model.absolute()), "-j", str(jobs)]
        cost = measure(label, [*MTFEAT, *command], folder)
        shutil.rmtree(folder / "scaled")
        return cost

    print(f"\n{HEADING}")
    start, one, two = run("start-up: one sentence", 0, 1), run("1 core", 1, 1), run("2 cores", 1, 2)
    tenfold, both = run("1 core, ten times the input", 10, 1), run("2 cores, ten times the input", 10, 2)
    print("\nStart-up aside:")
    for name, alone, shared in (("", one, two), (", on ten times the input", tenfold, both)):
        ratio = (alone.wall - start.wall) / (shared.wall - start.wall)
        print(f"Two cores against one, in wall time{name}: {ratio:.2f} times")
    print(f"Ten times the input: {(tenfold.cpu - start.cpu) / (one.cpu - start.cpu):.1f} times the CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("input", type=Path, help="<seg> lines that name gzipped cdec grammars")
    parser.add_argument("model", type=Path, help="a composition model")
    parser.add_argument("--sentences", type=int, help="take only the first N")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--scaling", action="store_true")
    arguments = parser.parse_args()
    segments = read_segments(arguments.input)[: arguments.sentences]
    with tempfile.TemporaryDirectory() as folder:
        with threadpool_limits(1):
            compare_rates(segments, arguments.model, Path(folder), arguments.repeats)
        if arguments.scaling:
            compare_scaling(segments, arguments.model, Path(folder))


if __name__ == "__main__":
    main()
