"""Time `mtfeat compare --scores --rank` as a whole process, on a table of random scores.

python scripts/bench_rank.py [--systems 25 50 100] [--sentences 1000] [--repeats 3]
"""

from __future__ import annotations

from pathlib import Path

import numpy as np
from harness import MTFEAT, Benchmark, Command, benchmark_parser, scratch_folder

from mtfeat.textio import write_lines


def write_table(path: Path, systems: int, sentences: int) -> None:
    """Write scores whose systems span one standard deviation, so that some pairs differ and others do not."""
    random = np.random.default_rng(0)
    ease = random.normal(0, 1, sentences)
    lines = ["system\tsegment\tscore"]
    for system in range(systems):
        scores = ease + random.normal(system / systems, 1, sentences)
        lines += [f"system{system}\t{segment}\t{score:.4f}" for segment, score in enumerate(scores)]
    write_lines(path, lines)


def main() -> None:
    parser = benchmark_parser(__doc__, repeats=3)
    parser.add_argument("--systems", type=int, nargs="+", default=[25, 50, 100])
    parser.add_argument("--sentences", type=int, default=1000)
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.repeats)
    with scratch_folder() as folder:
        table = folder / "scores.tsv"
        for systems in arguments.systems:
            write_table(table, systems, arguments.sentences)
            command: Command = [*MTFEAT, "compare", "--scores", "--rank", table]
            benchmark.program(f"{systems} systems, by block", command)
            benchmark.program(f"{systems} systems, by sentence", [*command, "--unit", "sentence"])
    benchmark.print()


if __name__ == "__main__":
    main()
