"""Run each tuner on one dev set through the built-in decoder: the BLEU that it reaches, and what it costs.

python scripts/bench_tune.py CONFIG WEIGHTS INPUT REFERENCE [--tuners mira,mert,pro] [--seeds 3] [--halves]

With --halves each half of the dev set is translated with weights tuned on the other, which shows overfitting.
"""

from __future__ import annotations

import argparse
import os
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sacrebleu import corpus_bleu

from mtfeat.backends.base import DecoderSettings, KBest
from mtfeat.backends.builtin import BuiltinDecoder
from mtfeat.config.segments import Segment
from mtfeat.config.weights import Weights, read_weights
from mtfeat.tuning.dev_set import read_dev_set
from mtfeat.tuning.loop import TuningResult, TuningSettings, tune


def _cpu_time() -> float:
    return sum(os.times()[:4])  # with the tuners that are programs


class TimedDecoder(BuiltinDecoder):
    seconds = 0.0

    def decode(self, segments: Sequence[Segment], weights: Weights, **options: Any) -> Iterator[KBest]:
        start = _cpu_time()
        lists = list(super().decode(segments, weights, **options))
        self.seconds += _cpu_time() - start
        return iter(lists)


class Bench:
    def __init__(self, arguments: argparse.Namespace, decoder: TimedDecoder, folder: Path) -> None:
        self.decoder, self.folder = decoder, folder
        self.segments, (self.references,) = read_dev_set(arguments.input, [arguments.reference])
        self.weights = read_weights(arguments.weights)
        self.first = list(decoder.decode(self.segments, self.weights, k=TuningSettings().k, unique=True))

    def tune(self, settings: TuningSettings, part: slice) -> TuningResult:
        segments, references, first = self.segments[part], [self.references[part]], self.first[part]
        return tune(
            self.decoder, segments, references, self.weights, self.folder, settings, first=first, jobs=1
        )

    def whole(self, settings: TuningSettings) -> list[str]:
        start, self.decoder.seconds = _cpu_time(), 0.0
        result = self.tune(settings, slice(None))
        iterations = max(len(result.curve) - 1, 1)
        costs = (_cpu_time() - start - self.decoder.seconds, self.decoder.seconds)
        return [" ".join(f"{bleu:.2f}" for bleu in result.curve), *(f"{s / iterations:.1f}" for s in costs)]

    def halves(self, settings: TuningSettings) -> list[str]:
        seen, unseen = [""] * len(self.segments), [""] * len(self.segments)
        for half in (0, 1):
            own, other = slice(half, None, 2), slice(1 - half, None, 2)
            result = self.tune(settings, own)
            seen[own] = result.translations
            unseen[other] = [
                kbest.texts[0] for kbest in self.decoder.decode(self.segments[other], result.weights)
            ]
        outputs = ([kbest.texts[0] for kbest in self.first], seen, unseen)
        return [
            f"{corpus_bleu(o, [self.references], tokenize='none', force=True).score:.2f}" for o in outputs
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("config", "weights", "input", "reference"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--tuners", default="mira,mert,pro")
    for name, default in (("seeds", 1), ("iterations", 6), ("pop-limit", 30), ("rule-limit", 20)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--halves", action="store_true")
    arguments = parser.parse_args()
    if arguments.halves:
        print("| tuner | seed | untuned | tuned on the same half | tuned on the other half |")
    else:
        print("| tuner | seed | dev BLEU by iteration | CPU s an iteration: tuning | decoding |")
    print("|---|--:|--:|--:|--:|")
    limits = DecoderSettings(arguments.pop_limit, arguments.rule_limit, jobs=1)
    with TimedDecoder(arguments.config, limits) as decoder, tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments, decoder, Path(folder) / "run")
        for tuner in arguments.tuners.split(","):
            for seed in range(1, arguments.seeds + 1):
                settings = TuningSettings(tuner, seed, arguments.iterations)
                row = bench.halves(settings) if arguments.halves else bench.whole(settings)
                print(f"| {tuner} | {seed} | {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()
