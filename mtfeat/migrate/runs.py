"""Upgrading, in place, a run folder that an earlier release made (format 1).

Each old step that the experiment still calls for is *adopted*: it is renamed to today's key, and gets
checksums. Steps of other settings stay as they are, and are adopted if the experiment returns to those
settings.
"""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from mtfeat.annotation.learned import corpus_inputs
from mtfeat.annotation.registry import is_built_in
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.cache import Product, Step, digest
from mtfeat.experiment.plan import Plan
from mtfeat.migrate.features import old_feature_key, old_training_key
from mtfeat.migrate.old_steps import OldSteps
from mtfeat.migrate.tuning_runs import OldTuningRuns
from mtfeat.saved import MANIFEST
from mtfeat.system.rules import Rules
from mtfeat.textio import write_text

# Kinds of step.
_TEXT_AND_MODELS = {"sentences", "prepare", "subwords", "pieces", "align", "lm", "vectors", "pivot", "model"}
_WORTH_KEEPING = {*_TEXT_AND_MODELS, "train", "tune", "decode"}


def has_old_steps(plan: Plan) -> bool:
    return any(manifest["format"] == 1 for _, manifest in plan.cache.finished())


def possible_homes(folder: Path) -> list[Path]:
    """List the folders in which the experiment file of an old run may be. The first release noted none."""
    note = folder / "steps/.home"
    noted = [Path(os.fsdecode(note.read_bytes()))] if note.exists() else []
    return list(dict.fromkeys([*noted, *folder.resolve().parents[:2], Path.cwd()]))


def upgrade_run_folder(plan: Plan) -> None:
    """Carry over the tuned weights and the translations, with the steps that they were made from."""
    if not has_old_steps(plan):
        return
    _raise_format(plan.folder / MANIFEST)
    old = OldSteps(plan.cache)
    for feature_set in plan.experiment.sets:
        plan.base.language_model(plan.experiment.sets[feature_set].lm)  # defines its step
    _adopt_text_and_models(plan, old)
    tuning_runs = OldTuningRuns(plan, old)
    for feature_set, section in plan.experiment.sets.items():
        if not all(plan.features.declared[name].is_ready for name in section.names):
            continue  # its model was never trained, so the set was never tuned
        features = plan.features_of(feature_set)
        _adopt_text_and_models(plan, old)  # a feature may be the first to need the alignment
        for spec in features:
            _adopt_training(plan, old, spec)
        for set_name in plan.sets:
            for rules in plan.rules(feature_set, set_name):
                _adopt_rules(plan, old, rules)
        tuning_runs.adopt(feature_set)
    if plan.experiment.test:  # `try` plans no test set, and must leave those for a run
        old.delete_all_but(_WORTH_KEEPING)


def _raise_format(path: Path) -> None:
    """Make earlier releases refuse the folder. They would not find the renamed steps, and tune again."""
    manifest = json.loads(path.read_bytes())
    if manifest["format"] == 1:
        write_text(path, json.dumps({**manifest, "format": 2}, indent=1) + "\n")


def _adopt_text_and_models(plan: Plan, old: OldSteps) -> None:
    for step in list(plan.cache.steps.values()):
        if step.kind in _TEXT_AND_MODELS:
            old_key = old.keys.of_text_or_model(step, old.of_kind(step.kind))
            old.adopt(step, [old_key])


def _adopt_training(plan: Plan, old: OldSteps, spec: FeatureSpec) -> None:
    """Keep what a built-in feature has learned.

    Training gives other last bits on another processor, and those would call for tuning again.
    """
    step = spec.learned.step if isinstance(spec.learned, Product) else None
    if step is not None and spec.corpus is not None and is_built_in(spec.kind):
        corpus = old.keys.translate(corpus_inputs(spec, plan.cache))
        old.keys.known[step.key] = digest(["train", {**corpus, "feature": old_training_key(spec)}])
        old.adopt(step, [old.keys.known[step.key]])


def _adopt_rules(plan: Plan, old: OldSteps, rules: Rules) -> None:
    """Adopt a shard's store and its built-in features' columns. A table is quick to filter again."""
    if plan.base.given_rules is not None:
        return
    source_inputs = old.keys.translate(rules.source_step.inputs)
    store_inputs = {"rules": old.shard_key(rules)}
    if "bitext" in source_inputs:  # the rules were extracted
        store_inputs.update(source_inputs)
    old_key = digest(["store", store_inputs])
    old.keys.known[rules.source_step.key] = old_key
    old.adopt(rules.source_step, [old_key])
    if rules.store_step is not rules.source_step:  # a feature adds rules, so the columns are of another store
        return
    for spec, step in zip(rules.system.rule_features, rules.column_steps, strict=True):
        if is_built_in(spec.kind):
            old.adopt(step, [digest(["column", _column_inputs(old, spec, step)])])


def _column_inputs(old: OldSteps, spec: FeatureSpec, step: Step) -> dict[str, Any]:
    """Return the inputs that format 1 hashed into the key of a feature's column."""
    today = old.keys.translate(step.inputs)
    key = old_feature_key(spec)
    if today["feature"]["corpus"] is not None:
        key["corpus"] = today["feature"]["corpus"]
    inputs = {
        "rules": today["rules"],
        "tags": today["tags"],
        "feature": digest(key),
        "learned": today["feature"]["learned"],
    }
    if spec.is_span_specific:
        inputs["span"] = today["span"]
    return inputs
