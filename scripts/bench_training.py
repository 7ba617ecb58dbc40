"""Time the training of Context, ClassLM and JointLM on one core and on two, and compare the results.

    python scripts/bench_training.py CORPUS [--large FOLDER] [--features NAME ...]

CORPUS and FOLDER hold train.en, train.es and train.align. Each training runs in a process of its own, as an
experiment's step does, and includes saving what was learned. ClassLM's includes its n-gram models, and
reading the corpus into memory, which an experiment maps instead.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from harness import Benchmark, Command, absolute_path, benchmark_parser, print_scaling

from mtfeat.annotation.learned import learned_checksum, with_corpus
from mtfeat.annotation.registry import Registry
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.cache import temporary_cache
from mtfeat.features import TrainingCorpus

FEATURES = ("Context", "ClassLM", "JointLM")


def train(name: str, folder: Path, jobs: int) -> int:
    """Train a feature, and return a checksum of what it learned."""
    corpus = TrainingCorpus(folder / "train.en", folder / "train.es", folder / "train.align", jobs=jobs)
    with temporary_cache() as cache:
        spec = with_corpus(FeatureSpec.of(Registry().one_class(name)()), corpus, cache)
        assert spec.learned is not None
        return learned_checksum(spec.learned)


def training_command(name: str, folder: Path, jobs: int) -> Command:
    return [sys.executable, Path(__file__).absolute(), folder, "--features", name, "--train-with", jobs]


def main() -> None:
    parser = benchmark_parser(__doc__, "corpus")
    parser.add_argument(
        "--large", type=absolute_path, help="a corpus of ten times the size, timed on two cores"
    )
    parser.add_argument("--features", nargs="+", choices=FEATURES, default=FEATURES)
    parser.add_argument("--train-with", type=int, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.train_with:
        print(train(arguments.features[0], arguments.corpus, arguments.train_with))
        return

    for name in arguments.features:
        benchmark = Benchmark(arguments.repeats)
        one_core = benchmark.program(f"{name}, one core", training_command(name, arguments.corpus, 1))
        two_cores = benchmark.program(f"{name}, two cores", training_command(name, arguments.corpus, 2))
        large = None
        if arguments.large:
            large = benchmark.program(f"{name}, large", training_command(name, arguments.large, 2))
        benchmark.print()
        print_scaling(one_core, two_cores, large)
        if one_core.output != two_cores.output:
            sys.exit(f"{name} learned something else on two cores.")


if __name__ == "__main__":
    main()
