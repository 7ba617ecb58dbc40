"""The commands for experiments: `mtfeat run`, `mtfeat demo`, `mtfeat init` and `mtfeat clean`."""

from __future__ import annotations

import logging
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mtfeat.cli import options

if TYPE_CHECKING:
    from mtfeat.experiment.results import Results

app = typer.Typer()


def _show(results: Results, as_json: bool = False) -> None:
    from mtfeat.report import tables

    print(f"Report: {results.report}\n", file=sys.stderr)
    if as_json:
        print(tables.json_table(results.shown), end="")
    else:
        print(results.table(shutil.get_terminal_size((100, 0)).columns).rstrip())


@app.command()
def run(
    experiment: Annotated[Path, typer.Argument(metavar="EXPERIMENT.toml", help="As from 'mtfeat init'.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The run folder. [default: runs/EXPERIMENT]")
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Only check the files and programs.")] = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Annotate, tune, decode and compare feature sets. Run it again to resume."""
    from mtfeat.experiment.cluster.workers import check_cluster
    from mtfeat.experiment.runner import check_experiment, run_experiment

    output = output or Path("runs") / experiment.stem
    if check:
        plan = check_experiment(experiment, output, jobs=jobs)
        check_cluster(plan)
        print(f"Ready: {len(plan.experiment.sets)} feature set(s), {len(plan.runs)} tuning run(s).")
    else:
        _show(run_experiment(experiment, output, jobs=jobs), as_json)


@app.command()
def demo(
    output: Annotated[Path, typer.Option("--output", "-o", help="The run folder.")] = Path("runs/demo"),
    jobs: options.Jobs = None,
) -> None:
    """Test a feature and a placebo on the small example that comes with mtfeat."""
    from mtfeat.experiment.example import example_file, mended_sentence
    from mtfeat.experiment.runner import run_experiment

    print(f"Running {example_file()}", file=sys.stderr)
    print("It tunes a baseline, the feature Context and a placebo, three times each.\n", file=sys.stderr)
    logging.getLogger("mtfeat").setLevel(logging.WARNING)  # the steps would fill several screens
    results = run_experiment(example_file(), output, jobs=jobs)
    test = results.comparisons["test"]
    if mended := mended_sentence(test):
        print("A sentence that Context puts right:")
        print(*(f"  {name:8}  {text}" for name, text in mended.items()), "", sep="\n", flush=True)
    _show(replace(results, comparisons={"test": test}))


@app.command()
def init(
    languages: Annotated[tuple[str, str], typer.Option(metavar="SRC TGT", help="Codes, such as: en es")],
    train: Annotated[tuple[Path, Path], typer.Option(metavar="SRC TGT", help="The parallel text.")],
    dev: Annotated[tuple[Path, Path], typer.Option(metavar="SRC REF", help="The set to tune on.")],
    test: Annotated[tuple[Path, Path], typer.Option(metavar="SRC REF", help="The set to test on.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.")] = Path(
        "experiment.toml"
    ),
    prepared: Annotated[bool, typer.Option("--prepared", help="The text is tokenised already.")] = False,
    subwords: Annotated[
        int | None, typer.Option(min=1, metavar="SIZE", help="Translate SentencePiece pieces.")
    ] = None,
    phrase_based: Annotated[
        bool, typer.Option("--phrase-based", help="Test on a phrase-based system, not a hierarchical one.")
    ] = False,
    compositionality: Annotated[
        bool, typer.Option("--compositionality", help="Add sets for the score SegScore and its control.")
    ] = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="Search and tune less widely, for a first result.")
    ] = False,
) -> None:
    """Write a commented experiment file for your corpus.

    If test.docs lies beside the test source test.en and names its documents, the test will be by document.
    """
    import shlex

    from mtfeat.experiment.template import write_template

    files = {"train": train, "dev": dev, "test": test}
    notes = write_template(
        output,
        languages,
        files,
        prepare=not prepared,
        subwords=subwords,
        phrase_based=phrase_based,
        compositionality=compositionality,
        quick=quick,
    )
    for note in notes:
        print(note)
    print(f"Wrote {output}. Next: {shlex.join(['mtfeat', 'try', str(output)])}")


@app.command()
def clean(
    folder: Annotated[Path, typer.Argument(metavar="RUN_FOLDER", show_default=False)],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say how much it would free.")] = False,
) -> None:
    """Free a run folder's disk space, and keep its results.

    The rules, language models and other files that can be made again come back when a command needs them.
    Tuned weights, translations, reports, alignments and trained models stay.
    """
    from mtfeat.experiment.cleaning import clean_run_folder

    megabytes = clean_run_folder(folder, dry_run=dry_run) / 2**20
    print(f"{'Would free' if dry_run else 'Freed'} {megabytes:,.1f} MB.")
