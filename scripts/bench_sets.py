"""Time the search with each feature set of a finished experiment, beside the first that is named.

    python scripts/bench_sets.py RUN_FOLDER SET SET... [--repeats 5]

Each set translates the first shard of the dev set under its first run's weights. Times are CPU seconds on one
core. They leave out loading the models, extracting the rules and computing their columns.
"""

from __future__ import annotations

from pathlib import Path

from harness import Benchmark, Cost, benchmark_parser, median_cost, time_call

from mtfeat.experiment.settings import DEV
from mtfeat.experiment.tuned_runs import open_tuned_runs
from mtfeat.system.rules import sparse_names


def time_set(folder: Path, feature_set: str) -> Cost:
    """Open the run afresh, since a second decode would find its rules estimated already."""
    with open_tuned_runs(folder, None, feature_set, 1, 1) as (plan, (run,)):
        rules = plan.rules(feature_set, DEV)[0]
        segments = rules.segments
        sparse = sparse_names([rules])
        system = plan.tuned_system(run, DEV)
        list(system.decode(segments[:1], sparse=sparse))  # loads the models
        return time_call(lambda: list(system.decode(segments, sparse=sparse)))


def main() -> None:
    parser = benchmark_parser(__doc__, "folder", repeats=5)
    parser.add_argument("sets", nargs="+")
    arguments = parser.parse_args()
    costs: dict[str, list[Cost]] = {name: [] for name in arguments.sets}
    for _ in range(arguments.repeats):  # the sets take turns, so that a busy moment affects them alike
        for name in arguments.sets:
            costs[name].append(time_set(arguments.folder, name))
    benchmark = Benchmark(arguments.repeats)
    benchmark.costs = {name: median_cost(own) for name, own in costs.items()}
    benchmark.print(arguments.sets[0])


if __name__ == "__main__":
    main()
