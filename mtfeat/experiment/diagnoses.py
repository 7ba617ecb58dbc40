"""For the report: what the dev set's rules and k-best lists show of each feature."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from mtfeat.experiment.config import DEV
from mtfeat.experiment.nbest_lists import diagnose_set, lists_step, load_lists
from mtfeat.experiment.plan import Plan, Run
from mtfeat.experiment.steps import Step
from mtfeat.metrics.bleu import corpus_bleu
from mtfeat.report.details import SetDiagnosis
from mtfeat.rules.column import Level
from mtfeat.textio import write_text
from mtfeat.tuning.diagnostics import Diagnosis

_DIAGNOSIS = "diagnosis.json"


def _shares_of_rules(plan: Plan, feature_set: str) -> dict[str, float]:
    """For each feature, the share of the dev set's rules that get a value other than 0, at some place."""
    features = plan.columns_of(feature_set)
    found, total = np.zeros(len(features)), 0
    for segment in plan.annotation.rules(plan.sets[DEV].shards, features).segments if features else ():
        assert segment.stored is not None
        rules = segment.stored.rules()
        total += len(rules)
        for at, values in enumerate(segment.stored.values(rules)):
            rows = np.asarray(np.count_nonzero(np.nan_to_num(values.dense), axis=1))
            rows[values.sparse_rows[values.sparse_values != 0]] = 1
            if values.places:
                rows = np.bincount(values.places.listed.rules[rows > 0])
            found[at] += np.count_nonzero(rows[rules.sides] if values.level is Level.SIDE else rows)
    return {named.name: float(count) / max(total, 1) for named, count in zip(features, found, strict=True)}


def _diagnosis_step(plan: Plan, feature_set: str) -> Step:
    def make(folder: Path) -> None:
        (diagnoses, oracle), lists = diagnose_set(plan, feature_set), load_lists(plan, feature_set)
        first = corpus_bleu(lists.counts[lists.stack.starts].sum(axis=0))
        found = SetDiagnosis(first, oracle, diagnoses, _shares_of_rules(plan, feature_set))
        write_text(folder / _DIAGNOSIS, json.dumps(asdict(found)))

    names = [named.name for named in plan.columns_of(feature_set)]
    inputs = {"lists": lists_step(plan, feature_set).key, "features": names}
    return plan.context.cache.step("diagnosis", f"Diagnosing {Run(feature_set, 1)}", inputs, make)


def undiagnosed(plan: Plan) -> list[str]:
    """The sets that are still to diagnose. The report is not worth extracting deleted rules again."""
    has_rules = all(shard.step.done for shard in plan.sets[DEV].shards)
    return [name for name in plan.experiment.sets if has_rules and not _diagnosis_step(plan, name).done]


def diagnose_sets(plan: Plan) -> dict[str, SetDiagnosis]:
    for name in undiagnosed(plan):
        _diagnosis_step(plan, name).build()
    found = {}
    for name in plan.experiment.sets:
        if (step := _diagnosis_step(plan, name)).done:
            saved = json.loads((step.folder / _DIAGNOSIS).read_bytes())
            features = {feature: Diagnosis(**use) for feature, use in saved["features"].items()}
            found[name] = SetDiagnosis(**saved | {"features": features})
    return found
