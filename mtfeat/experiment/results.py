"""Writing what the user reads in the run folder: translations, weights, tables, plots and the report."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from mtfeat.experiment.comparisons import compare_outputs
from mtfeat.experiment.plan import TRANSLATIONS, TUNING, Plan, Run
from mtfeat.experiment.reporting.details import report_details
from mtfeat.experiment.run_folder import SETTINGS
from mtfeat.experiment.settings import DEV
from mtfeat.report import tables, write_report
from mtfeat.report.plots import write_plots
from mtfeat.saved import file_names, new_folder, write_manifest
from mtfeat.significance.results import Comparison
from mtfeat.text.sentences import read_sentence_file
from mtfeat.textio import read_lines, write_lines, write_text

_OUTPUTS_KIND = "folder of outputs"
_OUTPUTS_FORMAT = 1
_PLOTS = "plots"


@dataclass(frozen=True)
class Results:
    comparisons: dict[str, Comparison]  # by the name of the dev or test set
    report: Path
    notice: str
    pooled: Comparison | None = None  # the test sets as one, if there are several

    @property
    def shown(self) -> dict[str, Comparison]:
        """The comparisons, and last the pooled one."""
        if self.pooled is None:
            return dict(self.comparisons)
        tests = [name for name, comparison in self.comparisons.items() if comparison.purpose == "test"]
        return {**self.comparisons, f"{' + '.join(tests)}, pooled": self.pooled}

    def table(self, width: int = 100) -> str:
        """Return the table as the command prints it, with prose wrapped to `width`."""
        notice = f"{self.notice}\n\n" if self.notice else ""
        return notice + tables.terminal_table(self.shown, width)


def write_results(plan: Plan) -> Results:
    comparisons, pooled = compare_outputs(plan, _write_outputs(plan))
    results = Results(comparisons, plan.folder / "report.html", plan.experiment.notice, pooled)
    saved_tables = {
        "results.txt": results.table(),
        "results.md": tables.markdown_table(results.shown),
        "results.tex": tables.latex_table(results.shown),
        "results.json": tables.json_table(results.shown),
    }
    for name, text in saved_tables.items():
        write_text(plan.folder / name, text)
    write_text(plan.folder / SETTINGS, plan.context.file.text)
    details = replace(report_details(plan, comparisons), saved_tables=list(saved_tables), saved_plots=_PLOTS)
    write_report(results.report, results.shown, details)
    write_plots(plan.folder / _PLOTS, results.shown, details)
    return results


def _write_outputs(plan: Plan) -> dict[str, dict[str, list[Path]]]:
    """Write each run's weights and translations. Return the files to score, by sentence and feature set."""
    outputs = plan.folder / "outputs"
    stems = file_names(plan.experiment.sets)
    written: dict[str, dict[str, list[Path]]] = {name: {} for name in plan.sets}
    pipelines = {name: plan.texts.pipeline_for(name) for name in plan.sets}
    sources = {}  # restoring a translation's case and quotes needs its raw source
    if plan.experiment.restores_text:
        for name, files in plan.experiment.sentence_sets.items():
            sources[name] = read_sentence_file(files.source, "source").lines
    with new_folder(outputs, _OUTPUTS_KIND) as folder:
        for run in plan.runs:
            stem = f"{stems[run.feature_set]}.{run.number}"
            weights = plan.tuning_step(run).build() / TUNING / plan.base.config().weights_file_name
            write_lines(folder / f"{stem}.{weights.name}", read_lines(weights))
            for set_name, suffix in file_names(plan.sets).items():
                name = f"{stem}.{suffix}.txt"
                words = list(map(pipelines[set_name].words, _translations(plan, run, set_name)))
                write_lines(folder / name, words)
                if plan.experiment.restores_text:
                    name = f"{stem}.{suffix}.detok.txt"
                    write_lines(folder / name, map(pipelines[set_name].text, words, sources[set_name]))
                written[set_name].setdefault(run.feature_set, []).append(outputs / name)
        write_manifest(folder, _OUTPUTS_KIND, _OUTPUTS_FORMAT, {})
    return written


def _translations(plan: Plan, run: Run, set_name: str) -> list[str]:
    if set_name == DEV:
        return plan.tuning(run).translations
    lines = []
    for index in range(len(plan.sets[set_name].shards)):
        lines += read_lines(plan.decoding_step(run, set_name, index).build() / TRANSLATIONS)
    return lines
