"""Time the features' columns beside one decode of the same sentences, and the training of Context.

    python scripts/bench_features.py DATA

Run this in the folder that bench.py fills. Times are CPU seconds on one core. Context is trained only if the
user's cache lacks it.
"""

from __future__ import annotations

import argparse
import resource
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from mtfeat.annotation.columns import make_column
from mtfeat.annotation.learned import load_supplies, train_once
from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.rule_files import find_rules
from mtfeat.config.sentence_rules import store_sentences
from mtfeat.config.weights import read_weights
from mtfeat.features import (
    Backward,
    Batch,
    Context,
    CountBins,
    Feature,
    Rule,
    RuleShape,
    Sentence,
    TrainingCorpus,
)
from mtfeat.rules.arrays import Scores
from mtfeat.rules.store import Store, StoredRules


class ByRule(Feature):
    names = ("Ratio",)

    def rule_values(self, rule: Rule, sentence: Sentence | None) -> Mapping[str, float]:
        return {"Ratio": (len(rule.target.tokens) + 1) / (len(rule.source.tokens) + 1)}


class InArrays(Feature):
    names = ("Ratio",)

    def rule_arrays(self, batch: Batch) -> Mapping[str, Scores]:
        source, target = (side.sum(side.values >= 0) + 1 for side in (batch.source, batch.target))
        return {"Ratio": np.divide(target, source)}


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    folder, system = parser.parse_args().data / "en-es", find_rules(Path("grammars/input.sgm"))
    corpus = TrainingCorpus(folder / "train.en.xz", folder / "train.es.xz", folder / "train.align.bz2")
    features = [ByRule(), InArrays(), RuleShape(), Context(), CountBins(), Backward()]
    training = sum(seconds(partial(train_once, feature, corpus)) for feature in features)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"Training Context, or finding it in the cache: {training:.1f} s, {peak:,.0f} MB\n")

    with (
        tempfile.TemporaryDirectory() as name,
        threadpool_limits(1),
        Path(name, "store").open("w+b") as stream,
    ):
        store_sentences(system, stream, 1)
        stream.flush()
        store = Store(stream, "grammars")
        segments = [replace(s, stored=StoredRules(store, n, ())) for n, s in enumerate(system.segments or ())]
        segments = [replace(segment, grammars=()) for segment in segments]
        sentences, weights = [Sentence(s.text) for s in segments], read_weights(Path("weights.init"))
        rules = sum(len(store.rules(number)) for number in range(len(segments)))
        with open_decoder("builtin", Path("cdec.ini"), DecoderSettings(pop_limit=50, jobs=1)) as decoder:
            list(decoder.decode(segments[:1], weights))  # loads the language model
            decoding = seconds(lambda: list(decoder.decode(segments, weights)))
            span_limit = decoder.config.span_limit
        print(f"{rules:,} rules of {len(segments)} sentences. Decoding at pop limit 50: {decoding:.2f} s\n")
        print("| column | CPU s | million rules a second | share of the decode |\n|---|--:|--:|--:|")
        for feature in features:
            load_supplies(feature)
            cost = seconds(
                partial(make_column, feature, store, sentences, Path(name, "column"), span_limit, 1)
            )
            figures = (f"{each:.2f}" for each in (cost, rules / cost / 1e6, cost / decoding))
            print("|", " | ".join([type(feature).__name__, *figures]), "|")


if __name__ == "__main__":
    main()
