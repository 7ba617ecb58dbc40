"""Time the built-in aligners beside eflomal and fast_align, where installed, and compare their alignments.

python scripts/bench_align.py DATA [--pairs 20000]
"""

from __future__ import annotations

from itertools import islice
from pathlib import Path

from harness import MTFEAT, Benchmark, Command, benchmark_parser, scratch_folder

from mtfeat.corpus.align import find_aligner
from mtfeat.errors import InputError
from mtfeat.textio import iter_lines, write_lines

PEERS = {"hmm": "eflomal", "builtin": "fast_align"}  # each has the model of the built-in aligner


def is_installed(aligner: str) -> bool:
    try:
        find_aligner(aligner)
    except InputError:
        return False
    return True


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
        aligners = filter(is_installed, [*PEERS, *PEERS.values()])
        for aligner in aligners:
            benchmark.program(aligner, [*align, "--aligner", aligner, "-o", folder / aligner])
            points[aligner] = alignment_points(folder / aligner)
    benchmark.print(PEERS["hmm"])
    for ours, peer in PEERS.items():
        if peer in points:
            shared = points[ours] & points[peer]
            f_measure = 2 * len(shared) / (len(points[ours]) + len(points[peer]))
            print(f"F-measure between {ours} and {peer}: {f_measure:.3f}")


if __name__ == "__main__":
    main()
