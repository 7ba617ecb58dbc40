"""Time annotation, beside only decompressing and recompressing the same grammars with ISA-L.

    python scripts/bench_annotate.py INPUT.sgm MODEL [--sentences N] [--scaling]

INPUT.sgm names gzipped cdec grammars, and MODEL is a composition model. Rates are by CPU time on one core,
without start-up (imports, model, tagger). --scaling also runs the whole command, for its wall time on one
core and on two, and its memory on ten times the input: use an idle machine.
"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from decoding import write_segments
from harness import MTFEAT, Benchmark, Cost, benchmark_parser, print_scaling, ratio, scratch_folder
from isal import igzip
from threadpoolctl import threadpool_limits

from mtfeat.api import annotate
from mtfeat.config.segments import Segment, read_segments
from mtfeat.features import NoSeg, SegOn, SegScore

PEER = "ISA-L alone"


def recompress(segments: Sequence[Segment], folder: Path) -> None:
    for segment in segments:
        for grammar in segment.grammars:
            text = igzip.decompress(grammar.read_bytes())
            (folder / grammar.name).write_bytes(igzip.compress(text, compresslevel=1))


def compare_rates(segments: Sequence[Segment], model: Path, folder: Path, repeats: int) -> None:
    features = [SegScore(model), SegOn(model), NoSeg(model)]
    first = write_segments(folder / "first.sgm", segments[:1])
    annotate(first, folder / "first", features, jobs=1)  # so that start-up is not on the clock

    input = write_segments(folder / "input.sgm", segments)
    rule_counts: list[int] = []

    def annotate_all() -> None:
        output = folder / f"annotated-{len(rule_counts)}"
        rule_counts.append(annotate(input, output, features, jobs=1).rules)

    benchmark = Benchmark(repeats)
    benchmark.call(PEER, lambda: recompress(segments, folder))
    cost = benchmark.call("annotate, token score", annotate_all)
    benchmark.print(PEER)
    rate = ratio(rule_counts[0] / 1e6, cost.cpu)
    print(f"{rule_counts[0]:,} rules of {len(segments)} sentences, at {rate} million a CPU second")


def compare_scaling(segments: Sequence[Segment], model: Path, folder: Path, repeats: int) -> None:
    benchmark = Benchmark(repeats)

    def measure(label: str, chosen: Sequence[Segment], jobs: int) -> Cost:
        input = write_segments(folder / "scaled.sgm", chosen)
        return benchmark.program(
            label, [*MTFEAT, "annotate", input, "-o", "out", "--model", model, "-j", jobs]
        )

    start_up = measure("start-up: one sentence", segments[:1], 1)

    def without_start_up(label: str, copies: int, jobs: int) -> Cost:
        cost = measure(label, [*segments] * copies, jobs)
        return Cost(cost.cpu - start_up.cpu, cost.wall - start_up.wall, cost.megabytes)

    one_core = without_start_up("1 core", 1, 1)
    two_cores = without_start_up("2 cores", 1, 2)
    tenfold = without_start_up("1 core, ten times the input", 10, 1)
    tenfold_two_cores = without_start_up("2 cores, ten times the input", 10, 2)
    benchmark.print()
    print("Without start-up:")
    print_scaling(one_core, two_cores, tenfold)
    print("On ten times the input:")
    print_scaling(tenfold, tenfold_two_cores)


def main() -> None:
    parser = benchmark_parser(__doc__, "input", "model", repeats=3)
    parser.add_argument("--sentences", type=int, help="take only the first N")
    parser.add_argument("--scaling", action="store_true")
    arguments = parser.parse_args()
    segments = read_segments(arguments.input)[: arguments.sentences]
    with scratch_folder() as folder:
        with threadpool_limits(1):
            compare_rates(segments, arguments.model, folder, arguments.repeats)
        if arguments.scaling:
            compare_scaling(segments, arguments.model, folder, repeats=1)  # these runs take minutes


if __name__ == "__main__":
    main()
