"""Time aligning, indexing and extraction on one core and on two, and on a larger corpus.

    python scripts/bench_corpus.py CORPUS INPUT [--large CORPUS] [--stages align index grammars phrases]

Each corpus is a folder with plain train.en, train.es and train.align. INPUT has the sentences to extract
for. Extraction uses a saved index. The two-core figures compare wall times, so run it on an idle machine.
"""

from __future__ import annotations

from pathlib import Path

from harness import (
    MTFEAT,
    Benchmark,
    Command,
    absolute_path,
    benchmark_parser,
    print_table,
    ratio,
    run_program,
    scratch_folder,
)

from mtfeat.textio import read_lines, write_lines

STAGES = ("align", "index", "grammars", "phrases")


def stage_commands(corpus: Path, input: Path, folder: Path) -> dict[str, Command]:
    """Return each stage's command, and that of a start with a saved index, which is kept in `folder`."""
    texts: Command = ["--source", corpus / "train.en", "--target", corpus / "train.es"]
    extract: Command = [*MTFEAT, "extract", *texts, "--alignment", corpus / "train.align", "-o", "rules"]
    write_lines(folder / "unknown", ["unheard-of"])
    saved: Command = ["--index", folder / "index"]
    return {
        "align": [*MTFEAT, "align", *texts, "-o", "links"],
        "index": [*extract, "-i", folder / "unknown", "--index", "index"],
        "start": [*extract, "-i", folder / "unknown", *saved],
        "grammars": [*extract, "-i", input, *saved],
        "phrases": [*extract, "-i", input, *saved, "--phrase-table"],
    }


def main() -> None:
    parser = benchmark_parser(__doc__, "corpus", "input")
    parser.add_argument("--large", type=absolute_path, help="a larger corpus, which is timed on two cores")
    parser.add_argument("--stages", nargs="+", choices=STAGES, default=STAGES)
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.repeats)
    trials = [(arguments.corpus, {"1 core": 1, "2 cores": 2})]
    if arguments.large:
        trials.append((arguments.large, {"large, 2 cores": 2}))
    for corpus, jobs_by_label in trials:
        with scratch_folder() as folder:
            commands = stage_commands(corpus, arguments.input, folder)
            if {"grammars", "phrases"} & set(arguments.stages):
                run_program(commands["start"])  # saves the index
                run_program(commands["start"])  # checks it once
            for stage in arguments.stages:
                for label, jobs in jobs_by_label.items():
                    benchmark.program(f"{stage}, {label}", [*commands[stage], "--jobs", jobs])
    print(f"{len(read_lines(arguments.input))} input sentences")
    benchmark.print()
    rows = []
    for stage in arguments.stages:
        one_core = benchmark.costs[f"{stage}, 1 core"]
        two_cores = benchmark.costs[f"{stage}, 2 cores"]
        large = benchmark.costs.get(f"{stage}, large, 2 cores")
        growth = ratio(large.wall, two_cores.wall) if large else "NA"
        rows.append([stage, ratio(one_core.wall, two_cores.wall), growth])
    print_table(["stage", "speed on 2 cores / on 1", "wall time, large / small"], rows)


if __name__ == "__main__":
    main()
