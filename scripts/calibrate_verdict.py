"""Measure the verdict's false-alarm rate and power on comparisons simulated from real tuning runs.

    python scripts/calibrate_verdict.py DATA [--comparisons 1000] [--runs 3,5]

DATA/outputs/multeval holds MultEval's example (Clark et al. 2011): systems with three tuning runs each.
docs/results.md describes the simulation.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from harness import print_table, script_parser
from scipy.optimize import brentq
from scipy.stats import ttest_ind

from mtfeat.metrics.base import Array
from mtfeat.metrics.bleu import Bleu, bleu
from mtfeat.parallel import map_processes
from mtfeat.significance.blocks import consecutive_blocks
from mtfeat.significance.resampling import pooled_test
from mtfeat.significance.verdict import Runs, judge
from mtfeat.textio import read_lines

ALPHA = 0.05
TARGET = 0.07
GAINS = (0.0, 0.2, 0.4, 0.8)
POOLED_TRIALS = 99  # a randomisation test is exact at any number for which ALPHA * (trials + 1) is whole
CHANGED = 0.5  # the share of sentences that a simulated feature changes


@dataclass(frozen=True)
class Scenario:
    """One row of the table."""

    runs: tuple[int, int]
    own_share: bool  # each run draws its own mixing share, which triples the tuning noise
    gain: float | None  # None: the two systems are one and the same


class Simulator:
    """A run takes each sentence from one of two real runs. A feature swaps in another system's output."""

    def __init__(self, folder: Path) -> None:
        counter = Bleu()
        reference = read_lines(folder / "refs.test2010.lc.tok.en.0.gz")
        pairs = []
        for name in ("sys1", "baseline"):
            counts = counter.count_texts(
                [read_lines(path) for path in folder.glob(f"*.{name}.opt*")], [reference]
            )
            pairs.append(counts[np.argsort(bleu(counts.sum(axis=1)))[[0, -1]]])  # the worst and best runs
        own, other = pairs
        self.rows = np.concatenate([*own, *other])
        self.total = own.mean(axis=0).sum(axis=0)
        self.change = other.mean(axis=0) - own.mean(axis=0)
        self.helps = np.sign(bleu(self.total + self.change) - bleu(self.total))

    def probabilities(self, gain: float) -> Array:
        """Return each sentence's probability of being changed, tilted so that the expected gain is `gain`."""

        def excess(tilt: float) -> float:
            expected = self.total + (CHANGED + tilt * self.helps) @ self.change
            return float(bleu(expected) - bleu(self.total)) - gain

        return CHANGED + brentq(excess, -CHANGED, CHANGED) * self.helps

    def draw(self, scenario: Scenario, probabilities: Array, random: np.random.Generator) -> list[Array]:
        """Draw the counts of a baseline and a system. A feature's gain is judged on a fresh test set."""
        size = len(probabilities)
        test_set = np.arange(size) if scenario.gain is None else random.integers(0, size, size)
        changed = random.random(size) < probabilities[test_set]
        sides = []
        # `rows` holds two real runs of one system, and then two of the other.
        first_real_runs = (np.zeros(size, int), np.where(changed, 2, 0))
        for runs, first in zip(scenario.runs, first_real_runs, strict=True):
            shares = random.random((runs, 1)) if scenario.own_share else 0.5
            picked = first + (random.random((runs, size)) < shares)
            sides.append(self.rows.take(picked * size + test_set, axis=0))
        return sides

    def measure(self, scenario: Scenario, comparisons: int, seed: int) -> dict[str, float]:
        gain = scenario.gain or 0.0
        key = [seed, *scenario.runs, scenario.own_share, scenario.gain is None, round(100 * gain)]
        random = np.random.default_rng(key)
        probabilities = np.zeros(len(self.change)) if scenario.gain is None else self.probabilities(gain)
        blocks = consecutive_blocks(len(probabilities))
        results = []
        before = []
        after = []
        for _ in range(comparisons):
            baseline, system = self.draw(scenario, probabilities, random)
            runs = (Runs.of(baseline), Runs.of(system))
            found = judge(*runs, bleu, units=blocks, are_blocks=True, alpha=ALPHA, trials=POOLED_TRIALS)
            assert found.p is not None and found.interval and found.sensitivity
            pooled = pooled_test(baseline, system, bleu, POOLED_TRIALS, int(random.integers(1 << 32)))
            covered = found.interval[0] <= gain <= found.interval[1]
            results.append((found.p <= ALPHA, pooled <= ALPHA, covered, found.sensitivity.detectable))
            before.append(bleu(baseline.sum(axis=1)))
            after.append(bleu(system.sum(axis=1)))
        verdict, pooled_rate, coverage, detectable = np.mean(results, axis=0)
        welch = np.mean(ttest_ind(before, after, axis=1, equal_var=False).pvalue <= ALPHA)
        spread = np.var(before if scenario.runs[0] > 1 else after, axis=1, ddof=1)
        return {
            "s_opt": float(spread.mean() ** 0.5),
            "verdict": verdict,
            "pooled": pooled_rate,
            "welch": float(welch) if min(scenario.runs) > 1 else np.nan,
            "coverage": coverage,
            "detectable": detectable,
        }


def _run_counts(text: str) -> list[tuple[int, int]]:
    pairs = [part.split(":") for part in text.split(",")]
    return [(int(pair[0]), int(pair[-1])) for pair in pairs]


def main() -> None:
    parser = script_parser(__doc__, "data")
    parser.add_argument("--comparisons", type=int, default=1000)
    parser.add_argument("--runs", type=_run_counts, default="3,5", help="runs a side; 2:5 for unequal sides")
    parser.add_argument("--no-power", action="store_true", help="simulate only equal systems")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()

    simulator = Simulator(options.data / "outputs" / "multeval")
    scenarios = [
        Scenario(runs, own_share, gain)
        for gain in (None, *GAINS[: 1 if options.no_power else None])
        for own_share in (False, True)
        for runs in options.runs
    ]
    rates = map_processes(
        lambda scenario: simulator.measure(scenario, options.comparisons, options.seed),
        scenarios,
        options.jobs,
    )
    rows = []
    worst = 0.0
    for scenario, rate in zip(scenarios, rates, strict=True):
        cells = [
            "same system" if scenario.gain is None else f"{scenario.gain:g}",
            "own share" if scenario.own_share else "half and half",
            f"{rate['s_opt']:.2f}",
            ":".join(map(str, dict.fromkeys(scenario.runs))),
            *(f"{rate[name]:.1%}".replace("nan%", "") for name in ("verdict", "pooled", "welch", "coverage")),
            f"{rate['detectable']:.2f}",
        ]
        rows.append(cells)
        if not scenario.gain:
            worst = max(worst, rate["verdict"])
    header = ["true gain", "mixing", "s_opt", "runs", "verdict", "pooled", "Welch", "coverage", "sensitivity"]
    print_table(header, rows)
    print(f"The verdict's highest false-alarm rate is {worst:.1%}; the target is {TARGET:.0%} or less.")
    sys.exit(int(worst > TARGET))


if __name__ == "__main__":
    main()
