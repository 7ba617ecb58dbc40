"""A tuned feature set's n-best lists, with their derivations. Trying features and the report share them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from mtfeat.experiment.config import DEV
from mtfeat.experiment.plan import TUNING, Plan, Run
from mtfeat.experiment.steps import Step
from mtfeat.metrics.bleu import Bleu
from mtfeat.nbest import saved_lists
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.nbest.list_files import with_whole_words
from mtfeat.nbest.nbest_list import KBest
from mtfeat.rules.store import StoredRules
from mtfeat.textio import read_lines
from mtfeat.tuning.decoded_set import DecodedSet
from mtfeat.tuning.diagnostics import Diagnosis, diagnose, oracle_bleu
from mtfeat.tuning.result import load_result
from mtfeat.tuning.settings import TuningSettings

_LISTS = "lists"


def tuned_weights(plan: Plan, feature_set: str) -> dict[str, float]:
    """Return the weights of the set's first run, which is tuned if need be."""
    return load_result(plan.tuning_step(Run(feature_set, 1)).build() / TUNING).weights


def lists_step(plan: Plan, feature_set: str, set_name: str = DEV) -> Step:
    """Return the step that decodes a set of sentences into lists, under the first run's weights."""
    run = Run(feature_set, 1)
    sentences = plan.sets[set_name]
    settings = TuningSettings(**plan.tuning_step(run).inputs["settings"])

    def counted_lists() -> Iterator[KBest]:
        metric = Bleu(settings.tokenize, settings.lowercase)
        postprocess = plan.postprocess or str
        references = [read_lines(reference.path) for reference in sentences.references]
        for number, nbest in enumerate(plan.translate(run, sentences.shards, settings.k)):
            texts = list(map(postprocess, nbest.texts))
            counts = metric.count(texts, [lines[number] for lines in references])
            yield replace(nbest, texts=texts, metric_counts=counts)

    def make(folder: Path) -> None:
        saved_lists.save_lists(counted_lists(), folder / _LISTS)

    # The settings are part of the tuning run's key, and that is part of each translation's.
    translations = [plan.decoding_step(run, set_name, index) for index in range(len(sentences.shards))]
    inputs = {
        "translations": [step.key for step in translations],
        "references": sentences.references,
        "saved as": [saved_lists.KIND, saved_lists.FORMAT],
    }
    return plan.context.cache.step("lists", f"Making n-best lists of {set_name} with {run}", inputs, make)


def load_lists(
    plan: Plan, feature_set: str, set_name: str = DEV, *, derivations: bool = False
) -> list[KBest]:
    """Return the lists of `lists_step`, which are made if need be."""
    plan.tuning_step(Run(feature_set, 1)).build()
    folder = lists_step(plan, feature_set, set_name).build()
    return saved_lists.load_lists(folder / _LISTS, derivations=derivations)


def load_decoded_set(plan: Plan, feature_set: str, set_name: str) -> DecodedSet:
    """Return the lists with all that a feature may ask about: their sources and their rules."""
    lists = with_whole_words(load_lists(plan, feature_set, set_name, derivations=True))
    sources = []
    rules = []
    for shard in plan.sets[set_name].shards:
        store = plan.annotation.extended(shard, plan.columns_of(feature_set)).store
        sources += plan.annotation.sentences(shard)
        rules += [StoredRules(store, sentence) for sentence in range(len(shard.lines))]
    return DecodedSet([nbest.with_total() for nbest in lists], sources, rules)


def diagnose_set(plan: Plan, feature_set: str) -> tuple[dict[str, Diagnosis], float]:
    """Return what the first run's dev lists show of each of the set's features, and their oracle BLEU."""
    lists = load_lists(plan, feature_set)
    matrix = FeatureMatrix.of_lists(lists)
    weights = tuned_weights(plan, feature_set)
    features = plan.columns_of(feature_set)
    dropped = plan.experiment.sets[feature_set].drop
    columns_by_shard = [plan.annotation.columns(shard, features) for shard in plan.sets[DEV].shards]
    diagnoses = {}
    for named, *columns in zip(features, *columns_by_shard, strict=True):
        names: set[str] = set()
        for column in columns:
            names.update(column.declared, column.open_names)
        others = matrix.without([*names, *dropped])
        diagnoses[named.name] = diagnose(matrix.only(sorted(names)), others, weights)
    return diagnoses, oracle_bleu([nbest.counts for nbest in lists])
