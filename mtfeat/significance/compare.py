"""Comparing systems, each with one or more tuning runs, against a baseline.

`compare` scores translations, and `compare_scores` takes sentence scores from elsewhere. Both read and check
their inputs, count each sentence's statistics, and leave the tests to `scoring.py`.
"""

from __future__ import annotations

import itertools
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.base import Metric
from mtfeat.metrics.given_scores import GivenScores, score_counts
from mtfeat.metrics.spacing import needed_tokenizer
from mtfeat.significance import inputs, mismatches
from mtfeat.significance.blocks import consecutive_blocks
from mtfeat.significance.groups import compare_groups
from mtfeat.significance.inputs import Text, Texts
from mtfeat.significance.results import Comparison, HashedInput, ScoredSystem
from mtfeat.significance.score_inputs import Scores, gather_scores
from mtfeat.significance.scoring import with_scores
from mtfeat.significance.settings import CompareSettings
from mtfeat.significance.wording import listing
from mtfeat.text.prepare import restore_lines
from mtfeat.text.sentence_file import SentenceFile
from mtfeat.textio import StrPath

_log = logging.getLogger(__name__)

_OVERRIDE = "To score the text as it stands, add --as-is (in an experiment, as_is = true under [compare])."


def warn(warnings: Iterable[str | None]) -> tuple[str, ...]:
    """Log the warnings that are not None, and return them."""
    found = tuple(filter(None, warnings))
    for warning in found:
        _log.warning("%s", warning)
    return found


def _controls(names: Sequence[str], against: Mapping[str, str] | None) -> dict[str, str | None]:
    """Return the system that each is tested against."""
    if not names:
        raise InputError("there is no system to score. Give at least one.")
    baseline = names[0]
    controls: dict[str, str | None] = dict.fromkeys(names, baseline)
    controls[baseline] = None
    for name, control in (against or {}).items():
        for each in (name, control):
            if each not in names:
                raise InputError(unknown_name("system", each, names))
        if name == control:
            raise InputError(f"'{name}' is to be tested against itself. Name another system.")
        if name == baseline:
            raise InputError(f"'{name}' is the baseline, which is tested against nothing. Put another first.")
        controls[name] = control
    return controls


def _copy_warning(system: ScoredSystem) -> str | None:
    if not system.copies:
        return None
    copies = ", ".join(
        f"run {copy + 1} ({Path(system.files[copy]).name}) is a copy of run {original + 1}"
        for copy, original in system.copies.items()
    )
    return (
        f"{system.name}: {copies}. Equal outputs are no further evidence, so the test counts "
        f"{system.distinct_runs} of its {len(system.files)} runs."
    )


def _paths(files: Iterable[SentenceFile]) -> tuple[str, ...]:
    return tuple(os.fspath(file.path) for file in files)


def _translations(files: Iterable[SentenceFile]) -> list[tuple[str, list[str]]]:
    """Return every translation that the files hold, each with its file's name."""
    return [(os.fspath(file.path), lines) for file in files for lines in file.versions.values()]


def _hashed(role: str, files: Iterable[SentenceFile]) -> tuple[HashedInput, ...]:
    return tuple(HashedInput.of(role, path, lines) for path, lines in _translations(files))


def _own_documents(files: Iterable[SentenceFile]) -> list[str] | None:
    """Return each sentence's document from the first file that names them, as a WMT set does."""
    return next((file.documents for file in files if file.documents), None)


class _Labels:
    """Each sentence's document and group. They are read first, so that an error in them costs no scoring.

    `docs` and `by` are the user's files or lists, which must be in step with `first`. `known` are the
    documents that the texts name themselves.
    """

    def __init__(
        self, docs: Text | None, by: Text | None, first: SentenceFile, known: Sequence[str] | None
    ) -> None:
        self.documents = known if known and len(set(known)) > 1 else None
        self.groups: Sequence[str] | None = None
        self.inputs: tuple[HashedInput, ...] = ()
        if docs is not None:
            file = inputs.read_documents(docs, first)
            self.documents = file.lines if len(set(file.lines)) > 1 else None
            self.inputs += _hashed("documents", [file])
        if by is not None:
            file = inputs.read_labels(by, first, "label")
            self.groups = file.lines
            self.inputs += _hashed("groups", [file])


def _with_units(comparison: Comparison, documents: Sequence[str] | None) -> Comparison:
    """Set the unit of the test: the one that the settings name, or else the document or the block."""
    wanted = comparison.settings.unit
    if wanted == "document" and documents is None:
        raise InputError("the unit is the document, but the documents are unknown. Give them with --docs.")
    if wanted in (None, "document") and documents is not None:
        numbers = {name: number for number, name in enumerate(dict.fromkeys(documents))}
        return replace(comparison, unit="document", units=np.array([numbers[name] for name in documents]))
    if wanted == "sentence":
        return comparison
    text = comparison.references[0] if comparison.references else ()
    blocks = consecutive_blocks(comparison.sentences, text)
    if blocks[-1] + 1 == comparison.sentences:  # the set is so small that each block is one sentence
        return comparison
    return replace(comparison, unit="block", units=blocks)


def _finish(comparison: Comparison, labels: _Labels, tuned_on: bool = False) -> Comparison:
    """Test the systems on the whole set and on each group."""
    comparison = with_scores(_with_units(comparison, labels.documents))
    warnings = []
    if not tuned_on:  # no test is reported there, so equal runs take nothing from one
        warnings = list(map(_copy_warning, comparison.systems))
    groups = {}
    if labels.groups is not None:
        groups = compare_groups(comparison, labels.groups)
        left_out = [label for label in dict.fromkeys(labels.groups) if label not in groups]
        if left_out:
            warnings.append(
                f"some system has no scores to compare in {listing(left_out)}, which is left out."
            )
    return replace(
        comparison,
        groups=groups,
        warnings=comparison.warnings + warn(warnings),
        inputs=comparison.inputs + labels.inputs,
    )


def _check_texts(
    references: mismatches.Files,
    outputs: mismatches.Files,
    metrics: Sequence[Metric],
    settings: CompareSettings,
) -> list[str]:
    """Refuse texts whose scores would be wrong, unless the user insists. Return the warnings."""
    faults = mismatches.find(references, outputs, metrics, settings.lowercase)
    if faults and not settings.as_is:
        raise InputError("\n".join([*faults, _OVERRIDE]))
    return faults + mismatches.find_warnings(references, outputs, metrics)


def compare(
    systems: Mapping[str, Texts],
    references: Texts,
    settings: CompareSettings | None = None,
    *,
    docs: Text | None = None,
    by: Text | None = None,
    against: Mapping[str, str] | None = None,
    jobs: int | None = None,
    tuned_on: bool = False,
) -> Comparison:
    """Score each system's tuning runs, and test every system against the first.

    Each run and each reference is a file, or a list of sentences. Where a reference is such a list, a flat
    list of strings is a system's one run; otherwise it names the files of its runs.

    docs: each sentence's document, which is then the unit of the test.
    by: each sentence's group, for scores and tests on each.
    against: for a system that is to be tested against another than the first, that one's name.
    tuned_on: these are the sentences that the runs were tuned on, so equal runs need no warning.
    """
    settings = settings or CompareSettings()
    controls = _controls(list(systems), against)
    texts = inputs.read_texts(systems, references)
    runs = list(itertools.chain.from_iterable(texts.outputs.values()))
    labels = _Labels(docs, by, texts.references[0], _own_documents([*texts.references, *runs]))

    named_references = _translations(texts.references)
    reference_lines = [lines for _, lines in named_references]
    outputs = [run.lines for run in runs]
    if settings.detokenize:
        outputs = [list(restore_lines(lines, settings.detokenize)) for lines in outputs]
    metrics = settings.create_metrics(len(reference_lines), needed_tokenizer(reference_lines[0]))
    named_outputs = list(zip(_paths(runs), outputs, strict=True))
    warnings = warn(texts.notes + _check_texts(named_references, named_outputs, metrics, settings))

    counts = {metric.name: metric.count_texts(outputs, reference_lines, jobs) for metric in metrics}
    scored = []
    start = 0
    for name, files in texts.outputs.items():
        rows = slice(start, start + len(files))
        own_counts = {metric: table[rows] for metric, table in counts.items()}
        scored.append(ScoredSystem(name, _paths(files), outputs[rows], own_counts, controls[name]))
        start = rows.stop
    hashes = _hashed("reference", texts.references) + _hashed("output", runs)
    comparison = Comparison(
        tuple(scored), metrics, settings, _paths(texts.references), reference_lines, warnings, inputs=hashes
    )
    return _finish(comparison, labels, tuned_on)


def compare_scores(
    systems: Mapping[str, Scores | Sequence[Scores]] | StrPath,
    settings: CompareSettings | None = None,
    *,
    lower_is_better: bool | None = None,
    references: Texts = (),
    docs: Text | None = None,
    by: Text | None = None,
    against: Mapping[str, str] | None = None,
) -> Comparison:
    """Do as `compare` does, with a given score for each sentence. A run is a file, or a list of numbers.

    systems: each system's runs, or one table that holds the scores of all.
    lower_is_better: the direction, where the files do not tell it; higher is better if nobody says.
    references: these are shown in the report.
    """
    settings = settings or CompareSettings()
    settings.require_no_text_settings()
    if isinstance(systems, str | os.PathLike):
        systems = {os.fspath(systems): systems}
    reference_files = inputs.read_references(references) if references else []
    declared = None if lower_is_better is None else not lower_is_better
    given = gather_scores(systems, declared, reference_files[0] if reference_files else None)
    controls = _controls(list(given.systems), against)
    runs = list(itertools.chain.from_iterable(given.systems.values()))
    known_documents = _own_documents(reference_files) or given.documents
    first = reference_files[0] if reference_files else runs[0]
    labels = _Labels(given.labels(docs), given.labels(by), first, known_documents)

    all_scores = np.array([run.lines for run in runs], float)
    magnitude = float(np.nanmean(np.abs(all_scores)))
    metric = GivenScores(given.metric, given.higher_is_better, magnitude)
    scored = []
    for name, files in given.systems.items():
        outputs = [file.lines for file in files]
        counts = {metric.name: score_counts(np.array(outputs, float))}
        scored.append(ScoredSystem(name, _paths(files), outputs, counts, controls[name]))
    reference_lines = [lines for _, lines in _translations(reference_files)]
    hashes = _hashed("reference", reference_files) + _hashed("scores", runs)
    comparison = Comparison(
        tuple(scored), (metric,), settings, _paths(reference_files), reference_lines, inputs=hashes
    )
    return _finish(comparison, labels)
