"""Time the search with each feature set of a finished experiment, beside the first that is named.

    python scripts/bench_sets.py RUN_FOLDER SET SET...

Each set translates the first shard of the dev set under its first run's weights. Times are CPU seconds on one
core. They leave out loading the models, extracting the rules and computing their columns.
"""

from __future__ import annotations

import argparse
from pathlib import Path

from harness import Benchmark

from mtfeat.experiment.settings import DEV
from mtfeat.experiment.tuned_runs import open_tuned_runs
from mtfeat.system.rules import sparse_names


def time_set(benchmark: Benchmark, folder: Path, feature_set: str) -> None:
    with open_tuned_runs(folder, None, feature_set, 1, 1) as (plan, (run,)):
        rules = plan.rules(feature_set, DEV)[0]
        segments = rules.segments
        sparse = sparse_names([rules])
        system = plan.tuned_system(run, DEV)
        list(system.decode(segments[:1], sparse=sparse))  # loads the models
        benchmark.call(feature_set, lambda: list(system.decode(segments, sparse=sparse)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="+")
    arguments = parser.parse_args()
    benchmark = Benchmark()  # a repeat would find the rules ranked already
    for feature_set in arguments.sets:
        time_set(benchmark, arguments.folder, feature_set)
    benchmark.print(arguments.sets[0])


if __name__ == "__main__":
    main()
