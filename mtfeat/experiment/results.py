"""From finished steps to what the user reads: translations, weights, tables and the report."""

from __future__ import annotations

import shlex
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from platform import python_version

from mtfeat import __version__
from mtfeat.experiment.config import DEV, SELECT, stage_settings
from mtfeat.experiment.diagnoses import diagnose_sets
from mtfeat.experiment.explanations import explain_changes
from mtfeat.experiment.phrases import count_kept, marked_sources
from mtfeat.experiment.plan import TRANSLATIONS, TUNING, Plan, Run
from mtfeat.metrics.bleu import usable_tokenizer
from mtfeat.metrics.spacing import needed_tokenizer, tokenizer_for
from mtfeat.report import tables, write_report
from mtfeat.report.details import Details, SetDiagnosis
from mtfeat.report.plots import write_plots
from mtfeat.saved import file_names, new_folder, write_manifest
from mtfeat.significance.compare import compare, warn
from mtfeat.significance.results import Comparison
from mtfeat.significance.settings import CompareSettings
from mtfeat.significance.test_sets import as_tuned, overlap_warnings, pool
from mtfeat.text.wmt_sets import is_wmt_set, read_sentence_file
from mtfeat.textio import read_lines, write_lines, write_text
from mtfeat.tuning.result import TuningResult, load_result

SETTINGS = "settings.toml"
_OUTPUTS = "folder of outputs"
_PLOTTED_WEIGHTS = 4  # of each feature


@dataclass(frozen=True)
class Results:
    comparisons: dict[str, Comparison]  # by the name of the dev or test set
    report: Path
    notice: str
    pooled: Comparison | None = None  # the test sets as one, if there are several

    @property
    def shown(self) -> dict[str, Comparison]:
        """The comparisons, and last their pool."""
        tests = " + ".join(name for name, each in self.comparisons.items() if each.purpose == "test")
        return self.comparisons | ({f"{tests}, pooled": self.pooled} if self.pooled else {})

    def table(self, width: int = 100) -> str:
        """As the command prints it, with prose wrapped to `width`."""
        notice = f"{self.notice}\n\n" if self.notice else ""
        return notice + tables.terminal_table(self.shown, width)


def _translations(plan: Plan, run: Run, set_name: str, tuning: TuningResult) -> list[str]:
    steps = (plan.decoding_step(run, set_name, index) for index in range(len(plan.sets[set_name].shards)))
    lines = tuning.translations
    if set_name != DEV:
        lines = [line for step in steps for line in read_lines(step.build() / TRANSLATIONS)]
    return lines if plan.postprocess is None else list(map(plan.postprocess, lines))


def _write_outputs(plan: Plan, tunings: dict[Run, TuningResult]) -> dict[str, dict[str, list[Path]]]:
    """Write each run's weights and translations. Returns the latter by sentence set and feature set."""
    place, stems = plan.folder / "outputs", file_names(plan.experiment.sets)
    files: dict[str, dict[str, list[Path]]] = {name: {} for name in plan.sets}
    with new_folder(place, _OUTPUTS) as folder:
        for run, tuning in tunings.items():
            stem = f"{stems[run.feature_set]}.{run.number}"
            for name in ("weights", "moses.ini"):
                if (weights := plan.tuning_step(run).folder / TUNING / name).exists():
                    write_lines(folder / f"{stem}.{name}", read_lines(weights))
            for set_name, suffix in file_names(plan.sets).items():
                write_lines(folder / f"{stem}.{suffix}.txt", _translations(plan, run, set_name, tuning))
                files[set_name].setdefault(run.feature_set, []).append(place / f"{stem}.{suffix}.txt")
        write_manifest(folder, _OUTPUTS, 1, {})
    return files


def _tokenizer(plan: Plan, detokenized: bool) -> str | None:
    """That of the target language. Text that is given ready is already in the decoder's tokens."""
    experiment = plan.experiment
    needed = needed_tokenizer(read_sentence_file(experiment.dev.references[0], "reference").lines)
    if not detokenized and not needed:
        return "none"
    name = tokenizer_for(experiment.target_language or "") or needed
    return name and usable_tokenizer(name)


def _compare_settings(plan: Plan) -> CompareSettings:
    """Raw references meet detokenised output."""
    section, prepare = plan.experiment.compare, plan.experiment.prepare
    language, tokenize = section.detokenize, section.tokenize
    if prepare is not None and prepare.tokenize:
        language = language or plan.experiment.target_language
    if tokenize is None and section.spm is None:
        tokenize = _tokenizer(plan, prepare is not None or language is not None)
    lowercase = section.lowercase or (prepare is not None and prepare.lowercase)
    return stage_settings(
        section, CompareSettings, tokenize=tokenize, detokenize=language, lowercase=lowercase
    )


def _compare(plan: Plan, outputs: dict[str, dict[str, list[Path]]]) -> Results:
    experiment, settings = plan.experiment, _compare_settings(plan)
    found, against = {}, {name: each.against for name, each in experiment.sets.items() if each.against}
    for name, systems in outputs.items():
        files = experiment.sentence_sets[name]
        docs = files.docs or (files.source if is_wmt_set(files.source) else None)
        found[name] = compare(
            systems,
            files.references,
            settings,
            docs=docs,
            against=against,
            jobs=plan.context.jobs,
            tuned_on=name == DEV,
        )
    for name in [each for each in found if each != DEV]:
        select = found[SELECT].references[0] if experiment.select and name != SELECT else ()
        overlap = warn(overlap_warnings(found[DEV].references[0], select, name, found[name].references[0]))
        found[name] = replace(found[name], warnings=found[name].warnings + overlap)
    tests = [found[name] for name in experiment.test]
    pooled = pool(tests) if len(tests) > 1 else None
    if experiment.select:
        found[SELECT] = replace(found[SELECT], purpose="select")
    found[DEV] = as_tuned(found[DEV], found[SELECT] if experiment.select else pooled or tests[0])
    warn(found[DEV].lost_gains)
    return Results(found, plan.folder / "report.html", experiment.notice, pooled)


def _plotted_weights(plan: Plan, feature_set: str, diagnosis: SetDiagnosis | None) -> list[str]:
    """Of a feature with many names, those that move the scores most."""
    names: list[str] = []
    for named in plan.columns_of(feature_set):
        own = diagnosis.features[named.name].weights if diagnosis else named.feature.columns
        names += list(own)[:_PLOTTED_WEIGHTS]
    return names


def _details(plan: Plan, tunings: dict[Run, TuningResult], results: Results) -> Details:
    experiment, document, sources = plan.experiment, plan.context.document, marked_sources(plan)
    by_set = {
        name: [each for run, each in tunings.items() if run.feature_set == name] for name in experiment.sets
    }
    diagnoses = diagnose_sets(plan)
    added = {name: _plotted_weights(plan, name, diagnoses.get(name)) for name in by_set}
    return Details(
        sources={name: [each.sentence for each in marked] for name, marked in sources.items()},
        curves={name: [tuning.curve for tuning in runs] for name, runs in by_set.items()},
        weights={
            name: [{column: tuning.weights.get(column, 0.0) for column in added[name]} for tuning in runs]
            for name, runs in by_set.items()
            if added[name]
        },
        kept=count_kept(plan, sources),
        changes=explain_changes(plan, {name: results.comparisons[name] for name in experiment.test}),
        diagnoses=diagnoses,
        title=experiment.title,
        notice=experiment.notice,
        command=shlex.join(["mtfeat", "run", document.path.name]),
        settings=document.text,
        versions={"mtfeat": __version__, "Python": python_version()}
        | {package: version(package) for package in ("sacrebleu", "numpy")},
    )


def write_results(plan: Plan) -> Results:
    tunings = {run: load_result(plan.tuning_step(run).build() / TUNING) for run in plan.runs}
    results = _compare(plan, _write_outputs(plan, tunings))
    write_text(plan.folder / "results.txt", results.table())
    write_text(plan.folder / "results.md", tables.markdown_table(results.shown))
    write_text(plan.folder / "results.tex", tables.latex_table(results.shown))
    write_text(plan.folder / "results.json", tables.json_table(results.shown))
    write_text(plan.folder / SETTINGS, plan.context.document.text)
    details = _details(plan, tunings, results)
    write_report(results.report, results.shown, details)
    write_plots(plan.folder / "plots", results.shown, details)
    return results
