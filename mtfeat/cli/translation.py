"""The commands `mtfeat export` and `mtfeat translate`, which save a tuned system and use it."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from mtfeat import progress
from mtfeat.cli import options

app = typer.Typer()


@app.command()
def export(
    run_folder: Annotated[Path, typer.Argument(metavar="RUN", help="The folder that 'mtfeat run' wrote.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="SYSTEM", help="The folder to write.")],
    feature_set: Annotated[
        str | None, typer.Option("--set", metavar="NAME", help="The feature set, if there are several.")
    ] = None,
    run: Annotated[
        int | None, typer.Option(metavar="N", help="The tuning run. [default: that of the median dev score]")
    ] = None,
    experiment: Annotated[Path | None, typer.Option(help="The experiment file, if it has moved.")] = None,
    cased: Annotated[
        list[Path] | None, typer.Option(help="More raw target text to learn capitals from. Can be repeated.")
    ] = None,
    jobs: options.Jobs = None,
) -> None:
    """Write a tuned system as one folder, which can be moved."""
    import shlex

    from mtfeat.experiment.export import export_system

    made = export_system(
        run_folder, output, feature_set, run=run, experiment=experiment, cased=cased or (), jobs=jobs
    )
    command = shlex.join(["mtfeat", "translate", str(output)])
    print(
        f"Exported {made.feature_set}, run {made.run} (BLEU {made.dev_bleu:.2f} in tuning). Next: {command}"
    )


@app.command()
def translate(
    system: Annotated[Path, typer.Argument(metavar="SYSTEM", help="A folder from 'mtfeat export'.")],
    input: Annotated[
        Path,
        typer.Option("--input", "-i", help="Text like the experiment's test source; - for standard input."),
    ] = Path("-"),
    glossary: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Terms that must be obeyed: source<TAB>target lines.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the rules and each feature's share.")
    ] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print what --explain shows as JSON, an object a line.")
    ] = False,
    tokens: Annotated[bool, typer.Option("--tokens", help="Print tokens, as in a run's outputs.")] = False,
    tags: Annotated[Path | None, typer.Option(help="The input as word#TAG tokens, for the features.")] = None,
    docs: options.Docs = None,
    labels: options.Labels = None,
    pop_limit: options.PopLimit = None,
    program: options.Program = None,
    jobs: options.Jobs = None,
) -> None:
    """Translate each line as it arrives. A system holds code: run only one that you trust."""
    from mtfeat.system.translator import load_system
    from mtfeat.textio import require_file

    require_file(input)
    progress.set_display(None)  # the translations are the progress
    with load_system(
        system, glossary=glossary, pop_limit=pop_limit, program=program, jobs=jobs
    ) as translator:
        for each in translator.translate_file(input, tags, docs=docs, labels=labels):
            lines = [each.tokens if tokens else each.text]
            if as_json:
                lines = [json.dumps(each.as_json(), ensure_ascii=False)]
            elif explain:
                lines += [f"    {line}" for line in each.explanation()]
            print(*lines, sep="\n", flush=True)
