"""Annotation speed, beside only decompressing and recompressing the same grammars with ISA-L.

    python scripts/bench_annotate.py INPUT.sgm MODEL [--sentences N] [--scaling]

Rates are by CPU time on one core, start-up (imports, model, tagger) aside. --scaling also runs the whole
command, for its wall time on one core and on two and its memory on ten times the input: use an idle machine.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from isal import igzip
from threadpoolctl import threadpool_limits

from mtfeat.annotate import annotate
from mtfeat.features import NoSeg, SegOn, SegScore
from mtfeat.rules.segments import Segment, format_segment, read_segments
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


def run_command(input: Path, model: Path, output: Path, jobs: int) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds, and the peak memory in MB of the largest process."""
    command = [sys.executable, "-m", "mtfeat", "-q", "annotate", input, "-o", output, "--model", model]
    start = time.perf_counter()
    process = subprocess.Popen([*map(str, command), "--jobs", str(jobs)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("mtfeat annotate failed")
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def compare_scaling(segments: Sequence[Segment], model: Path, folder: Path) -> None:
    walls: dict[str, float] = {}
    for name, copies, jobs in (
        ("start-up", 0, 1),
        ("input", 1, 1),
        ("10 x", 10, 1),
        ("10 x, two cores", 10, 2),
    ):
        input = write_input([*segments] * copies or segments[:1], folder / "scaled.sgm")
        walls[name], cpu, memory = run_command(input, model, folder / f"scaled{len(walls)}", jobs)
        print(f"{name:24}{walls[name]:7.2f} s wall {cpu:6.2f} s CPU {memory:5.0f} MB")
    net = {name: wall - walls["start-up"] for name, wall in walls.items()}
    print(f"start-up aside, ten times the input takes {net['10 x'] / net['input']:.1f} times as long,")
    print(f"and two cores are {net['10 x'] / net['10 x, two cores']:.2f} times as fast as one")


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
