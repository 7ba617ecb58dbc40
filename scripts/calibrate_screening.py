"""Count how often `mtfeat try` calls a random feature promising.

    python scripts/calibrate_screening.py EXPERIMENT.toml RUN [--features 200]

A random value belongs to a rule, a source side or a target side, and is the same in every sentence, as a real
feature's would be. Half of the features are sparse: indicators, dealt out at random among 10 to 10,000 names.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator, Mapping

import numpy as np
from scipy import sparse

from mtfeat.annotation.spec import FeatureSpec
from mtfeat.experiment.runner import check_experiment, working_on
from mtfeat.experiment.trying import BaselineLists
from mtfeat.features import Feature, Rule, Sentence
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.tuning.screening import Proposal


class Identity(Feature):
    """An indicator for each rule and each side, so that a random feature is a product of matrices."""

    open_ended = True

    def rule_values(self, rule: Rule, sentence: Sentence | None) -> Mapping[str, float]:
        source = "_".join(rule.source.tokens)
        target = "_".join(rule.target.tokens)
        return {f"R{source}/{target}": 1, f"S{source}": 1, f"T{target}": 1}


def random_values(indicators: int, is_sparse: bool, random: np.random.Generator) -> sparse.csr_array:
    """Draw a random feature: a row for each indicator, and a column for each of its names."""
    has_value = np.flatnonzero(random.random(indicators) < random.choice([0.1, 0.5, 1]))
    if is_sparse:
        names = random.choice([10, 100, 1000, 10_000])
        coordinates = has_value, random.integers(names, size=len(has_value))
        return sparse.csr_array((np.ones(len(has_value)), coordinates), (indicators, names))
    values = random.choice([random.normal, random.uniform])(size=len(has_value))  # type: ignore[arg-type]
    return sparse.csr_array((values, (has_value, 0 * has_value)), (indicators, 1))


def proposals(lists: BaselineLists, count: int, seed: int) -> Iterator[Proposal]:
    identities, _ = lists.score(FeatureSpec.of(Identity()))
    kinds = []
    for letter in "RST":
        kinds.append(identities.only(name for name in identities.names if name[0] == letter))
    for number in range(count):
        kind = kinds[number % len(kinds)]
        is_sparse = number % 2 == 1
        values = kind.values @ random_values(
            len(kind.names), is_sparse, np.random.default_rng([seed, number])
        )
        matrix = FeatureMatrix(kind.sizes, [f"Random{name}" for name in range(values.shape[1])], values)
        yield Proposal("sparse" if is_sparse else "dense", matrix, "the baseline", lists.system_features)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("experiment")
    parser.add_argument("run")
    parser.add_argument("--features", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    plan = check_experiment(arguments.experiment, arguments.run, jobs=1)
    with working_on(plan):
        lists = BaselineLists(plan, next(iter(plan.experiment.sets)))
        trials = lists.screen(proposals(lists, arguments.features, arguments.seed)).features
    print("| features | number | promising | on dev alone | mean gain | largest gain | median half-width |")
    print("|---" + "|--:" * 6 + "|")
    for kind in ("dense", "sparse"):
        own = [trial for trial in trials if trial.name == kind]
        gains = [trial.gain for trial in own]
        widths = [np.ptp(trial.interval) / 2 for trial in own]
        counts = len(own), sum(trial.promising for trial in own), sum(trial.dev.promising for trial in own)
        cells = [
            kind,
            *map(str, counts),
            f"{np.mean(gains):+.3f}",
            f"{max(gains):+.3f}",
            f"{np.median(widths):.3f}",
        ]
        print(f"| {' | '.join(cells)} |")
    print(f"\n{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
