"""mtfeat compare."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mtfeat.cli.options import Jobs, Json, Seed
from mtfeat.errors import InputError, unknown_name

if TYPE_CHECKING:
    from mtfeat.comparison.details import SourceSentence

app = typer.Typer()


def _exists(text: str) -> bool:
    return os.path.exists(text)  # noqa: PTH110 - Path.exists raises on a list that is too long to be a name


def _is_named(argument: str) -> bool:
    return "=" in argument and not _exists(argument)


def _split_name(argument: str) -> tuple[str, str]:
    """Both a name and a path may hold "=", as in lr=0.1=out/lr=0.1.txt."""
    splits = [(argument[:i], argument[i + 1 :]) for i, mark in enumerate(argument) if mark == "="]
    return next((s for s in splits if _exists(s[1]) or _exists(s[1].split(",")[0])), splits[0])


def _parse_system(argument: str) -> tuple[str, list[str]]:
    name, listed = _split_name(argument) if _is_named(argument) else (None, argument)
    files = [listed] if _exists(listed) else listed.split(",")
    name = files[0] if name is None else name
    if not name.strip() or not all(files):
        raise InputError(f"'{argument}' lacks a name or a file. Write NAME=FILE or NAME=FILE,FILE,...")
    # The shell leaves a ~ after a comma alone.
    return name, [str(Path(file).expanduser()) if file.startswith("~/") else file for file in files]


def _parse_systems(arguments: list[str]) -> dict[str, list[str]]:
    systems: dict[str, list[str]] = {}
    for argument in arguments:
        name, files = _parse_system(argument)
        if name in systems:
            raise InputError(f"two systems are named '{name}'. Rename one, or list runs as {name}=FILE,FILE.")
        if systems and _is_named(argument) != _is_named(arguments[0]):
            # Most likely a shell pattern, or a second reference, which would pass for another system.
            raise InputError(
                f"of '{arguments[0]}' and '{argument}', only one has a name. Join a system's runs with "
                "commas, as in NAME=FILE,FILE, and give each reference its own --ref."
            )
        systems[name] = files
    return systems


def _names(values: list[str] | None) -> tuple[str, ...]:
    return tuple(name.strip().lower() for value in values or () for name in value.split(","))


def _read_source(source: Path, model: Path | None) -> list[SourceSentence]:
    from mtfeat.comparison.details import SourceSentence
    from mtfeat.comparison.phrases import low_scoring_phrases
    from mtfeat.systems.segments import read_segments

    sentences = [segment.words for segment in read_segments(source)]
    if model is None:
        return list(map(SourceSentence, sentences))
    from mtfeat.composition.model import load_model

    return low_scoring_phrases(sentences, load_model(model).scorer())


@app.command()
def compare(
    systems: Annotated[
        list[str],
        typer.Argument(metavar="NAME=FILE[,FILE...]...", help="A system and the output of each tuning run."),
    ],
    ref: Annotated[list[Path], typer.Option("--ref", "-r", help="A reference file. Repeat it for several.")],
    metric: Annotated[
        list[str] | None, typer.Option("--metric", "-m", help="Also show chrf or ter. May be repeated.")
    ] = None,
    primary: Annotated[str, typer.Option(help="The metric of the verdict: bleu, chrf or ter.")] = "bleu",
    tokenize: Annotated[
        str | None, typer.Option(help="sacrebleu's tokeniser: none, intl, char, zh, ... [default: 13a]")
    ] = None,
    spm: Annotated[Path | None, typer.Option(help="Tokenise for BLEU with this SentencePiece model.")] = None,
    lowercase: Annotated[bool, typer.Option("--lowercase", help="Ignore case.")] = False,
    detokenize: Annotated[
        str | None,
        typer.Option(
            metavar="LANG", help="First undo subwords, escapes and Moses tokenising in the outputs."
        ),
    ] = None,
    also: Annotated[
        list[str] | None,
        typer.Option(
            metavar="TEST",
            help="Add a test from the literature: bootstrap, ar (approximate randomisation) or pooled "
            "(MultEval's, with s_sel and s_opt). May be repeated.",
        ),
    ] = None,
    alpha: Annotated[float, typer.Option(help="The significance level.")] = 0.05,
    trials: Annotated[int, typer.Option(help="Trials of each resampling test.")] = 10_000,
    seed: Seed = 12345,
    table: Annotated[str, typer.Option("--format", help="text, json, markdown or latex.")] = "text",
    json: Json = False,
    html: Annotated[Path | None, typer.Option(help="Also write a self-contained report here.")] = None,
    source: Annotated[Path | None, typer.Option(help="The tokenised source text, for the report.")] = None,
    model: Annotated[
        Path | None, typer.Option(help="A composition model: the report splits by low-scoring phrase.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Score systems, and test each against the first.

    The test counts both the choice of test sentences and the noise between tuning runs.
    """
    from mtfeat.comparison import compare as library
    from mtfeat.comparison.details import Details
    from mtfeat.comparison.settings import CompareSettings
    from mtfeat.comparison.tables import FORMATS
    from mtfeat.textio import refuse_overwrite, require_equal_lengths

    files = _parse_systems(systems)
    if table not in FORMATS:
        raise InputError(unknown_name("format", table, FORMATS))
    if json and table not in ("text", "json"):
        raise InputError(f"--json and --format {table} disagree. Give one of them.")
    if (model and not source) or (source and not html):
        raise InputError("--model needs --source, and both serve only the report. Add --source or --html.")
    if html:
        refuse_overwrite(
            html, [*ref, source, spm, model, *(file for runs in files.values() for file in runs)]
        )
    settings = CompareSettings(
        metrics=_names(metric),
        primary=primary.lower(),
        tokenize=tokenize,
        spm=spm,
        lowercase=lowercase,
        detokenize=detokenize,
        also=_names(also),
        alpha=alpha,
        trials=trials,
        seed=seed,
    )
    sentences = _read_source(source, model) if source else []
    comparison = library.compare(files, ref, settings, jobs=jobs)
    if html:
        from mtfeat.comparison.report import write_report

        if source:
            require_equal_lengths([(ref[0], comparison.sentences), (source, len(sentences))])
        write_report(html, comparison, Details(sources={"": sentences} if source else {}))
    if str(html) != "-":
        print(FORMATS["json" if json else table](comparison), end="")
