"""From finished steps to what the user reads: translations, weights, tables and the report."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from platform import python_version

from mtfeat import __version__
from mtfeat.comparison import tables
from mtfeat.comparison.compare import compare
from mtfeat.comparison.details import Details
from mtfeat.comparison.report import write_report
from mtfeat.comparison.results import Comparison
from mtfeat.comparison.settings import CompareSettings
from mtfeat.experiment.config import DEV, stage_settings
from mtfeat.experiment.phrases import count_kept, marked_sources
from mtfeat.experiment.plan import TRANSLATIONS, TUNING, Plan, Run
from mtfeat.saved import new_folder, write_manifest
from mtfeat.textio import read_lines, write_lines, write_text
from mtfeat.tuning.result import TuningResult, load_result

_OUTPUTS = "folder of outputs"


@dataclass(frozen=True)
class Results:
    comparisons: dict[str, Comparison]  # by the name of the dev or test set
    report: Path
    notice: str

    def table(self, width: int = 100) -> str:
        """As the command prints it, with prose wrapped to `width`."""
        notice = f"{self.notice}\n\n" if self.notice else ""
        return notice + tables.terminal_table(self.comparisons, width, tuned_on=DEV)


def _file_names(names: Iterable[str]) -> dict[str, str]:
    """Safe names that differ even where the file system ignores case."""
    chosen: dict[str, str] = {}
    for name in names:
        stem = re.sub(r"\W+", "-", name).strip("-")[:80] or "set"
        while stem.lower() in map(str.lower, chosen.values()):
            stem += "_"
        chosen[name] = stem
    return chosen


def _translations(plan: Plan, run: Run, set_name: str, tuning: TuningResult) -> list[str]:
    steps = (plan.decoding_step(run, set_name, index) for index in range(len(plan.sets[set_name].shards)))
    lines = tuning.translations
    if set_name != DEV:
        lines = [line for step in steps for line in read_lines(step.build() / TRANSLATIONS)]
    return lines if plan.postprocess is None else list(map(plan.postprocess, lines))


def _write_outputs(plan: Plan, tunings: dict[Run, TuningResult]) -> dict[str, dict[str, list[Path]]]:
    """Write each run's weights and translations. Returns the latter by sentence set and feature set."""
    place, stems = plan.folder / "outputs", _file_names(plan.experiment.sets)
    files: dict[str, dict[str, list[Path]]] = {name: {} for name in plan.sets}
    with new_folder(place, _OUTPUTS) as folder:
        for run, tuning in tunings.items():
            stem = f"{stems[run.feature_set]}.{run.number}"
            for name in ("weights", "moses.ini"):
                if (weights := plan.tuning_step(run).folder / TUNING / name).exists():
                    write_lines(folder / f"{stem}.{name}", read_lines(weights))
            for set_name, suffix in _file_names(plan.sets).items():
                write_lines(folder / f"{stem}.{suffix}.txt", _translations(plan, run, set_name, tuning))
                files[set_name].setdefault(run.feature_set, []).append(place / f"{stem}.{suffix}.txt")
        write_manifest(folder, _OUTPUTS, 1, {})
    return files


def _compare_settings(plan: Plan) -> CompareSettings:
    """Raw references meet detokenised output. Prepared ones are already in the decoder's tokens."""
    section, prepare = plan.experiment.compare, plan.experiment.prepare
    if prepare is not None:
        language = section.detokenize or (plan.experiment.target_language if prepare.tokenize else None)
        lowercase = section.lowercase or prepare.lowercase
        return stage_settings(section, CompareSettings, detokenize=language, lowercase=lowercase)
    as_they_are = section.tokenize is None and section.spm is None and section.detokenize is None
    return stage_settings(section, CompareSettings, tokenize="none" if as_they_are else section.tokenize)


def _details(plan: Plan, tunings: dict[Run, TuningResult]) -> Details:
    experiment, document, sources = plan.experiment, plan.context.document, marked_sources(plan)
    by_set = {
        name: [each for run, each in tunings.items() if run.feature_set == name] for name in experiment.sets
    }
    added = {name: [n for column in plan.columns_of(name) for n in column.feature.columns] for name in by_set}
    return Details(
        sources={name: [each.sentence for each in marked] for name, marked in sources.items()},
        curves={name: [tuning.curve for tuning in runs] for name, runs in by_set.items()},
        weights={
            name: [{column: tuning.weights[column] for column in added[name]} for tuning in runs]
            for name, runs in by_set.items()
            if added[name]
        },
        kept=count_kept(plan, sources),
        title=experiment.title,
        notice=experiment.notice,
        tuned_on=DEV,
        command=shlex.join(["mtfeat", "run", document.path.name]),
        settings=document.text,
        versions={"mtfeat": __version__, "Python": python_version()}
        | {package: version(package) for package in ("sacrebleu", "numpy")},
    )


def write_results(plan: Plan) -> Results:
    tunings = {run: load_result(plan.tuning_step(run).build() / TUNING) for run in plan.runs}
    settings, references = _compare_settings(plan), plan.experiment.sentence_sets
    comparisons = {
        name: compare(systems, references[name].references, settings, jobs=plan.context.jobs)
        for name, systems in _write_outputs(plan, tunings).items()
    }
    results = Results(comparisons, plan.folder / "report.html", plan.experiment.notice)
    write_text(plan.folder / "results.txt", results.table())
    write_text(plan.folder / "results.md", tables.markdown_table(comparisons, tuned_on=DEV))
    write_text(plan.folder / "results.tex", tables.latex_table(comparisons))
    write_text(plan.folder / "results.json", tables.json_table(comparisons))
    write_text(plan.folder / "settings.toml", plan.context.document.text)
    write_report(results.report, comparisons, _details(plan, tunings))
    return results
