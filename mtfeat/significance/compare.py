"""Compare systems, each with one or more tuning runs, against a baseline."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from mtfeat.errors import InputError, unknown_name
from mtfeat.metrics.given import GivenScores, score_counts
from mtfeat.metrics.spacing import needed_tokenizer
from mtfeat.significance import inputs as reading
from mtfeat.significance import mismatches
from mtfeat.significance.judging import judged
from mtfeat.significance.results import Comparison, ScoredSystem
from mtfeat.significance.settings import CompareSettings
from mtfeat.text.prepare import restore_lines
from mtfeat.text.wmt_sets import SentenceFile, read_sentence_file
from mtfeat.textio import StrPath

_log = logging.getLogger(__name__)


def warn(warnings: Iterable[str | None]) -> tuple[str, ...]:
    """Log those that there are, and return them."""
    found = tuple(filter(None, warnings))
    for warning in found:
        _log.warning("%s", warning)
    return found


def _controls(names: Sequence[str], against: Mapping[str, str] | None) -> dict[str, str | None]:
    """The system that each is tested against."""
    for name, control in (against or {}).items():
        for each in (name, control):
            if each not in names:
                raise InputError(unknown_name("system", each, names))
        if name == control:
            raise InputError(f"'{name}' is to be tested against itself. Name another system.")
        if name == names[0]:
            raise InputError(f"'{name}' is the baseline, which is tested against nothing. Put another first.")
    return {**dict.fromkeys(names, names[0]), names[0]: None, **(against or {})}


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


def _documents(docs: StrPath | None, files: Sequence[SentenceFile]) -> tuple[list[str] | None, str | None]:
    """Those of `docs`, or else of the first file that has any."""
    if docs is not None:
        return reading.read_documents(docs, files[0])
    return next(filter(None, (file.documents for file in files)), None), None


def _finish(comparison: Comparison, documents: Sequence[str] | None, tuned_on: bool = False) -> Comparison:
    if documents is not None:
        numbers = {name: number for number, name in enumerate(dict.fromkeys(documents))}
        units = np.array([numbers[name] for name in documents])
        comparison = replace(comparison, units=units, by_document=True)
    comparison = judged(comparison)
    if tuned_on:  # no test is reported there, so equal runs take nothing from one
        return comparison
    return replace(comparison, warnings=comparison.warnings + warn(map(_copy_warning, comparison.systems)))


def compare(
    systems: Mapping[str, Sequence[StrPath]],
    references: Sequence[StrPath],
    settings: CompareSettings | None = None,
    *,
    docs: StrPath | None = None,
    against: Mapping[str, str] | None = None,
    jobs: int | None = None,
    tuned_on: bool = False,
) -> Comparison:
    """Score each system's files, its tuning runs, and test every system against the first.

    docs: a file that names each sentence's document, which is then the unit of the test.
    against: for a system that is to meet another than the first, that one's name.
    tuned_on: these are the sentences that the runs were tuned on, so equal runs need no warning.
    """
    settings = settings or CompareSettings()
    files = reading.system_files(systems)
    controls = _controls(list(files), against)
    reference_files = reading.listed_paths(references, "the references")
    texts = reading.read_texts(files, reference_files)
    documents, doubt = _documents(docs, texts.files)
    outputs, wanted = texts.outputs, [lines for _, lines in texts.references]
    if settings.detokenize:
        outputs = {key: list(restore_lines(lines, settings.detokenize)) for key, lines in outputs.items()}
    metrics = settings.create_metrics(len(wanted), needed_tokenizer(wanted[0]))
    faults = mismatches.find(
        texts.references, [(path, lines) for (path, _), lines in outputs.items()], metrics, settings.lowercase
    )
    warnings = warn([*texts.notes, *faults, doubt])  # before the counting, which may be long
    counts = {metric.name: metric.count_texts(list(outputs.values()), wanted, jobs) for metric in metrics}
    measured = []
    for name, paths in files.items():
        rows = [list(outputs).index((path, name)) for path in paths]
        own = {metric: table[rows] for metric, table in counts.items()}
        measured.append(
            ScoredSystem(name, paths, [outputs[path, name] for path in paths], own, controls[name])
        )
    return _finish(
        Comparison(tuple(measured), metrics, settings, reference_files, wanted, warnings), documents, tuned_on
    )


def compare_scores(
    systems: Mapping[str, Sequence[StrPath]],
    settings: CompareSettings | None = None,
    *,
    lower_is_better: bool = False,
    references: Sequence[StrPath] = (),
    docs: StrPath | None = None,
    against: Mapping[str, str] | None = None,
) -> Comparison:
    """`compare`, for files that hold a score for each sentence. `references` are shown in the report."""
    settings = settings or CompareSettings()
    settings.require_no_text_settings()
    files = reading.system_files(systems)
    controls = _controls(list(files), against)
    given = reading.read_scores(dict.fromkeys(path for paths in files.values() for path in paths))
    scores = {path: reading.parse_scores(file) for path, file in given.items()}
    texts = [read_sentence_file(path, "reference") for path in references]
    every = [*texts, *given.values()]
    every = [reading.require_in_step(file, every[0]) for file in every]
    documents, doubt = _documents(docs, every)
    metric = GivenScores(not lower_is_better, float(np.nanmean(np.abs(list(scores.values())))))
    measured = []
    for name, runs in files.items():
        table = np.array([scores[path] for path in runs])
        wordings = [list(map(repr, row)) for row in table.tolist()]
        measured.append(
            ScoredSystem(name, runs, wordings, {metric.name: score_counts(table)}, controls[name])
        )
    wanted = [lines for file in every[: len(texts)] for lines in file.versions.values()]
    found = Comparison(
        tuple(measured), (metric,), settings, tuple(map(str, references)), wanted, warn([doubt])
    )
    return _finish(found, documents)
