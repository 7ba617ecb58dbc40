"""Time the built-in aligner beside fast_align, if that is on PATH, and compare their alignments.

python scripts/bench_align.py DATA [--pairs 20000]
"""

from __future__ import annotations

import shutil
from itertools import islice
from pathlib import Path

from harness import MTFEAT, Benchmark, Command, benchmark_parser, scratch_folder

from mtfeat.textio import iter_lines, write_lines

PEER = "fast_align"


def alignment_points(path: Path) -> set[tuple[int, str]]:
    """Return each alignment point with the number of its sentence."""
    points: set[tuple[int, str]] = set()
    for number, line in enumerate(iter_lines(path)):
        points.update((number, point) for point in line.split())
    return points


def main() -> None:
    parser = benchmark_parser(__doc__, "data")
    parser.add_argument("--pairs", type=int, default=20_000)
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.repeats)
    points = {}
    with scratch_folder() as folder:
        for language in ("en", "es"):
            sentences = iter_lines(arguments.data / f"en-es/train.{language}.xz")
            write_lines(folder / language, islice(sentences, arguments.pairs))
        align: Command = [*MTFEAT, "align", "--source", folder / "en", "--target", folder / "es", "-j", "1"]
        aligners = ["builtin", PEER] if shutil.which(PEER) else ["builtin"]
        for aligner in aligners:
            benchmark.program(aligner, [*align, "--aligner", aligner, "-o", folder / aligner])
            points[aligner] = alignment_points(folder / aligner)
    benchmark.print(PEER)
    if PEER in points:
        shared = points["builtin"] & points[PEER]
        f_measure = 2 * len(shared) / (len(points["builtin"]) + len(points[PEER]))
        print(f"F-measure between the two: {f_measure:.3f}")


if __name__ == "__main__":
    main()
