"""Run each tuner on one dev set through the built-in decoder: the BLEU that it reaches, and what it costs.

python scripts/bench_tune.py CONFIG WEIGHTS INPUT REFERENCE [--tuners mira,mert,pro] [--seeds 3] [--halves]

Times are of whole processes on one core, and the peer is one decode of the dev set into n-best lists.
With --halves each half of the dev set is translated with weights tuned on the other, which shows overfitting.
"""

from __future__ import annotations

import argparse
import json
from itertools import product
from pathlib import Path

from decoding import tokenized_bleu, write_segments
from harness import MTFEAT, Benchmark, Command, benchmark_parser, print_table, run_program, scratch_folder

from mtfeat.config.segments import read_segments
from mtfeat.textio import read_lines, write_lines

LIST_SIZE = 100
PEER = "one decode"
HALVES = {"even": slice(0, None, 2), "odd": slice(1, None, 2)}


class TuningStudy:
    """A study writes the dev set and its halves into `folder`, and tunes on them."""

    def __init__(self, arguments: argparse.Namespace, folder: Path) -> None:
        self.arguments = arguments
        self.folder = folder
        self.references = read_lines(arguments.reference)
        segments = read_segments(arguments.input)
        for part, lines in {"all": slice(None), **HALVES}.items():
            write_segments(folder / f"{part}.input", segments[lines])
            write_lines(folder / f"{part}.reference", self.references[lines])

    def _command(self, name: str, part: str, weights: Path) -> Command:
        arguments = self.arguments
        return [
            *MTFEAT,
            *(name, "-c", arguments.config, "-w", weights, "-i", self.folder / f"{part}.input"),
            *("--pop-limit", arguments.pop_limit, "--rule-limit", arguments.rule_limit, "-j", "1"),
        ]

    def _tune_command(self, tuner: str, seed: int, part: str) -> Command:
        return [
            *self._command("tune", part, self.arguments.weights),
            *("--ref", self.folder / f"{part}.reference", "-o", self.folder / "tuned", "-k", LIST_SIZE),
            *("--tuner", tuner, "--seed", seed, "--iterations", self.arguments.iterations, "--json"),
        ]

    def _translate(self, part: str, weights: Path) -> list[str]:
        return run_program(self._command("decode", part, weights)).output

    def print_curves(self, trials: list[tuple[str, int]]) -> None:
        benchmark = Benchmark(self.arguments.repeats)
        decode = [*self._command("decode", "all", self.arguments.weights), "-k", LIST_SIZE, "--unique"]
        run_program(self._command("decode", "even", self.arguments.weights))  # fills the cache
        benchmark.program(PEER, decode)
        rows = []
        for tuner, seed in trials:
            label = f"{tuner}, seed {seed}"
            run = benchmark.program(label, self._tune_command(tuner, seed, "all"))
            curve = json.loads("".join(run.output))["curve"]
            rows.append([label, " ".join(f"{bleu:.2f}" for bleu in curve)])
        benchmark.print(PEER)
        print_table(["tuner", "dev BLEU by iteration"], rows)

    def print_overfitting(self, trials: list[tuple[str, int]]) -> None:
        untuned = self._translate("all", self.arguments.weights)
        rows = []
        for tuner, seed in trials:
            seen = [""] * len(self.references)
            unseen = [""] * len(self.references)
            for tuned_half, other_half in (("even", "odd"), ("odd", "even")):
                run = run_program(self._tune_command(tuner, seed, tuned_half))
                weights = Path(json.loads("".join(run.output))["weights_file"])
                seen[HALVES[tuned_half]] = read_lines(self.folder / "tuned/dev.txt")
                unseen[HALVES[other_half]] = self._translate(other_half, weights)
            scores = [tokenized_bleu(output, self.references) for output in (untuned, seen, unseen)]
            rows.append([f"{tuner}, seed {seed}", *(f"{bleu:.2f}" for bleu in scores)])
        print_table(["tuner", "untuned", "tuned on the same half", "tuned on the other half"], rows)


def main() -> None:
    parser = benchmark_parser(__doc__, "config", "weights", "input", "reference")
    parser.add_argument("--tuners", default="mira,mert,pro")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--iterations", type=int, default=6)
    parser.add_argument("--pop-limit", type=int, default=30)
    parser.add_argument("--rule-limit", type=int, default=20)
    parser.add_argument("--halves", action="store_true")
    arguments = parser.parse_args()
    trials = list(product(arguments.tuners.split(","), range(1, arguments.seeds + 1)))
    with scratch_folder() as folder:
        study = TuningStudy(arguments, folder)
        if arguments.halves:
            study.print_overfitting(trials)
        else:
            study.print_curves(trials)


if __name__ == "__main__":
    main()
