"""The commands `mtfeat rerank tune` and `mtfeat rerank apply`, which choose anew from n-best lists."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from mtfeat.cli import list_options, options, scoring_options
from mtfeat.cli.help_groups import WholeSummaries
from mtfeat.errors import InputError, unknown_name

_SHOWN_WEIGHTS = 30

app = typer.Typer()
rerank = typer.Typer(
    cls=WholeSummaries,
    no_args_is_help=True,
    help="Choose better translations from any system's n-best lists.",
)

_Lists = Annotated[Path, typer.Argument(metavar="LISTS", help="N-best lists.", show_default=False)]


@rerank.command("tune")
def tune_(
    context: typer.Context,
    lists: _Lists,
    references: Annotated[list[Path], typer.Option("--ref", help="References; repeat for several.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the reranker.")],
    source: scoring_options.Source = None,
    features: scoring_options.Features = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave out Consensus or LengthRatio.")
    ] = None,
    values: scoring_options.Values = None,
    lm: scoring_options.LanguageModel = None,
    language: scoring_options.Language = None,
    train: scoring_options.Train = None,
    format: list_options.Format = None,
    size: list_options.Size = None,
    costs: list_options.Costs = False,
    higher_is_better: list_options.HigherIsBetter = False,
    subwords: list_options.Subwords = None,
    id_column: list_options.IdColumn = None,
    score_column: list_options.ScoreColumn = None,
    repeated_ids: list_options.RepeatedIds = None,
    allow_missing: list_options.AllowMissing = False,
    as_is: list_options.AsIs = False,
    tuner: Annotated[
        str, typer.Option(metavar="NAME", help="expected-bleu, mira, mert or pro.")
    ] = "expected-bleu",
    seed: options.Seed = 1,
    tokenize: scoring_options.Tokenize = None,
    lowercase: scoring_options.Lowercase = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Tune weights for the lists' own scores, Consensus, LengthRatio and any features that you add."""
    from mtfeat.textio import refuse_overwrite
    from mtfeat.tuning.reranker import DEFAULT_FEATURES, tune_reranker
    from mtfeat.tuning.settings import TuningSettings

    unknown = set(without or []) - set(DEFAULT_FEATURES)
    if unknown:
        raise InputError(unknown_name("default feature", min(unknown), DEFAULT_FEATURES))
    files = scoring_options.value_files(values)
    refuse_overwrite(output, [lists, source, lm, *references, *files.values(), *(train or ())])
    kept = [name for name in DEFAULT_FEATURES if name not in (without or [])]
    reranker = tune_reranker(
        lists,
        references,
        output,
        scoring_options.feature_specs([*kept, *(features or [])], lm, language),
        source=source,
        values=files,
        format=list_options.list_format(context),
        settings=TuningSettings(tuner, seed, tokenize=tokenize or "13a", lowercase=lowercase),
        corpus=scoring_options.training_corpus(train),
        jobs=jobs,
    )
    if as_json:
        print(json.dumps({"bleu": reranker.bleu, "weights": reranker.weights}, ensure_ascii=False))
        return
    for name, weight in list(reranker.weights.items())[:_SHOWN_WEIGHTS]:
        print(f"{weight:+12.4g}  {name}")
    scores = "first {first:.2f}, reranked {reranked:.2f}, oracle {oracle:.2f}".format(**reranker.bleu)
    print(f"BLEU on these lists: {scores}.")
    print(f"They were tuned on, so judge it on others: mtfeat rerank apply LISTS --model {output}")


@rerank.command()
def apply(
    context: typer.Context,
    lists: _Lists,
    model: Annotated[Path | None, typer.Option("--model", help="A folder from rerank tune.")] = None,
    by: Annotated[
        str | None, typer.Option(metavar="NAME", help="In place of --model, one feature, such as Consensus.")
    ] = None,
    source: scoring_options.Source = None,
    values: scoring_options.Values = None,
    format: list_options.Format = None,
    size: list_options.Size = None,
    costs: list_options.Costs = False,
    higher_is_better: list_options.HigherIsBetter = False,
    subwords: list_options.Subwords = None,
    id_column: list_options.IdColumn = None,
    score_column: list_options.ScoreColumn = None,
    repeated_ids: list_options.RepeatedIds = None,
    allow_missing: list_options.AllowMissing = False,
    output: Annotated[Path, typer.Option("--output", "-o", help="The translations.")] = Path("-"),
) -> None:
    """Print each sentence's best translation."""
    from mtfeat.textio import refuse_overwrite, write_lines
    from mtfeat.tuning.given_lists import read_decoded_set
    from mtfeat.tuning.reranker import DEFAULT_FEATURES, load_reranker, rerank_by

    files = scoring_options.value_files(values)
    model_files = model.rglob("*") if model else ()
    refuse_overwrite(output, [lists, source, *files.values(), *model_files])
    if model is not None and by is None:
        reranker = load_reranker(model)
        if reranker.format.size and not (size or source):  # nothing else would show that it is wrong
            cure = f"Give --size (it was {reranker.format.size} in tuning), or --source."
            raise InputError(f"the number of hypotheses for each sentence is unknown. {cure}", lists)
        texts = reranker.apply(lists, source, files, list_options.list_format(context, reranker.format))
    elif by is not None and model is None:
        decoded = read_decoded_set(lists, source, list_options.list_format(context), files, ranked_by=by)
        to_compute = [by] if by in DEFAULT_FEATURES else []  # any other is in the lists, or in --values
        texts = rerank_by(decoded, scoring_options.feature_specs(to_compute), by)
    else:
        raise InputError("give either --model RERANKER or --by FEATURE.")
    write_lines(output, texts)


app.add_typer(rerank, name="rerank")
