"""Gathering an experiment's details for the report: tuning curves, weights, explanations and diagnoses."""

from __future__ import annotations

import shlex
from collections.abc import Mapping
from importlib.metadata import version
from platform import python_version

from mtfeat import __version__
from mtfeat.experiment.compositionality.idioms import suspects_by_set
from mtfeat.experiment.compositionality.phrases import count_kept, marked_sources
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.reporting.diagnoses import diagnose_sets
from mtfeat.experiment.reporting.explanations import explain_changes
from mtfeat.report.details import Details, SetDiagnosis
from mtfeat.significance.results import Comparison
from mtfeat.tuning.result import TuningResult

_PLOTTED_WEIGHTS = 4  # of each feature


def report_details(plan: Plan, comparisons: Mapping[str, Comparison]) -> Details:
    experiment = plan.experiment
    file = plan.context.file
    sources = marked_sources(plan)
    diagnoses = diagnose_sets(plan)
    tunings: dict[str, list[TuningResult]] = {name: [] for name in experiment.sets}
    for run in plan.runs:
        tunings[run.feature_set].append(plan.tuning(run))
    weights = {}
    for name, results in tunings.items():
        plotted = _plotted_names(plan, name, diagnoses.get(name))
        if plotted:
            weights[name] = [{each: result.weights.get(each, 0.0) for each in plotted} for result in results]
    return Details(
        sources={name: [each.sentence for each in marked] for name, marked in sources.items()},
        suspects=suspects_by_set(plan, comparisons, sources),
        curves={name: [result.curve for result in results] for name, results in tunings.items()},
        weights=weights,
        kept=count_kept(plan, sources),
        changes=explain_changes(plan, {name: comparisons[name] for name in experiment.test}),
        diagnoses=diagnoses,
        title=experiment.title,
        notice=experiment.notice,
        command=shlex.join(["mtfeat", "run", file.path.name]),
        settings=file.text,
        versions={
            "mtfeat": __version__,
            "Python": python_version(),
            "sacrebleu": version("sacrebleu"),
            "numpy": version("numpy"),
        },
    )


def _plotted_names(plan: Plan, feature_set: str, diagnosis: SetDiagnosis | None) -> list[str]:
    """Choose the weights to plot. For a feature with many, these are the ones that move the scores most."""
    names: list[str] = []
    for spec in plan.features_of(feature_set):
        ranked = diagnosis.features[spec.name].weights if diagnosis else spec.columns
        names += list(ranked)[:_PLOTTED_WEIGHTS]
    return names
