"""A tuned feature set's k-best lists, with their derivations. Trying features and the report share them."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from mtfeat.backends.base import KBest
from mtfeat.experiment.config import DEV
from mtfeat.experiment.plan import TUNING, Plan, Run
from mtfeat.experiment.steps import Step
from mtfeat.metrics.bleu import Bleu, Counts
from mtfeat.textio import read_lines
from mtfeat.tuning.derived_lists import DerivedLists
from mtfeat.tuning.diagnostics import Diagnosis, diagnose_stack, oracle_bleu
from mtfeat.tuning.result import load_result
from mtfeat.tuning.settings import TuningSettings

_LISTS = "lists"


def tuned_weights(plan: Plan, feature_set: str) -> dict[str, float]:
    """Of the set's first run, which is tuned if need be."""
    return load_result(plan.tuning_step(Run(feature_set, 1)).build() / TUNING).weights


def lists_step(plan: Plan, feature_set: str, set_name: str = DEV) -> Step:
    run, sentences = Run(feature_set, 1), plan.sets[set_name]
    settings = TuningSettings(**plan.tuning_step(run).inputs["settings"])

    def counted() -> Iterator[tuple[KBest, Counts]]:
        metric, join = Bleu(settings.tokenize, settings.lowercase), plan.postprocess or str
        references = zip(*(read_lines(each.path) for each in sentences.references), strict=True)
        for kbest, lines in zip(plan.translate(run, sentences.shards, settings.k), references, strict=True):
            yield kbest, metric.count([*map(join, kbest.texts)], lines)

    def make(folder: Path) -> None:
        DerivedLists.of(counted()).save(folder / _LISTS)

    # The settings are part of the tuning run's key, and that is part of each translation's.
    translations = [plan.decoding_step(run, set_name, index) for index in range(len(sentences.shards))]
    inputs = {"translations": [step.key for step in translations], "references": sentences.references}
    return plan.context.cache.step("lists", f"Making k-best lists of {set_name} with {run}", inputs, make)


def load_lists(plan: Plan, feature_set: str, set_name: str = DEV) -> DerivedLists:
    plan.tuning_step(Run(feature_set, 1)).build()
    return DerivedLists.load(lists_step(plan, feature_set, set_name).build() / _LISTS)


def diagnose_set(plan: Plan, feature_set: str) -> tuple[dict[str, Diagnosis], float]:
    """For each of the set's features, what the dev lists of its first run show; and their oracle BLEU."""
    lists, weights = load_lists(plan, feature_set), tuned_weights(plan, feature_set)
    features, dropped = plan.columns_of(feature_set), plan.experiment.sets[feature_set].drop
    shards = [plan.annotation.columns(shard, features) for shard in plan.sets[DEV].shards]
    diagnoses = {}
    for named, *columns in zip(features, *shards, strict=True):
        names = sorted({name for column in columns for name in (*column.declared, *column.open_names)})
        own, others = lists.stack.only(names), lists.stack.without([*names, *dropped])
        diagnoses[named.name] = diagnose_stack(own, others, weights)
    return diagnoses, oracle_bleu(lists.list_counts())
