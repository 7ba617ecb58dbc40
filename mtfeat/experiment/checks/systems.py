"""Checking that each feature set's system can be built, tuned and scored with the programs at hand."""

from __future__ import annotations

import logging
import shlex
from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from mtfeat.annotation.checks import check_rule_features, scores_rules
from mtfeat.backends import decoder_class
from mtfeat.config.segments import read_segments
from mtfeat.corpus.align import find_aligner
from mtfeat.errors import InputError, unknown_name
from mtfeat.experiment.plan import Plan
from mtfeat.lm.loading import ARPA_MARK, BINARY_MARKS, refuse_mapped_model
from mtfeat.rules.table import read_table
from mtfeat.text.nltk_data import TAGGER, require_nltk_data
from mtfeat.textio import open_bytes
from mtfeat.tuning.tuners import find_tuner_program

logger = logging.getLogger(__name__)

_HEAD_BYTES = 1 << 16  # of a language model, enough to find the header that marks its format


def check_systems(plan: Plan) -> None:
    _check_language_models(plan)
    _check_dropped_features(plan)
    _check_fixed_weights(plan)
    _check_feature_names(plan)
    decoder_class(plan.base.decoder_name).check(plan.base.config(), plan.base.decoder_settings)
    _check_needs_of_features(plan)
    _check_labels(plan)
    _check_tuner(plan)
    train = plan.experiment.train
    if train and any(step.kind == "align" and not step.done for step in plan.cache.steps.values()):
        find_aligner(train.aligner)  # raises if it is not installed
    plan.experiment.compare.create_metrics()  # raises for an unknown metric or tokeniser


def check_history_models(plan: Plan, feature_sets: Iterable[str]) -> None:
    """Require that the decoder can search with these sets' models of target history, such as JointLM.

    Where it cannot, the error gives the command that rescores n-best lists with them.
    """
    decoder = decoder_class(plan.base.decoder_name)
    file = plan.context.file.path
    for set_name in feature_sets:
        specs = [plan.features.declared[name] for name in plan.experiment.sets[set_name].names]
        specs = [spec for spec in specs if spec.has_history and spec.is_ready]
        check_rule_features(specs, (), file)
        models = chain.from_iterable(spec.history_models for spec in specs)
        for model in models:
            obstacle = decoder.obstacle_to(model)
            if not obstacle:
                continue
            command = shlex.join(["mtfeat", "try", str(file), "--set", set_name])
            message = (
                f'{obstacle}. Set name = "builtin" in [decoder], '
                f"or rescore the k-best lists of a baseline without it: {command}"
            )
            raise plan.context.error(message, "sets", set_name)


def _check_language_models(plan: Plan) -> None:
    for lm in dict.fromkeys(section.lm for section in plan.experiment.sets.values()):
        plan.base.decoding_inputs(lm)  # reads every file that the config names
        model = plan.base.language_model(lm)
        is_trained = model is not None and model.step is not None
        if not is_trained:
            for path in plan.base.config(lm).language_model_files:
                _check_language_model(path, plan.base.decoder_name)


def _check_language_model(path: Path, decoder: str) -> None:
    if decoder != "builtin":
        refuse_mapped_model(path, decoder)
    with open_bytes(path) as stream:
        head = stream.read(_HEAD_BYTES)
    is_arpa = ARPA_MARK in head.replace(b"\0", b"")  # UTF-16 has a zero byte beside each letter
    if not is_arpa and not head.startswith(BINARY_MARKS):
        raise InputError("this is no language model. Give an ARPA file or a KenLM binary.", path)


def _check_dropped_features(plan: Plan) -> None:
    weights = plan.base.starting_weights
    for set_name, section in plan.experiment.sets.items():
        for name in section.drop:
            if name in plan.features.declared:
                message = f"a set has only the features that it lists. Leave {name} out, and do not drop it."
            elif name not in weights:
                message = unknown_name("feature of the starting weights,", name, weights)
            elif not any(weight for other, weight in weights.items() if other not in section.drop):
                message = "no feature with a starting weight is left. Drop fewer."
            else:
                continue
            raise plan.context.error(message, "sets", set_name, "drop")


def _check_fixed_weights(plan: Plan) -> None:
    weights = plan.base.starting_weights
    known = list(weights)
    for spec in plan.features.declared.values():
        known += spec.columns
    for name, weight in plan.experiment.tuning.fix.items():
        if name not in known:
            raise plan.context.error(unknown_name("weight", name, known), "tuning", "fix")
        if weight is None and name not in weights:
            logger.warning(
                "%s is fixed at 0, and so has no effect. To give it a weight, write: fix = { %s = -10 }",
                name,
                name,
            )


def _check_feature_names(plan: Plan) -> None:
    """Require that each name stands for one feature, in the weights and in the report."""
    writers: dict[str, str] = {}
    for spec in plan.features.declared.values():
        for name in spec.columns:
            first = writers.setdefault(name, spec.name)
            if first != spec.name:
                message = f"{first} and {spec.name} both write {name}. Rename it in one of the two."
                raise plan.context.error(message, "sets")
    for files in plan.experiment.sentence_sets.values():
        grammars = [path for segment in read_segments(files.source) for path in segment.grammars]
        if grammars:
            next(read_table(grammars[0], taken=list(writers)), None)  # refuses rules that have such a name


def _check_needs_of_features(plan: Plan) -> None:
    """Check what the features ask of the decoder and of NLTK."""
    features = [spec for spec in plan.features.declared.values() if scores_rules(spec)]
    if plan.base.decoder_name != "builtin" and any(spec.is_span_specific for spec in features):
        plan.base.config().with_rules(None).require_takes_marks()
    lacks_tags = any(files.tags is None for files in plan.experiment.sentence_sets.values())
    if lacks_tags and any(spec.declarations.needs_tagger for spec in plan.features.declared.values()):
        require_nltk_data(TAGGER)


def _check_labels(plan: Plan) -> None:
    experiment = plan.experiment
    for spec in plan.features.declared.values():
        if not spec.declarations.needs_labels:
            continue
        unlabelled = [name for name, files in experiment.sentence_sets.items() if files.labels is None]
        if spec.declarations.needs_corpus and experiment.train and experiment.train.labels is None:
            unlabelled.insert(0, "train")
        if unlabelled:
            name = unlabelled[0]
            keys = ("test", name) if name in experiment.test else (name,)
            message = f'{spec.name} needs a label for each line of {name}. Add: labels = "FILE"'
            raise plan.context.error(message, *keys)


def _check_tuner(plan: Plan) -> None:
    tuner = plan.experiment.tuning.tuner
    find_tuner_program(plan.experiment.tuning)
    if tuner == "cdec-mira" and plan.base.decoder_name != "cdec":
        message = 'cdec-mira decodes with cdec. Set name = "cdec" in [decoder].'
        raise plan.context.error(message, "tuning", "tuner")
    for spec in plan.features.declared.values():
        if tuner.endswith("mert") and spec.declarations.open_ended:
            message = f"MERT does not tune sparse features, such as {spec.name}. Choose mira or pro."
            raise plan.context.error(message, "tuning", "tuner")
