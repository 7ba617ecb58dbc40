"""The command `mtfeat compare`, which tests whether systems' translations differ significantly."""

from __future__ import annotations

import logging
import sys
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from mtfeat.cli.options import Jobs, Json, Seed
from mtfeat.cli.system_arguments import parse_controls, parse_systems
from mtfeat.errors import InputError, unknown_name
from mtfeat.textio import refuse_overwrite, require_equal_lengths

if TYPE_CHECKING:
    from mtfeat.phrases.idiom_list import Idiom
    from mtfeat.phrases.word_for_word import Suspect
    from mtfeat.report.details import SourceSentence
    from mtfeat.significance.results import Comparison
    from mtfeat.significance.settings import Unit

app = typer.Typer()

_log = logging.getLogger(__name__)


def _names(values: list[str] | None) -> tuple[str, ...]:
    """Return the names of an option that may be repeated, and may hold several with commas between."""
    return tuple(name.strip() for value in values or () for name in value.split(","))


def _read_source(source: Path, model: Path | None) -> list[SourceSentence]:
    from mtfeat.config.segments import read_segments
    from mtfeat.report.details import SourceSentence
    from mtfeat.report.phrases import low_scoring_phrases

    sentences = [segment.words for segment in read_segments(source)]
    if model is None:
        return list(map(SourceSentence, sentences))
    from mtfeat.composition.model import load_model

    return low_scoring_phrases(sentences, load_model(model).scorer("best"))


def _read_idioms(path: Path, sentences: list[SourceSentence]) -> list[Idiom]:
    from mtfeat.phrases.idiom_list import read_idioms
    from mtfeat.phrases.word_for_word import has_any_idiom

    idioms = read_idioms(path)
    if not has_any_idiom(idioms, (" ".join(sentence.words) for sentence in sentences)):
        _log.warning(
            "%s: the source holds none of these idioms, so nothing is checked. Is it in their language?", path
        )
    return idioms


def _print_results(comparison: Comparison, table: str, suspects: list[Suspect] | None) -> None:
    from mtfeat.report.tables import FORMATS, json_data
    from mtfeat.report.word_for_word import suspect_lines

    if suspects is not None and table == "json":
        data = {**json_data(comparison), "word_for_word": [suspect.as_json() for suspect in suspects]}
        print(dumps(data, indent=1, allow_nan=False))
        return
    print(FORMATS[table](comparison), end="")
    if suspects is not None:
        # A table for a paper is pasted as it is, so the list stays out of it.
        print("", *suspect_lines(suspects), sep="\n", file=sys.stdout if table == "text" else sys.stderr)


@app.command()
def compare(
    systems: Annotated[
        list[str],
        typer.Argument(metavar="NAME=FILE[,FILE...]...", help="A system and the output of each tuning run."),
    ],
    ref: Annotated[
        list[Path] | None,
        typer.Option("--ref", "-r", help="A reference file, or a set such as wmt11::en-es. May be repeated."),
    ] = None,
    docs: Annotated[
        Path | None,
        typer.Option(help="Test by document. The file names each sentence's, as WMT's .docs files do."),
    ] = None,
    unit: Annotated[
        str | None,
        typer.Option(
            metavar="document|block|sentence",
            help="The unit of the test. [default: the document if known, else blocks of sentences]",
        ),
    ] = None,
    by: Annotated[
        Path | None,
        typer.Option(help="Also compare on each group, such as a domain. The file names each sentence's."),
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(metavar="POINTS", help="Call a system equivalent if its interval lies within this."),
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=OTHER", help="Test a system against another than the first. May be repeated."
        ),
    ] = None,
    rank: Annotated[bool, typer.Option("--rank", help="Also test every pair, and rank the systems.")] = False,
    scores: Annotated[
        bool, typer.Option("--scores", help="The files hold a score for each sentence, from any metric.")
    ] = False,
    lower_is_better: Annotated[
        bool | None,
        typer.Option(
            "--lower-is-better/--higher-is-better",
            help="With --scores, where the files do not tell the metric.",
            show_default=False,
        ),
    ] = None,
    metric: Annotated[
        list[str] | None,
        typer.Option("--metric", "-m", help="Also show chrf, chrf++ or ter. May be repeated."),
    ] = None,
    primary: Annotated[
        str, typer.Option(help="The metric of the verdict: bleu, chrf, chrf++ or ter.")
    ] = "bleu",
    tokenize: Annotated[
        str | None, typer.Option(help="sacrebleu's tokeniser: none, intl, char, zh, ... [default: 13a]")
    ] = None,
    spm: Annotated[Path | None, typer.Option(help="Tokenise for BLEU with this SentencePiece model.")] = None,
    lowercase: Annotated[bool, typer.Option("--lowercase", help="Ignore case. TER always does.")] = False,
    detokenize: Annotated[
        str | None,
        typer.Option(
            metavar="LANG", help="First undo subwords, escapes and Moses tokenising in the outputs."
        ),
    ] = None,
    as_is: Annotated[
        bool, typer.Option("--as-is", help="Score outputs and references even if they seem not to match.")
    ] = False,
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
    plots: Annotated[
        Path | None, typer.Option(help="Also write the plots, as SVG and PDF, in this folder.")
    ] = None,
    write_scores: Annotated[
        Path | None, typer.Option(help="Also write the sentences' scores here, as SYSTEM.RUN.METRIC.")
    ] = None,
    source: Annotated[
        Path | None, typer.Option(help="The source text, for the report and --literal.")
    ] = None,
    model: Annotated[
        Path | None,
        typer.Option(help="A composition model. The report then shows BLEU with and without idioms."),
    ] = None,
    literal: Annotated[
        Path | None,
        typer.Option(
            metavar="PHRASES",
            help="List suspected word-for-word translations of these idioms, from 'mtfeat phrases --source'.",
        ),
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Score systems, and test each against the first.

    The test counts both the choice of test sentences and the noise between tuning runs. For example:

    \b
        mtfeat compare --ref ref.txt old=old.1,old.2,old.3 new=new.1,new.2,new.3
    """
    from mtfeat.report import write_report
    from mtfeat.report.details import Details
    from mtfeat.report.plots import PLOTS, write_plots
    from mtfeat.report.tables import FORMATS
    from mtfeat.report.word_for_word import find_suspects
    from mtfeat.saved import require_replaceable
    from mtfeat.significance import compare as library
    from mtfeat.significance.sentence_scores import SENTENCE_SCORES, write_sentence_scores
    from mtfeat.significance.settings import CompareSettings

    files = parse_systems(systems)
    if table not in FORMATS:
        raise InputError(unknown_name("format", table, FORMATS))
    if json and table not in ("text", "json"):
        raise InputError(f"--json and --format {table} disagree. Give one of them.")
    if model and not (source and html):
        raise InputError("--model serves only the report's source text. Add --source and --html.")
    if source and not (html or literal):
        raise InputError("--source serves only the report and --literal. Add --html or --literal.")
    if literal and (scores or not source):
        raise InputError("--literal reads the source and the outputs. Give --source, and no --scores.")
    if not ref and not scores:
        raise InputError("there is no reference. Give one with --ref, or add --scores for files of scores.")
    if lower_is_better is not None and not scores:
        option = "--lower-is-better" if lower_is_better else "--higher-is-better"
        raise InputError(f"{option} is about files of scores. Add --scores, or leave it out.")
    ref = ref or []
    controls = parse_controls(against or [], files)
    inputs: list[Path | str | None] = [*ref, docs, by, source, spm, model, literal]
    for runs in files.values():
        inputs += runs
    for output in filter(None, (html, plots, write_scores)):
        refuse_overwrite(output, inputs)
    for folder, kind in ((plots, PLOTS), (write_scores, SENTENCE_SCORES)):
        if folder:
            require_replaceable(folder, kind)
    settings = CompareSettings(
        metrics=_names(metric),
        primary=primary,
        tokenize=tokenize,
        spm=spm,
        lowercase=lowercase,
        detokenize=detokenize,
        also=_names(also),
        alpha=alpha,
        trials=trials,
        seed=seed,
        margin=margin,
        rank=rank,
        unit=cast("Unit | None", unit),  # the settings check it
        as_is=as_is,
    )
    sentences = _read_source(source, model) if source else []
    idioms = _read_idioms(literal, sentences) if literal else []
    if scores:
        comparison = library.compare_scores(
            files,
            settings,
            lower_is_better=lower_is_better,
            references=ref,
            docs=docs,
            by=by,
            against=controls,
        )
    else:
        comparison = library.compare(files, ref, settings, docs=docs, by=by, against=controls, jobs=jobs)
    if source:
        require_equal_lengths(
            [(comparison.baseline.files[0], comparison.sentences), (source, len(sentences))]
        )
    suspects = {"": find_suspects(comparison, sentences, idioms)} if literal else {}
    if write_scores:
        write_sentence_scores(write_scores, comparison)
    if plots:
        write_plots(plots, comparison)
    if html:
        sources = {"": sentences} if source else {}
        write_report(html, comparison, Details(sources, suspects=suspects, saved_plots=str(plots or "")))
    if str(html) != "-":
        _print_results(comparison, "json" if json else table, suspects.get(""))
