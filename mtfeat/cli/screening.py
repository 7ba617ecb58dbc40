"""The command `mtfeat try`, which screens features on fixed n-best lists."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from mtfeat.cli import list_options, options, scoring_options
from mtfeat.errors import InputError

app = typer.Typer()

_References = Annotated[list[Path] | None, typer.Option("--ref", help="References; repeat for several.")]


@app.command("try")
def try_(
    context: typer.Context,
    input: Annotated[Path, typer.Argument(metavar="EXPERIMENT.toml|LISTS", show_default=False)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The run folder. [default: runs/EXPERIMENT]")
    ] = None,
    features: scoring_options.Features = None,
    sets: Annotated[
        list[str] | None, typer.Option("--set", metavar="SET", help="A feature set; repeat for several.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="SET", help="The set to improve on. [default: the baseline]")
    ] = None,
    baseline: Annotated[
        str | None, typer.Option(metavar="SET", help="The set whose lists are used. [default: the first]")
    ] = None,
    unit: Annotated[
        str, typer.Option(metavar="block|sentence", help="What the intervals take to be independent.")
    ] = "block",
    references: _References = None,
    source: scoring_options.Source = None,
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
    tokenize: scoring_options.Tokenize = None,
    lowercase: scoring_options.Lowercase = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Tell in seconds whether features are worth a run.

    With an experiment, and no --feature, it tries every feature set. With --ref, it takes a file of
    n-best lists from any system.
    """
    from mtfeat.report.screening_table import format_screening

    for_lists = [references, source, values, train, tokenize, lowercase]
    if input.suffix == ".toml":
        from mtfeat.experiment.trying import try_features

        if any(for_lists) or list_options.given_options(context):
            raise InputError("--ref, --source and the like are for n-best lists. Leave them out.", input)
        folder = output or Path("runs") / input.stem
        settings = scoring_options.ngram_model_settings(lm, language)
        tried = [name for name in features or [] if name not in settings]
        tried += settings  # NgramModel, if there is --lm
        screening = try_features(
            input,
            folder,
            tried,
            settings=settings,
            sets=sets or (),
            against=against,
            baseline=baseline,
            jobs=jobs,
            unit=unit,
        )
    elif not references:
        raise InputError("n-best lists need --ref, and an experiment's name must end in .toml.", input)
    else:
        from mtfeat.metrics.bleu import Bleu
        from mtfeat.tuning.given_lists import read_decoded_set
        from mtfeat.tuning.reranker import DEFAULT_FEATURES
        from mtfeat.tuning.screening import screen_lists

        if output or sets or against or baseline:
            raise InputError("-o, --set, --against and --baseline are for an experiment. Leave them out.")
        files = scoring_options.value_files(values)
        has_nothing_to_try = not (features or files or lm)
        names = DEFAULT_FEATURES if has_nothing_to_try else features
        specs = scoring_options.feature_specs(names or [], lm, language)
        corpus = scoring_options.training_corpus(train)
        metric = Bleu(tokenize or "13a", lowercase)
        dev = read_decoded_set(input, source, list_options.list_format(context), files, references, metric)
        screening = screen_lists(dev, specs, list(files), unit, corpus)
    print(json.dumps(screening.as_json(), ensure_ascii=False) if as_json else format_screening(screening))
