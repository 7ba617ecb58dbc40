"""Refusing settings of an experiment that would have no effect, or that cannot all be met."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

from mtfeat.errors import unknown_name
from mtfeat.experiment.experiment_file import ExperimentFile
from mtfeat.experiment.settings import Experiment, LanguageModelSection

_Conflict: TypeAlias = tuple[str, tuple[str, ...]]  # a message, and the nested keys of the setting


def check_conflicts(file: ExperimentFile) -> None:
    experiment = file.parse()
    for find in (_unused_by_given_files, _contradictions, _bad_controls):
        for message, keys in find(experiment):
            raise file.error(message, *keys)


def _changed_keys(section: object) -> list[str]:
    """List the keys of a section that are not at their defaults."""
    default = type(section)()
    return [key for key, value in vars(section).items() if value != getattr(default, key)]


def _unused_by_given_files(experiment: Experiment) -> Iterator[_Conflict]:
    """Find settings for making something that the user has supplied as a file."""
    # Each row has a section's place in the file, the section, and its keys that name ready-made files.
    rows: list[tuple[tuple[str, ...], object, tuple[str, ...]]] = [(("lm",), experiment.lm, ("file",))]
    for name, feature_set in experiment.sets.items():
        rows.append((("sets", name, "lm"), feature_set.lm, ("file",)))
    rows += [
        (("vectors",), experiment.vectors, ("words", "contexts")),
        (("pairs",), experiment.pairs, ("file",)),
        (("subwords",), experiment.subwords, ("model",)),
        (("model",), experiment.model, ("folder",)),
    ]
    for name, model in experiment.models.items():
        rows.append((("models", name), model, ("folder",)))

    for keys, section, file_keys in rows:
        main_key = file_keys[0]
        if getattr(section, main_key, None) is None:
            continue
        for key in _changed_keys(section):
            if key not in file_keys:
                message = f"{key} has no effect, since {main_key} is given. Remove one of the two."
                yield message, (*keys, key)


def _contradictions(experiment: Experiment) -> Iterator[_Conflict]:
    """Find pairs of settings that exclude each other, and settings that lack one which they need."""
    decoder = experiment.decoder
    if experiment.vectors.contexts and not experiment.vectors.words:
        yield "context vectors need their word vectors. Add words.", ("vectors", "contexts")
    if decoder.config and experiment.lm != LanguageModelSection():
        yield (
            "[lm] has no effect, since the decoder's config names the model. Remove one of the two.",
            ("lm",),
        )
    if experiment.phrase_table:
        for key in _changed_keys(experiment.extract):
            yield f"{key} is for grammars, not for [phrase_table]. Remove one of the two.", ("extract", key)
        if decoder.config or not experiment.train:
            message = "this makes a system from [train] text. Give that, and no [decoder] config."
            yield message, ("phrase_table",)
        if decoder.name == "cdec":
            yield 'cdec decodes no phrase table. Remove the name, or set it to "moses".', ("decoder", "name")
    if experiment.subwords and experiment.train and experiment.train.alignment:
        message = "this alignment is of words, not subwords. Remove it, and the subwords are aligned."
        yield message, ("train", "alignment")
    prepare = experiment.prepare
    if prepare and prepare.target_segmenter == "newmm" and not prepare.restore:
        message = "the words must be joined again to be scored. Add restore = true."
        yield message, ("prepare", "target_segmenter")
    if experiment.restores_text and experiment.compare.detokenize:
        yield (
            "with restore = true, the output is detokenised already. Remove this.",
            ("compare", "detokenize"),
        )
    if decoder.name == "cdec" and decoder.rule_limit:
        yield "cdec has no rule limit. Remove it, or choose another decoder.", ("decoder", "rule_limit")
    if experiment.cluster and bool(experiment.cluster.scheduler) == bool(experiment.cluster.queue):
        yield "give either scheduler (an address) or queue (slurm or sge).", ("cluster",)


def _bad_controls(experiment: Experiment) -> Iterator[_Conflict]:
    """Find feature sets whose `against` names no set that they can be tested against."""
    baseline = next(iter(experiment.sets))
    for name, section in experiment.sets.items():
        control = section.against
        keys = ("sets", name, "against")
        if control is None:
            continue
        if control not in experiment.sets:
            yield unknown_name("set", control, experiment.sets), keys
        if control == name:
            yield f"{name} is tested against itself. Name another set.", keys
        if name == baseline:
            yield f"{name} is the first set, and so the baseline. Put {control} before it.", keys
