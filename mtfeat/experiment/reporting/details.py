"""Gathering an experiment's details for the report: tuning curves, weights, explanations and diagnoses."""

from __future__ import annotations

import shlex
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from platform import python_version

from mtfeat import __version__
from mtfeat.annotation.spec import FeatureSpec
from mtfeat.experiment.compositionality.idioms import suspects_by_set
from mtfeat.experiment.compositionality.phrases import count_kept, sources_with_phrases
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.reporting.diagnoses import SetDiagnosis, diagnose_sets
from mtfeat.experiment.reporting.explanations import explain_changes
from mtfeat.report.details import Details, ShownFeature
from mtfeat.significance.results import Comparison
from mtfeat.tuning.result import TuningResult

_PLOTTED_WEIGHTS = 4  # of each feature
_LISTED_WEIGHTS = 10  # of each feature, besides those of the values that it describes


def report_details(plan: Plan, comparisons: Mapping[str, Comparison]) -> Details:
    experiment = plan.experiment
    file = plan.context.file
    sources = sources_with_phrases(plan)
    diagnoses = diagnose_sets(plan)
    tunings: dict[str, list[TuningResult]] = {name: [] for name in experiment.sets}
    for run in plan.runs:
        tunings[run.feature_set].append(plan.tuning(run))
    features = {}
    weights = {}
    for name, results in tunings.items():
        shown = [_shown_feature(spec, results, diagnoses[name]) for spec in plan.features_of(name)]
        plotted = [value for feature in shown for value in list(feature.weights)[:_PLOTTED_WEIGHTS]]
        if shown:
            features[name] = shown
        if plotted:
            weights[name] = [{each: result.weights.get(each, 0.0) for each in plotted} for result in results]
    return Details(
        sources={name: [each.sentence for each in found] for name, found in sources.items()},
        suspects=suspects_by_set(plan, comparisons, sources),
        curves={name: [result.curve for result in results] for name, results in tunings.items()},
        weights=weights,
        kept=count_kept(plan, sources),
        changes=explain_changes(plan, {name: comparisons[name] for name in experiment.test}),
        features=features,
        source_language=experiment.source_language or "",
        target_language=experiment.target_language or "",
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


def _shown_feature(
    spec: FeatureSpec, results: Sequence[TuningResult], diagnosis: SetDiagnosis
) -> ShownFeature:
    """Describe a feature. Of many values, it shows first those that move the scores most."""
    use = diagnosis.features[spec.name]
    ranked = list(use.weights)[:_LISTED_WEIGHTS]
    weights = {}
    for name in [*ranked, *spec.descriptions]:
        weights[name] = sum(result.weights.get(name, 0.0) for result in results) / len(results)
    in_rules = diagnosis.in_rules.get(spec.name)
    return ShownFeature(spec.name, spec.summary, weights, spec.descriptions, use, in_rules)
