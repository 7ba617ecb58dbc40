"""The report's figures on each feature: how often it fires on the dev set, and how much it varies."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from mtfeat.annotation.spec import FeatureSpec
from mtfeat.cache import Step
from mtfeat.experiment.nbest_lists import lists_step, load_lists
from mtfeat.experiment.plan import Plan, Run
from mtfeat.experiment.settings import DEV
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.nbest.nbest_list import KBest
from mtfeat.rules.column import Level, Values
from mtfeat.rules.rule_list import RuleList
from mtfeat.system.rules import Rules
from mtfeat.textio import write_text
from mtfeat.tuning.diagnostics import Diagnosis, diagnose

_DIAGNOSIS = "diagnosis.json"


@dataclass(frozen=True)
class SetDiagnosis:
    """What the dev set shows of a feature set's features, under the weights of its first run."""

    features: Mapping[str, Diagnosis]
    in_rules: Mapping[str, float]  # for each feature with a column, the share of the rules that get a value


def sets_with_features(plan: Plan) -> list[str]:
    return [name for name, section in plan.experiment.sets.items() if section.names]


def diagnose_sets(plan: Plan) -> dict[str, SetDiagnosis]:
    """Return the diagnosis of each set that has features. It is made if need be."""
    diagnoses = {}
    for name in sets_with_features(plan):
        saved = json.loads((diagnosis_step(plan, name).build() / _DIAGNOSIS).read_bytes())
        features = {feature: Diagnosis(**fields) for feature, fields in saved["features"].items()}
        diagnoses[name] = SetDiagnosis(features, saved["in_rules"])
    return diagnoses


def diagnosis_step(plan: Plan, feature_set: str) -> Step:
    """Return the step that diagnoses a set's features."""

    def make(folder: Path) -> None:
        write_text(folder / _DIAGNOSIS, json.dumps(asdict(_diagnose_set(plan, feature_set))))

    inputs = {"lists": lists_step(plan, feature_set), "features": plan.experiment.sets[feature_set].names}
    return plan.cache.step("diagnosis", f"Diagnosing {Run(feature_set, 1)}", inputs, make)


def _diagnose_set(plan: Plan, feature_set: str) -> SetDiagnosis:
    """Find what the first run's dev lists show of each of a set's features."""
    matrix = FeatureMatrix.of_lists(_dev_lists(plan, feature_set))
    weights = plan.tuning(Run(feature_set, 1)).weights
    section = plan.experiment.sets[feature_set]
    shards = plan.rules(feature_set, DEV)
    diagnoses = {}
    system = shards[0].system
    for spec in system.features:
        names = sorted({*spec.columns, *_sparse_names(spec, shards)})
        others = matrix.without([*names, *section.drop])
        diagnoses[spec.name] = diagnose(matrix.only(names), others, weights)
    names = [spec.name for spec in system.rule_features]
    shares = dict(zip(names, _shares_of_rules(shards), strict=True))
    return SetDiagnosis(diagnoses, shares)


def _dev_lists(plan: Plan, feature_set: str) -> Iterable[KBest]:
    """Return the first run's lists of the dev set.

    Tuning has left them if it has just run in this process. Otherwise the set is decoded again. An outside
    decoder is slow, so its lists are saved for `mtfeat try`. For the built-in one, saving them with their
    derivations would double the cost.
    """
    run = Run(feature_set, 1)
    if run in plan.tuned_lists:
        return plan.tuned_lists.pop(run)
    if plan.base.decoder_name != "builtin" or lists_step(plan, feature_set).done:
        return load_lists(plan, feature_set)
    shards = range(len(plan.sets[DEV].shards))
    return plan.translate(run, DEV, shards, plan.tuning_settings(run).k, derivation=False)


def _sparse_names(spec: FeatureSpec, shards: Sequence[Rules]) -> list[str]:
    if spec.has_history:
        return []
    position = shards[0].system.rule_features.index(spec)
    return [name for rules in shards for name in rules.columns[position].sparse_names]


def _shares_of_rules(shards: Sequence[Rules]) -> list[float]:
    """Find, for each feature, the share of the rules that have a value in some rule application."""
    counts = np.zeros(len(shards[0].system.rule_features))
    if not len(counts):
        return []
    total = 0
    for shard in shards:
        for sentence in range(len(shard.store)):
            rules = shard.store.rules(sentence)
            total += len(rules)
            for position, column in enumerate(shard.columns):
                counts[position] += _rules_with_values(column.values(sentence, rules, as_saved=True), rules)
        shard.release()
    return (counts / max(total, 1)).tolist()


def _rules_with_values(values: Values, rules: RuleList) -> int:
    """Count a sentence's rules that get a value other than 0.

    A row of `values` stands for a rule application, a source side or a rule, as the feature declares.
    """
    is_set = np.zeros(len(values.dense), bool)
    for column in values.dense.T:
        is_set |= np.abs(column) > 0  # false for NaN, which stands for no value
    is_set[values.sparse_rows[values.sparse_values != 0]] = True
    if values.applications:
        running_total = np.concatenate([[0], np.cumsum(is_set)])
        set_rows_by_rule = np.diff(running_total[values.applications.rule_starts])
        return int(np.count_nonzero(set_rows_by_rule))
    if values.level is Level.SIDE:
        is_set = is_set[rules.sides]
    return int(np.count_nonzero(is_set))
