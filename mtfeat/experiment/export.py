"""Exporting one tuned run as a folder that translates anywhere."""

from __future__ import annotations

import logging
import statistics
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from mtfeat.annotation.saved_feature import FEATURES_FOLDER
from mtfeat.annotation.undeclared_files import opened_files
from mtfeat.errors import InputError
from mtfeat.experiment.plan import TRANSLATIONS, Plan, Run
from mtfeat.experiment.sentence_sets import read_side_data
from mtfeat.experiment.tuned_runs import open_tuned_runs
from mtfeat.saved import new_folder, require_replaceable, unlist_changed_files
from mtfeat.system.manifest import KIND, SavedSystem
from mtfeat.system.rule_sources import Grammars
from mtfeat.system.saving import exercise_features, save_system
from mtfeat.system.text_pipeline import TextPipeline
from mtfeat.system.translator import load_system
from mtfeat.text.protected_spans import has_span_token
from mtfeat.text.sentences import read_sentence_file
from mtfeat.text.token_form import TokenForm
from mtfeat.textio import StrPath, iter_lines, require_file

logger = logging.getLogger(__name__)

_CHECKED_SENTENCES = 5  # the exported system must translate this many as the run did


def export_system(
    run_folder: StrPath,
    output: StrPath,
    feature_set: str | None = None,
    *,
    run: int | None = None,
    experiment: StrPath | None = None,
    cased: Sequence[StrPath] = (),
    jobs: int | None = None,
) -> SavedSystem:
    """Write a feature set's tuning run, by default the one with the median dev score, for `load_system`.

    experiment: the experiment file, if it is not where the run folder expects it.
    cased: more raw text in the target language, for the truecaser.
    """
    require_replaceable(output, KIND)
    for path in cased:
        require_file(path)
    with (
        open_tuned_runs(run_folder, experiment, feature_set, run, jobs) as (plan, runs),
        new_folder(output, KIND) as folder,
    ):
        scores = {each: plan.tuning(each).bleu for each in runs}
        median = statistics.median_low(scores.values())
        chosen = next(each for each in runs if scores[each] == median)
        set_name = next(iter(plan.experiment.held_out))  # the system takes input like this set's
        system = plan.tuned_system(chosen, set_name)
        if isinstance(system.source, Grammars) and plan.base.given_rules is not None:
            message = (
                "this config has rules only for the experiment's own sentences. Name a whole table in it."
            )
            raise InputError(message, plan.experiment.decoder.config)
        system = replace(system, text=_text_pipeline(plan, cased))
        sample = plan.rules(chosen.feature_set, set_name, chosen.number)[0]
        saved = save_system(
            system, folder, sample, feature_set=chosen.feature_set, run=chosen.number, dev_bleu=median
        )
        _check_copy(plan, chosen, set_name, folder)
        # The check may have written to a feature's own log or cache, which would then fail its checksum.
        unlist_changed_files(folder, FEATURES_FOLDER)
    return saved


def _text_pipeline(plan: Plan, cased: Sequence[StrPath]) -> TextPipeline:
    """Add to the experiment's pipeline what a system needs for new text."""
    pipeline = plan.texts.pipeline
    if pipeline.preparation is None:
        pipeline = replace(pipeline, token_form=_token_form(plan))
    if not cased:
        return pipeline
    if pipeline.truecasing_model is None:
        raise InputError(
            "the experiment lowercases nothing, so there is no case to restore. Leave out --cased."
        )
    return replace(pipeline, truecasing_model=plan.texts.truecaser(list(map(Path, cased))))


def _token_form(plan: Plan) -> TokenForm:
    """Describe how the user's own source text was prepared, so that new input can be held to the same."""
    lines = []
    for files in plan.experiment.sentence_sets.values():
        lines += read_sentence_file(files.source, "source").lines
    return TokenForm.of(lines)


def _check_copy(plan: Plan, run: Run, set_name: str, folder: Path) -> None:
    """Require that the exported system translates as the run did, and warn of files that it reads outside."""
    files = plan.experiment.held_out[set_name]
    sample = plan.rules(run.feature_set, set_name, run.number)[0]
    with load_system(folder, program=plan.base.decoder_settings.program, jobs=1) as translator:
        docs, labels = read_side_data(files)
        translations = translator.translate_file(files.source, files.tags, docs=docs, labels=labels)
        found = list(islice(translations, _CHECKED_SENTENCES))
        outside = opened_files(translator.system.features, lambda specs: exercise_features(specs, sample))
    for path in outside:
        if not path.is_relative_to(folder):
            logger.warning(
                "a feature reads %s, so the system works only where that exists. Name the file in a setting, "
                "or from Path(__file__).parent.",
                path,
            )
    step = plan.decoding_step(run, set_name, 0)
    if not step.done:
        return
    words = sample.system.text.words
    expected = map(words, iter_lines(step.build() / TRANSLATIONS))
    pipeline = plan.texts.pipeline_for(set_name)
    for number, (in_run, in_copy) in enumerate(zip(expected, found, strict=False), 1):
        # An exported system always protects URLs and tags, so it may differ on a line that has one.
        is_protected_only_in_copy = not pipeline.protects and has_span_token(in_copy.source)
        if in_run == in_copy.tokens or is_protected_only_in_copy:
            continue
        # The run's translation may be that of another version's search, which pruned otherwise.
        (decoded_again,) = plan.translate(run, set_name, [0], only=[number - 1], derivation=False)
        if words(decoded_again.texts[0]) != in_copy.tokens:
            raise InputError(
                f"the exported system and the run translate line {number} of {set_name} differently. "
                "Seed any feature that is random, and list the files that it reads in its `files`.",
                files.source,
            )
