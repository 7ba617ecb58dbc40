"""Time the features' columns beside one decode of the same sentences.

    python scripts/bench_features.py DATA

Run this in the folder that bench.py fills. Times are CPU seconds on one core. A feature is trained only if
the user's cache lacks it.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from harness import Benchmark, benchmark_parser, print_table, ratio, scratch_folder
from threadpoolctl import threadpool_limits

from mtfeat.annotation.annotator import Annotator
from mtfeat.annotation.learned import start_feature, with_corpus_cached
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.cache import Cache, temporary_cache
from mtfeat.config.rule_files import find_rules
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
from mtfeat.system.rule_sources import given_rules

POP_LIMIT = 50
PEER = f"decoding at pop limit {POP_LIMIT}"


class ByRule(Feature):
    names = ("Ratio",)

    def rule_values(self, rule: Rule, sentence: Sentence | None) -> Mapping[str, float]:
        return {"Ratio": (len(rule.target.tokens) + 1) / (len(rule.source.tokens) + 1)}


class InArrays(Feature):
    names = ("Ratio",)

    def rule_arrays(self, batch: Batch) -> Mapping[str, Scores]:
        source_words = batch.source.sum(batch.source.values >= 0)
        target_words = batch.target.sum(batch.target.values >= 0)
        return {"Ratio": np.divide(target_words + 1, source_words + 1)}


def trained(features: Sequence[Feature], data: Path, scratch: Cache) -> list[FeatureSpec]:
    folder = data / "en-es"
    corpus = TrainingCorpus(folder / "train.en.xz", folder / "train.es.xz", folder / "train.align.bz2")
    specs = [with_corpus_cached(FeatureSpec.of(feature), corpus, scratch) for feature in features]
    for spec in specs:
        start_feature(spec, has_sentences=True, has_tags=False)
    return specs


def time_columns(benchmark: Benchmark, specs: Sequence[FeatureSpec], folder: Path) -> int:
    """Time one decode and each feature's column on the same store, and return its number of rules."""
    rule_files = find_rules(Path("grammars/input.sgm"))
    with (folder / "store").open("w+b") as stream:
        given_rules(rule_files).write_store(stream, rule_files.segments or (), 1)
        stream.flush()
        store = Store(stream, "grammars")
        segments = [
            replace(segment, grammars=(), stored=StoredRules(store, number, ()))
            for number, segment in enumerate(rule_files.segments or ())
        ]
        weights = read_weights(Path("weights.init"))
        with open_decoder(
            "builtin", Path("cdec.ini"), DecoderSettings(pop_limit=POP_LIMIT, jobs=1)
        ) as decoder:
            list(decoder.decode(segments[:1], weights))  # loads the language model
            benchmark.call(PEER, lambda: list(decoder.decode(segments, weights)))
            span_limit = decoder.config.span_limit
        sentences = [Sentence(segment.text) for segment in segments]
        for spec in specs:
            annotator = Annotator([spec], store.table.layout, sentences[0].spelling, span_limit)
            benchmark.call(spec.name, partial(annotator.write_column, store, sentences, folder / "column", 1))
        return sum(len(store.rules(number)) for number in range(len(segments)))


def main() -> None:
    arguments = benchmark_parser(__doc__, "data").parse_args()
    features = [ByRule(), InArrays(), RuleShape(), Context(), CountBins(), Backward()]
    benchmark = Benchmark(arguments.repeats)
    with temporary_cache() as scratch, scratch_folder() as folder:
        specs = trained(features, arguments.data, scratch)
        with threadpool_limits(1):
            rule_count = time_columns(benchmark, specs, folder)
    benchmark.print(PEER)
    rows = [[label, ratio(rule_count / 1e6, cost.cpu)] for label, cost in benchmark.costs.items()]
    print_table([f"on {rule_count:,} rules", "million rules a CPU second"], rows)


if __name__ == "__main__":
    main()
