"""Measure how often the test by document raises a false alarm, and how often "equivalent" is false.

    python scripts/calibrate_documents.py DATA [--comparisons 1200]

DATA holds WMT11's submissions and the documents of newstest2011. docs/benchmarks.md describes the simulation.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from mtfeat.metrics.base import Array
from mtfeat.metrics.bleu import Bleu, bleu
from mtfeat.significance.verdict import Difference, Runs, judge
from mtfeat.textio import read_lines

ALPHA, MARGIN, TRIALS = 0.05, 0.2, 499
MOST_ALARMS, MOST_EQUIVALENT = 0.065, 0.05
CLOSE = [("udein", "udein-contrastive"), ("udein", "online-A"), ("udein", "uppsala")]
APART = [("udein", "online-B"), ("uow", "udein"), ("upm", "uppsala")]
NOISE, NOISE_SHARE = "udein-contrastive", 0.02  # a simulated run takes this share of its lines from elsewhere


class Simulator:
    def __init__(self, data: Path, seed: int) -> None:
        names = sorted({name for pair in CLOSE + APART for name in pair})
        outputs = [read_lines(data / "outputs" / "wmt11" / f"{name}.es.gz") for name in names]
        counts = Bleu("13a").count_texts(outputs, [read_lines(data / "en-es" / "newstest2011.raw.es")])
        self.counts = dict(zip(names, counts, strict=True))
        documents = [line.split("\t")[0] for line in read_lines(data / "en-es" / "newstest2011.docs.tsv")]
        self.documents = np.unique(documents, return_inverse=True)[1]
        self.members = [np.flatnonzero(self.documents == n) for n in range(self.documents.max() + 1)]
        self.random = np.random.default_rng(seed)

    def _runs(self, counts: Array, noise: Array, runs: int) -> Array:
        taken = self.random.random((runs, len(counts), 1)) < NOISE_SHARE * (runs > 1)
        return np.where(taken, noise, counts)

    def _judge(self, sides: list[Array], units: NDArray[np.intp] | None) -> Difference:
        before, after = (Runs.of(side, units=units) for side in sides)
        return judge(before, after, bleu, alpha=ALPHA, trials=TRIALS, seed=int(self.random.integers(1 << 32)))

    def false_alarms(self, pair: tuple[str, str], runs: int, comparisons: int) -> Array:
        """By sentence and by document, when each document's two outputs change sides on a coin's toss."""
        first, second = (self.counts[name] for name in pair)
        alarms = []
        for _ in range(comparisons):
            swapped = (self.random.random(len(self.members)) < 0.5)[self.documents, None]
            sides = [np.where(swapped, second, first), np.where(swapped, first, second)]
            sides = [self._runs(side, self.counts[NOISE], runs) for side in sides]
            found = (self._judge(sides, units).p for units in (None, self.documents))
            alarms.append([p is not None and p <= ALPHA for p in found])
        return np.mean(alarms, axis=0)

    def _ahead_by_the_margin(self, pair: tuple[str, str], runs: int) -> tuple[Array, float]:
        """The first system with just enough of the second's lines, and its exact expected gain."""
        first, second = (self.counts[name] for name in pair)
        share = NOISE_SHARE * (runs > 1)
        order = self.random.permutation(len(first))
        expected = (1 - share) * first.sum(axis=0) + share * self.counts[NOISE].sum(axis=0)
        gains = bleu(expected + (1 - share) * np.cumsum((second - first)[order], axis=0)) - bleu(expected)
        taken = int(np.argmax(gains >= MARGIN))
        system = first.copy()
        system[order[: taken + 1]] = second[order[: taken + 1]]
        return system, float(gains[taken])

    def false_equivalents(self, pair: tuple[str, str], runs: int, comparisons: int) -> Array:
        """By sentence and by document, on test sets drawn by document from systems one margin apart."""
        wrong = []
        for _ in range(comparisons):
            system, margin = self._ahead_by_the_margin(pair, runs)
            drawn = [self.members[n] for n in self.random.integers(len(self.members), size=len(self.members))]
            lines = np.concatenate(drawn)
            noise = self.counts[NOISE][lines]
            sides = [self._runs(side[lines], noise, runs) for side in (self.counts[pair[0]], system)]
            documents = np.repeat(np.arange(len(drawn)), list(map(len, drawn)))
            found = (self._judge(sides, units) for units in (None, documents))
            wrong.append([each.is_within(margin) and (each.p or 0) > ALPHA for each in found])
        return np.mean(wrong, axis=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--comparisons", type=int, default=1200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    simulator, missed = Simulator(options.data, options.seed), False
    print("| error | systems | runs | by sentence | by document |\n|---|---|--:|--:|--:|")
    for name, measure, pairs, target in [
        ("false alarm", simulator.false_alarms, CLOSE, MOST_ALARMS),
        ("false equivalent", simulator.false_equivalents, APART, MOST_EQUIVALENT),
    ]:
        for runs in (1, 3):
            for pair in pairs:
                rates = measure(pair, runs, options.comparisons)
                print(
                    f"| {name} | {', '.join(pair)} | {runs} | {rates[0]:.1%} | {rates[1]:.1%} |", flush=True
                )
                missed |= rates[1] > target
    print(f"\nThe targets by document are {MOST_ALARMS:.1%} and {MOST_EQUIVALENT:.0%} or less.")
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
