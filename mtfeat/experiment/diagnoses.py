"""For the report: what the dev set's rules and n-best lists show of each feature."""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np

from mtfeat.experiment.config import DEV
from mtfeat.experiment.nbest_lists import diagnose_set, lists_step, load_lists
from mtfeat.experiment.plan import Plan, Run
from mtfeat.experiment.steps import Step
from mtfeat.report.details import SetDiagnosis
from mtfeat.rules.column import Level
from mtfeat.textio import write_text
from mtfeat.tuning.diagnostics import Diagnosis, first_bleu

_DIAGNOSIS = "diagnosis.json"


def _shares_of_rules(plan: Plan, feature_set: str) -> dict[str, float]:
    """Find, for each feature, the share of the dev set's rules with a value in some rule application."""
    features = plan.columns_of(feature_set)
    if not features:
        return {}
    found = np.zeros(len(features))
    total = 0
    for segment in plan.annotation.rules(plan.sets[DEV].shards, features).segments:
        assert segment.stored is not None
        rules = segment.stored.rules()
        total += len(rules)
        for number, values in enumerate(segment.stored.values(rules)):
            nonzeros = np.asarray(np.count_nonzero(np.nan_to_num(values.dense), axis=1))
            nonzeros[values.sparse_rows[values.sparse_values != 0]] = 1
            if values.places:
                nonzeros = np.bincount(values.places.listed.rules[nonzeros > 0])
            found[number] += np.count_nonzero(
                nonzeros[rules.sides] if values.level is Level.SIDE else nonzeros
            )
    return {named.name: float(count) / max(total, 1) for named, count in zip(features, found, strict=True)}


def _diagnosis_step(plan: Plan, feature_set: str) -> Step:
    def make(folder: Path) -> None:
        diagnoses, oracle = diagnose_set(plan, feature_set)
        first = first_bleu([nbest.counts for nbest in load_lists(plan, feature_set)])
        found = SetDiagnosis(first, oracle, diagnoses, _shares_of_rules(plan, feature_set))
        write_text(folder / _DIAGNOSIS, json.dumps(asdict(found)))

    names = [named.name for named in plan.columns_of(feature_set)]
    inputs = {"lists": lists_step(plan, feature_set).key, "features": names}
    return plan.context.cache.step("diagnosis", f"Diagnosing {Run(feature_set, 1)}", inputs, make)


def undiagnosed(plan: Plan) -> list[str]:
    """List the sets that are still to diagnose. The report is not worth extracting deleted rules again."""
    has_rules = all(shard.step.done for shard in plan.sets[DEV].shards)
    return [name for name in plan.experiment.sets if has_rules and not _diagnosis_step(plan, name).done]


def diagnose_sets(plan: Plan) -> dict[str, SetDiagnosis]:
    """Return each feature set's diagnosis, which is made if need be."""
    for name in undiagnosed(plan):
        _diagnosis_step(plan, name).build()
    found = {}
    for name in plan.experiment.sets:
        step = _diagnosis_step(plan, name)
        if step.done:
            saved = json.loads((step.folder / _DIAGNOSIS).read_bytes())
            saved["features"] = {
                feature: Diagnosis(**fields) for feature, fields in saved["features"].items()
            }
            found[name] = SetDiagnosis(**saved)
    return found
