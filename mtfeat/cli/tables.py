"""Commands for rule tables: annotate, cut, convert and check."""

from __future__ import annotations

import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mtfeat.cli import options
from mtfeat.cli.display import report
from mtfeat.cli.options import Jobs, Json
from mtfeat.errors import InputError

if TYPE_CHECKING:
    from mtfeat.features import Feature
    from mtfeat.system.annotate import Summary

logger = logging.getLogger(__name__)

app = typer.Typer()

Rules = Annotated[
    Path,
    typer.Argument(
        metavar="INPUT", help="<seg> lines, a folder of grammar.N[.gz], a table, a moses.ini or a cdec.ini."
    ),
]
Output = Annotated[Path, typer.Option("--output", "-o", help="A file for a lone table; otherwise a folder.")]
Table = Annotated[str | None, typer.Option(help="The table of a moses.ini to take. [default: the first]")]


def _create_features(
    names: list[str], offered: dict[str, Any], assignments: list[str], prefix: str
) -> list[Feature]:
    """Make the features. Each gets those of the command's options that are among its settings."""
    from mtfeat.annotation.feature_settings import parse_settings, setting_names
    from mtfeat.annotation.registry import Registry
    from mtfeat.features import SegScore, create_feature

    given = {key: value for key, value in offered.items() if value is not None}
    registry = Registry()
    classes = [cls for name in names for cls in registry.classes(name)]
    features = []
    for cls, assigned in zip(classes, parse_settings(assignments, classes), strict=True):
        settings = {key: given[key] for key in setting_names(cls) if key in given} | assigned
        if issubclass(cls, SegScore) and "model" not in settings:
            raise InputError(f"{cls.__name__} needs --model. Make one with `mtfeat model train`.")
        features.append(create_feature(cls, prefix=prefix, **settings))
    for key in given:
        if key == "seed" or any(key in setting_names(cls) for cls in classes):
            continue
        if "model" not in given and key in setting_names(SegScore):
            raise InputError(f"--{key} is a setting of SegScore, which needs a model. Give --model too.")
        logger.warning("--%s has no effect on %s.", key, ", ".join(names))
    return features


def _show(summary: Summary, as_json: bool, output: Path) -> None:
    if as_json:
        report(json.dumps(summary.as_json(), indent=1, ensure_ascii=False), output)
    else:
        report("\n".join(summary.lines()), output)


@app.command()
def annotate(
    input: Rules,
    output: Output,
    model: Annotated[
        Path | None, typer.Option(help="A composition model, for SegScore and Compounds.")
    ] = None,
    source: Annotated[
        Path | None, typer.Option(help="The text to translate. A table is filtered for each sentence.")
    ] = None,
    feature: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="Backward, Compounds, Context, CountBins, Domain, Literalness, NoSeg, Placebo, RuleShape, "
            "SegOn, SegScore or Unaligned; an installed one; FILE.py or FILE.py:Class. May be repeated. "
            "[default: SegOn and NoSeg; with --model, SegScore too]",
        ),
    ] = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="[CLASS.]NAME=VALUE", help="A feature's setting. May be repeated."),
    ] = None,
    train: Annotated[
        tuple[Path, Path, Path] | None,
        typer.Option(
            metavar="SRC TGT ALIGNMENT", help="The prepared training corpus, for features that need it."
        ),
    ] = None,
    scorer: Annotated[
        str | None, typer.Option(help="SegScore's: token, type or best. [default: token]")
    ] = None,
    window: Annotated[
        int | None, typer.Option(min=1, help="The token score's context words on each side. [default: 4]")
    ] = None,
    scale: Annotated[
        str | None, typer.Option(help="SegScore's: standard, raw or perplexity. [default: standard]")
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Sum the token score's softmax over the whole vocabulary. Slow.")
    ] = False,
    alpha: Annotated[
        float | None, typer.Option(help="The first word's share of the type score. [default: 0.5]")
    ] = None,
    tags: Annotated[Path | None, typer.Option(help="The source text as word#TAG tokens.")] = None,
    docs: options.Docs = None,
    labels: options.Labels = None,
    train_labels: Annotated[Path | None, typer.Option(help="The label of each pair in --train.")] = None,
    subwords: Annotated[
        str, typer.Option(help="How pieces are marked: auto, none, sentencepiece or bpe.")
    ] = "auto",
    sparse: Annotated[
        bool, typer.Option("--sparse", help="For Moses: sparse features, not columns.")
    ] = False,
    prefix: Annotated[str, typer.Option(help="Put this before every new name.", show_default=False)] = "",
    table: Table = None,
    max_span: Annotated[
        int | None,
        typer.Option(
            min=1, help="The decoder's span limit, for span-specific values. [default: the ini's, or none]"
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="For the placebo's shuffle. [default: 0]")] = None,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Add features to cdec grammars or Moses tables."""
    from mtfeat.annotation.spec import FeatureSpec
    from mtfeat.features import TrainingCorpus
    from mtfeat.system import annotate as library
    from mtfeat.textio import refuse_overwrite

    names = feature or (["SegScore", "SegOn", "NoSeg"] if model else ["SegOn", "NoSeg"])
    files = [name.rpartition(":")[0] or name for name in names if ".py" in name]
    refuse_overwrite(output, [*files, train_labels, model, *(model.glob("*") if model else ())])
    offered = {"model": model, "scorer": scorer, "window": window, "scale": scale, "alpha": alpha}
    features = _create_features(
        names, {**offered, "exact": exact or None, "seed": seed}, assignments or [], prefix
    )
    if train and not any(each.needs_corpus or FeatureSpec.of(each).adds_rules for each in features):
        logger.warning("--train has no effect on %s.", ", ".join(names))
    summary = library.annotate(
        input,
        output,
        features,
        source=source,
        tags=tags,
        docs=docs,
        labels=labels,
        jobs=jobs,
        sparse=sparse,
        subwords=subwords,
        max_span=max_span,
        corpus=TrainingCorpus(*train, labels=train_labels, jobs=jobs) if train else None,
        table=table,
    )
    _show(summary, as_json, output)


@app.command()
def cut(
    input: Annotated[Path, typer.Argument(metavar="INPUT", help="A table, a moses.ini or a cdec.ini.")],
    source: Annotated[Path, typer.Option(help="The text to translate.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="A folder.")],
    table: Table = None,
    as_json: Json = False,
) -> None:
    """Filter a table for each sentence of a text."""
    from mtfeat.system import annotate as library

    _show(library.annotate(input, output, [], source=source, table=table), as_json, output)


@app.command()
def convert(
    input: Rules,
    output: Output,
    to: Annotated[
        str | None, typer.Option(help="cdec or moses. [default: the one that INPUT is not]")
    ] = None,
    weights: Annotated[
        Path | None, typer.Option("--weights", "-w", help="The weights for a cdec.ini.")
    ] = None,
    source: Annotated[
        Path | None,
        typer.Option(
            "--source",
            "-i",
            help="The text or <seg> lines to translate. Each sentence then gets its own table.",
        ),
    ] = None,
    table: Table = None,
    jobs: Jobs = None,
) -> None:
    """Convert rules, config and weights between cdec and Moses."""
    from mtfeat.config import convert as library

    result = library.convert(input, output, to=to, weights=weights, source=source, table=table, jobs=jobs)
    report("\n".join(result.lines()), output)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(help="A table, decoder input, a folder of grammars or an ini.")],
    decoder: Annotated[
        str | None, typer.Option(help="cdec or moses. [default: by the content; both for plain text]")
    ] = None,
    source: Annotated[Path | None, typer.Option(help="The input that goes with an ini or a folder.")] = None,
    limit: Annotated[int, typer.Option(min=0, help="Problems to print; 0 prints all.")] = 100,
) -> None:
    """List what would make cdec or Moses stop or misread. Exits with 2 if there is anything."""
    from mtfeat.config import check as library

    count = 0
    for count, problem in enumerate(library.check(file, decoder, source), 1):
        if count <= limit or not limit:
            print(problem)
    if count:
        rest = f" The first {limit} are shown; --limit 0 shows all." if count > limit > 0 else ""
        raise InputError(f"{count:,} {'problems' if count > 1 else 'problem'} found.{rest}", file)
    print(f"{file}: no problems found.")
