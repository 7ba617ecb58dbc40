"""Measure the errors and the power of the test by sentence, by block and by document.

    python scripts/calibrate_documents.py DATA [--comparisons 4000] [--only alarms power equivalence]

DATA holds WMT11's submissions and the documents of newstest2011. docs/results.md describes the simulation.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from harness import print_table, script_parser
from numpy.typing import NDArray

from mtfeat.metrics.base import Array
from mtfeat.metrics.bleu import Bleu, bleu
from mtfeat.significance.blocks import consecutive_blocks
from mtfeat.significance.verdict import Difference, Runs, judge
from mtfeat.textio import read_lines

Indices = NDArray[np.intp]
Pair = tuple[str, str]

ALPHA = 0.05
MARGIN = 0.2
TRIALS = 499
MAX_FALSE_ALARMS = 0.065
MAX_FALSE_EQUIVALENTS = 0.05
MAX_POWER_LOSS = 0.03
SIZES = (3003, 500)  # the whole set, and its first lines
EFFECT = 2.3  # standard errors, near which blocks lose most power
CLOSE = [("udein", "udein-contrastive"), ("udein", "online-A"), ("udein", "uppsala")]
APART = [("udein", "online-B"), ("uow", "udein"), ("upm", "uppsala")]
NOISE = "udein-contrastive"
NOISE_SHARE = 0.02  # a simulated run takes this share of its lines from the system NOISE
HEADER = ("measure", "systems", "sentences", "runs", "by sentence", "by block", "by document", "target")


class Simulator:
    """Simulated comparisons. Each method returns its rates by sentence, by block and by document."""

    def __init__(self, data: Path, comparisons: int, seed: int, sizes: Sequence[int]) -> None:
        names = sorted({name for pair in CLOSE + APART for name in pair})
        outputs = [read_lines(data / "outputs" / "wmt11" / f"{name}.es.gz") for name in names]
        self.reference = read_lines(data / "en-es" / "newstest2011.raw.es")
        counts = Bleu("13a").count_texts(outputs, [self.reference])
        self.counts = dict(zip(names, counts, strict=True))
        documents = [line.split("\t")[0] for line in read_lines(data / "en-es" / "newstest2011.docs.tsv")]
        _, self.documents = np.unique(documents, return_inverse=True)
        self.members = [np.flatnonzero(self.documents == n) for n in range(self.documents.max() + 1)]
        self.comparisons = comparisons
        self.sizes = sizes
        self.random = np.random.default_rng(seed)

    def _runs(self, counts: Array, lines: Indices, runs: int) -> Runs:
        if runs == 1:
            return Runs.of(counts[None])
        is_noise = self.random.random((runs, len(counts), 1)) < NOISE_SHARE
        return Runs.of(np.where(is_noise, self.counts[NOISE][lines], counts))

    def _blocks(self, lines: Indices) -> Indices:
        return consecutive_blocks(len(lines), [self.reference[line] for line in lines])

    def _judge(self, sides: list[Runs], blocks: Indices, documents: Indices) -> list[Difference]:
        before, after = sides
        differences = []
        for units in (None, blocks, documents):
            seed = int(self.random.integers(1 << 32))
            differences.append(
                judge(before, after, bleu, units=units, are_blocks=units is blocks, trials=TRIALS, seed=seed)
            )
        return differences

    def _is_significant(
        self, pair: Pair, lines: Indices, swapped: NDArray[np.bool_], runs: int, blocks: Indices
    ) -> list[bool]:
        first, second = (self.counts[name][lines] for name in pair)
        sides = [np.where(swapped[:, None], second, first), np.where(swapped[:, None], first, second)]
        found = self._judge([self._runs(side, lines, runs) for side in sides], blocks, self.documents[lines])
        return [each.p is not None and each.p <= ALPHA for each in found]

    def false_alarms(self, pair: Pair, size: int, runs: int) -> Array:
        """Swap each document's two outputs at random, so that neither side is better."""
        lines = np.arange(size)
        blocks = self._blocks(lines)
        alarms = []
        for _ in range(self.comparisons):
            swapped = (self.random.random(len(self.members)) < 0.5)[self.documents[lines]]
            alarms.append(self._is_significant(pair, lines, swapped, runs, blocks))
        return np.mean(alarms, axis=0)

    def power(self, pair: Pair, size: int, shuffled: bool) -> Array:
        """Give the second side each sentence's better output, independently, more often than not."""
        lines = self.random.permutation(size) if shuffled else np.arange(size)
        blocks = self._blocks(lines)
        first, second = (self.counts[name][lines] for name in pair)
        total = (first + second).sum(axis=0) / 2
        gains = bleu(total + (second - first) / 2) - bleu(total - (second - first) / 2)
        probability = 0.5 + EFFECT * np.linalg.norm(gains) / np.abs(gains).sum() / 2
        found = []
        for _ in range(self.comparisons):
            swapped = (self.random.random(size) < probability) == (gains < 0)
            found.append(self._is_significant(pair, lines, swapped, 1, blocks))
        return np.mean(found, axis=0)

    def _ahead_by_the_margin(self, pair: Pair, runs: int) -> tuple[Array, float]:
        """Return the first system with just enough of the second's lines, and its exact expected gain."""
        first, second = (self.counts[name] for name in pair)
        share = NOISE_SHARE if runs > 1 else 0.0
        order = self.random.permutation(len(first))
        expected = (1 - share) * first.sum(axis=0) + share * self.counts[NOISE].sum(axis=0)
        gains = bleu(expected + (1 - share) * np.cumsum((second - first)[order], axis=0)) - bleu(expected)
        last = int(np.argmax(gains >= MARGIN))
        taken = order[: last + 1]
        system = first.copy()
        system[taken] = second[taken]
        return system, float(gains[last])

    def false_equivalents(self, pair: Pair, runs: int) -> Array:
        """Draw test sets by document from two systems that are one margin apart."""
        wrong = []
        for _ in range(self.comparisons):
            system, margin = self._ahead_by_the_margin(pair, runs)
            drawn = [self.members[n] for n in self.random.integers(len(self.members), size=len(self.members))]
            lines = np.concatenate(drawn)
            sides = [self._runs(side[lines], lines, runs) for side in (self.counts[pair[0]], system)]
            documents = np.repeat(np.arange(len(drawn)), list(map(len, drawn)))
            found = self._judge(sides, consecutive_blocks(len(lines)), documents)
            wrong.append([each.is_within(margin) and (each.p or 0) > ALPHA for each in found])
        return np.mean(wrong, axis=0)


@dataclass(frozen=True)
class Row:
    """One simulation's rates by sentence, by block and by document."""

    measure: str
    pair: Pair
    size: int
    runs: int
    rates: Array
    meets_target: bool

    def cells(self) -> list[str]:
        rates = [f"{rate:.1%}" for rate in self.rates]
        target = "met" if self.meets_target else "missed"
        return [self.measure, ", ".join(self.pair), f"{self.size:,}", str(self.runs), *rates, target]


def _measure_alarms(simulator: Simulator) -> Iterator[Row]:
    for size in simulator.sizes:
        for runs in (1, 3):
            for pair in [*CLOSE, APART[0]]:
                rates = simulator.false_alarms(pair, size, runs)
                yield Row("false alarm", pair, size, runs, rates, max(rates[1:]) <= MAX_FALSE_ALARMS)


def _measure_power(simulator: Simulator) -> Iterator[Row]:
    for size in simulator.sizes:
        for measure, shuffled in [("power, shuffled", True), ("power, in order", False)]:
            for pair in CLOSE[1:]:
                rates = simulator.power(pair, size, shuffled)
                yield Row(measure, pair, size, 1, rates, rates[0] - rates[1] <= MAX_POWER_LOSS)


def _measure_equivalence(simulator: Simulator) -> Iterator[Row]:
    for runs in (1, 3):
        for pair in APART:
            rates = simulator.false_equivalents(pair, runs)
            yield Row(
                "false equivalent", pair, SIZES[0], runs, rates, max(rates[1:]) <= MAX_FALSE_EQUIVALENTS
            )


MEASURES = {"alarms": _measure_alarms, "power": _measure_power, "equivalence": _measure_equivalence}


def main() -> None:
    parser = script_parser(__doc__, "data")
    parser.add_argument("--comparisons", type=int, default=4000)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--sentences", type=int, nargs="+", choices=SIZES, default=SIZES)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    print(
        f"The targets are at most {MAX_FALSE_ALARMS:.1%} false alarms, {MAX_FALSE_EQUIVALENTS:.0%} false "
        f"equivalents, and a loss of {100 * MAX_POWER_LOSS:.0f} points of power against the test by sentence."
    )
    for name in options.only:
        print(f"Measuring {name}", file=sys.stderr)
        simulator = Simulator(options.data, options.comparisons, options.seed, options.sentences)
        print_table(HEADER, [row.cells() for row in MEASURES[name](simulator)])


if __name__ == "__main__":
    main()
