"""Scoring and testing the feature sets' translations of the dev, select and test sets.

The dev set gets no verdict, since the weights were fitted to it. The select set gets its own, and is never
pooled with the test sets. The test knows nothing of feature sets that were tried and left out, which is why
they should be chosen on the select set.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from mtfeat.experiment.plan import Plan
from mtfeat.experiment.reporting.advice import tuning_advice
from mtfeat.experiment.settings import DEV, SELECT, Experiment, stage_settings
from mtfeat.metrics.bleu import usable_tokenizer
from mtfeat.metrics.spacing import needed_tokenizer, tokenizer_for
from mtfeat.significance.compare import compare, warn
from mtfeat.significance.results import Comparison
from mtfeat.significance.settings import CompareSettings
from mtfeat.significance.test_sets import as_tuned, overlap_warnings, pool
from mtfeat.text.sentences import is_structured_set, read_sentence_file


def compare_outputs(
    plan: Plan, outputs: Mapping[str, Mapping[str, Sequence[Path]]]
) -> tuple[dict[str, Comparison], Comparison | None]:
    """Return a comparison for each set of sentences, and one of all test sets if there are several.

    `outputs` has each run's file of translations, by sentence set and feature set.
    """
    experiment = plan.experiment
    settings = _compare_settings(experiment)
    controls = {name: section.against for name, section in experiment.sets.items() if section.against}
    comparisons = {}
    for name, systems in outputs.items():
        files = experiment.sentence_sets[name]
        docs = files.docs
        if docs is None and is_structured_set(files.source):  # WMT's markup names its own documents
            docs = files.source
        comparisons[name] = compare(
            systems,
            files.references,
            settings,
            docs=docs,
            against=controls,
            jobs=plan.context.jobs,
            tuned_on=name == DEV,
        )
    for name in experiment.held_out:
        comparisons[name] = _with_overlap_warnings(experiment, comparisons, name)
    tests = [comparisons[name] for name in experiment.test]
    advice = tuning_advice(_tuning_curves(plan))
    # The advice goes with the headline: the pooled test sets, the only one, or else the select set.
    pooled = None
    if len(tests) > 1:
        pooled = replace(pool(tests), tuning_advice=advice)
    else:
        headline = next(iter(experiment.test), SELECT)
        comparisons[headline] = replace(comparisons[headline], tuning_advice=advice)
    if experiment.select:
        comparisons[SELECT] = replace(comparisons[SELECT], purpose="select")
        held_out = comparisons[SELECT]
    else:
        held_out = pooled or tests[0]
    # Warn of gains on the dev set that do not carry over to held-out sentences.
    comparisons[DEV] = as_tuned(comparisons[DEV], held_out)
    warn(comparisons[DEV].lost_gains)
    return comparisons, pooled


def _tuning_curves(plan: Plan) -> dict[str, list[list[float]]]:
    curves: dict[str, list[list[float]]] = {}
    for run in plan.runs:
        curves.setdefault(run.feature_set, []).append(plan.tuning(run).curve)
    return curves


def _with_overlap_warnings(
    experiment: Experiment, comparisons: Mapping[str, Comparison], name: str
) -> Comparison:
    """Warn if a held-out set shares sentences with the sets that were tuned or chosen on."""
    comparison = comparisons[name]
    dev = comparisons[DEV].references[0]
    select = comparisons[SELECT].references[0] if experiment.select and name != SELECT else ()
    warnings = warn(overlap_warnings(dev, select, name, comparison.references[0]))
    return replace(comparison, warnings=comparison.warnings + warnings)


def _compare_settings(experiment: Experiment) -> CompareSettings:
    """Fill in the settings that [compare] leaves open, so that outputs and references are in one form.

    With [prepare], the references are raw text. Without `restore`, the output is then detokenised for
    scoring, and case is ignored if it was lowercased. With `restore`, case counts, unless the dev references
    are themselves lowercased.
    """
    section = experiment.compare
    prepare = experiment.prepare
    language = section.detokenize
    lowercase = section.lowercase
    if prepare is not None and prepare.lowercase:
        lowercase = lowercase or not prepare.restore or _has_lowercased_references(experiment)
    if prepare is not None and prepare.tokenize and not prepare.restore:
        language = language or experiment.target_language
    tokenize = section.tokenize
    if tokenize is None and section.spm is None:
        tokenize = _bleu_tokenizer(experiment, is_raw=prepare is not None or language is not None)
    return stage_settings(
        section, CompareSettings, tokenize=tokenize, detokenize=language, lowercase=lowercase
    )


def _has_lowercased_references(experiment: Experiment) -> bool:
    lines = read_sentence_file(experiment.dev.references[0], "reference").lines
    return 2 * sum(map(str.islower, lines)) > len(lines)


def _bleu_tokenizer(experiment: Experiment, *, is_raw: bool) -> str | None:
    """Choose the target language's tokeniser. Text that is given as tokens needs none."""
    needed = needed_tokenizer(read_sentence_file(experiment.dev.references[0], "reference").lines)
    if not is_raw and not needed:
        return "none"
    name = tokenizer_for(experiment.target_language or "") or needed
    return name and usable_tokenizer(name)
