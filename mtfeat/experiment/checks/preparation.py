"""Checking, on samples, that an experiment's texts are split into words and are all prepared alike."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from mtfeat.config.segments import read_segments
from mtfeat.corpus.preparation_checks import missed_preparation, refuse_mismatch, refuse_unsegmented
from mtfeat.errors import InputError
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.settings import DEV
from mtfeat.experiment.texts import SIDES, Side
from mtfeat.system.rule_sources import Extraction
from mtfeat.text.prepare import line_preparer
from mtfeat.text.segmenting import require_segmenter, segmenter_for
from mtfeat.text.sentences import parallel_sentences, read_sentence_file
from mtfeat.text.token_form import TokenForm
from mtfeat.textio import split_words

_SAMPLED_LINES = 2000
_FEWEST_LINES = 20  # fewer may all lack a capital by chance
_CURE = "Give all texts raw, with [prepare] and no alignment, or prepare all alike: mtfeat prepare"


class _Sample(NamedTuple):
    """The first lines of a text, prepared as the experiment will prepare them."""

    path: Path
    lines: list[str]

    @property
    def words(self) -> Counter[str]:
        return Counter(word for line in self.lines for word in split_words(line))


def check_preparation(plan: Plan) -> None:
    _require_segmenters(plan)
    extracted = [name for name, each in plan.sets.items() if isinstance(each.rule_source, Extraction)]
    if not extracted:  # ready-made rules come with no training text to compare with
        return
    source, target = _training_samples(plan)
    _require_words(plan, source, "source")
    _require_words(plan, target, "target")
    knows_source = source.words.__contains__
    knows_target = target.words.__contains__
    for name in extracted:
        files = plan.experiment.sentence_sets[name]
        lines = (segment.text for segment in read_segments(files.source))
        sample = _sample(plan, files.source, lines, "source")
        _require_words(plan, sample, "source")
        refuse_mismatch(sample.words, knows_source, knows_target, source.path, sample.path, _CURE)
        _refuse_further_preparation(source, sample)
        if name == DEV:
            _check_dev_references(plan, target)


def _require_segmenters(plan: Plan) -> None:
    for side in SIDES:
        preparation = plan.texts.preparation(side)
        if preparation is not None and preparation.segmenter is not None:
            try:
                require_segmenter(preparation.segmenter)
            except InputError as error:
                raise plan.context.error(error.message, "prepare", f"{side}_segmenter") from None


def _sample(plan: Plan, path: Path, lines: Iterable[str], side: Side) -> _Sample:
    preparation = plan.texts.preparation(side)
    first_lines = islice(lines, _SAMPLED_LINES)
    if preparation is None:
        return _Sample(path, list(first_lines))
    prepare = line_preparer(preparation)
    return _Sample(path, [prepare(line) for line in first_lines])


def _training_samples(plan: Plan) -> list[_Sample]:
    train = plan.experiment.train
    assert train is not None
    paths = [train.source, train.target]
    samples = []
    for path, lines, side in zip(paths, parallel_sentences(paths, plan.texts.languages), SIDES, strict=True):
        if train.alignment is None:
            samples.append(_sample(plan, path, lines, side))
        else:  # an alignment counts the tokens as given
            samples.append(_Sample(path, list(islice(lines, _SAMPLED_LINES))))
    return samples


def _require_words(plan: Plan, sample: _Sample, side: Side) -> None:
    """Refuse text such as raw Chinese, whose tokens would be whole clauses, unless subwords will split it."""
    if plan.experiment.subwords is not None:
        return
    cure = "Add [subwords] to the experiment."
    segmenter = segmenter_for(plan.texts.language(side) or "")
    if segmenter is not None:
        cure = f'Write {side}_segmenter = "{segmenter.name}" under [prepare], or add [subwords].'
    train = plan.experiment.train
    if train is not None and train.alignment is not None:
        cure += " Either needs the text aligned again, so remove the alignment."
    refuse_unsegmented(sample.lines, sample.path, cure)


def _refuse_further_preparation(training: _Sample, sample: _Sample) -> None:
    """Refuse a sample that is lowercased or tokenised, say, while most of the training text is not."""
    if len(sample.lines) < _FEWEST_LINES:
        return
    form = TokenForm.of(sample.lines)
    lacking = Counter(form.lacking_in(line) for line in training.lines)
    for step, count in lacking.items():
        if step is not None and 2 * count > len(training.lines):
            message = f"unlike the training text {training.path}, this text is {step}. {_CURE}"
            raise InputError(message, sample.path)


def _check_dev_references(plan: Plan, training: _Sample) -> None:
    """Refuse dev references that are prepared otherwise than the training text.

    Tuning compares them with the output word for word, unless [tuning] lowercases or tokenises both.
    """
    tuning = plan.experiment.tuning
    if tuning.lowercase or tuning.tokenize != "none":
        return
    for path in plan.experiment.dev.references:
        sample = _sample(plan, path, read_sentence_file(path, "reference").lines, "target")
        missed = missed_preparation(sample.words, training.words.__contains__)
        if missed:
            raise InputError(f"unlike the training text {training.path}, this text {missed}. {_CURE}", path)
        _refuse_further_preparation(training, sample)
