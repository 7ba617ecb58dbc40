"""The commands `mtfeat try` and `mtfeat rerank`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mtfeat.cli import list_options, options
from mtfeat.errors import InputError, unknown_name

if TYPE_CHECKING:
    from mtfeat.annotation.spec import FeatureSpec
    from mtfeat.corpus.training_corpus import TrainingCorpus

_SHOWN_WEIGHTS = 30
_NO_LANGUAGE_MODEL = "there is no language model. Give its file with --lm."

app = typer.Typer()
rerank = typer.Typer(no_args_is_help=True, help="Choose better translations from any system's n-best lists.")

_Lists = Annotated[Path, typer.Argument(metavar="LISTS", help="N-best lists.", show_default=False)]
_References = Annotated[list[Path] | None, typer.Option("--ref", help="References; repeat for several.")]
_Source = Annotated[Path | None, typer.Option("--source", help="The text that was translated.")]
_Features = Annotated[
    list[str] | None, typer.Option("--feature", metavar="NAME|FILE.py[:CLASS]", help="Repeat for several.")
]
_Values = Annotated[
    list[str] | None,
    typer.Option("--values", metavar="[NAME=]FILE", help="An outside scorer's number for each hypothesis."),
]
_Model = Annotated[Path | None, typer.Option("--lm", help="Adds NgramModel, with this ARPA or KenLM file.")]
_Language = Annotated[
    str | None, typer.Option("--lm-language", metavar="CODE", help="Tokenise and lowercase for --lm.")
]
_Train = Annotated[
    tuple[Path, Path, Path] | None,
    typer.Option(
        "--train", metavar="SRC TGT ALIGNMENT", help="The training corpus, for features that need it."
    ),
]
_Tokenize = Annotated[str | None, typer.Option("--tokenize", help="sacrebleu's, for BLEU. [default: 13a]")]
_Lowercase = Annotated[bool, typer.Option("--lowercase", help="Ignore case in BLEU.")]


def _values(given: Sequence[str] | None) -> dict[str, Path]:
    """Parse the options --values. A file without a name is called Values, Values2, and so on."""
    named = {}
    for number, each in enumerate(given or [], 1):
        name, _, file = each.partition("=")
        if not file or Path(each).exists():
            name = "Values" if number == 1 else f"Values{number}"
            file = each
        if name in named:
            raise InputError(f"--values names {name} twice. Give each file a name of its own.")
        named[name] = Path(file)
    return named


def _language_model(lm: Path | None, language: str | None) -> dict[str, dict[str, Any]]:
    """Return the settings of NgramModel under its name, if --lm asks for it."""
    if lm is not None:
        return {"NgramModel": {"file": str(lm.absolute()), "language": language}}
    if language:
        raise InputError(_NO_LANGUAGE_MODEL)
    return {}


def _features(names: Sequence[str], lm: Path | None = None, language: str | None = None) -> list[FeatureSpec]:
    """Describe the features that score a file of lists."""
    from mtfeat.annotation.registry import Registry, split_feature_name
    from mtfeat.annotation.spec import FeatureSpec
    from mtfeat.tuning.decoded_set import require_hypothesis_values

    settings = _language_model(lm, language)
    if "NgramModel" in names and lm is None:
        raise InputError(_NO_LANGUAGE_MODEL)
    registry = Registry()
    specs = {}
    for name in [*names, *settings]:
        for kind in registry.classes(name):
            specs[kind] = FeatureSpec.define(
                kind, settings.get(name, {}), reference=split_feature_name(name)[1]
            )
            require_hypothesis_values(specs[kind])  # before any is trained, which may take minutes
    return list(specs.values())


def _corpus(train: tuple[Path, Path, Path] | None) -> TrainingCorpus | None:
    from mtfeat.corpus.training_corpus import TrainingCorpus
    from mtfeat.textio import require_file

    if train is None:
        return None
    for path in train:
        require_file(path)
    return TrainingCorpus(*train)


@app.command("try")
def try_(
    context: typer.Context,
    input: Annotated[Path, typer.Argument(metavar="EXPERIMENT.toml|LISTS", show_default=False)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The run folder. [default: runs/EXPERIMENT]")
    ] = None,
    features: _Features = None,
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
    source: _Source = None,
    values: _Values = None,
    lm: _Model = None,
    language: _Language = None,
    train: _Train = None,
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
    tokenize: _Tokenize = None,
    lowercase: _Lowercase = False,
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
        settings = _language_model(lm, language)
        tried = [*(name for name in features or [] if name not in settings), *settings]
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
        files = _values(values)
        specs = _features(features or ([] if files or lm else DEFAULT_FEATURES), lm, language)
        corpus = _corpus(train)
        metric = Bleu(tokenize or "13a", lowercase)
        dev = read_decoded_set(input, source, list_options.list_format(context), files, references, metric)
        screening = screen_lists(dev, specs, list(files), unit, corpus)
    print(json.dumps(screening.as_json(), ensure_ascii=False) if as_json else format_screening(screening))


@rerank.command("tune")
def tune_(
    context: typer.Context,
    lists: _Lists,
    references: Annotated[list[Path], typer.Option("--ref", help="References; repeat for several.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the reranker.")],
    source: _Source = None,
    features: _Features = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave out Consensus or LengthRatio.")
    ] = None,
    values: _Values = None,
    lm: _Model = None,
    language: _Language = None,
    train: _Train = None,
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
    tuner: Annotated[str, typer.Option(metavar="NAME", help="As for mtfeat tune.")] = "expected-bleu",
    seed: options.Seed = 1,
    tokenize: _Tokenize = None,
    lowercase: _Lowercase = False,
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
    files = _values(values)
    refuse_overwrite(output, [lists, source, lm, *references, *files.values(), *(train or ())])
    kept = [name for name in DEFAULT_FEATURES if name not in (without or [])]
    reranker = tune_reranker(
        lists,
        references,
        output,
        _features([*kept, *(features or [])], lm, language),
        source=source,
        values=files,
        format=list_options.list_format(context),
        settings=TuningSettings(tuner, seed, tokenize=tokenize or "13a", lowercase=lowercase),
        corpus=_corpus(train),
        jobs=jobs,
    )
    if as_json:
        print(json.dumps({"bleu": reranker.bleu, "weights": reranker.weights}, ensure_ascii=False))
        return
    for name, weight in list(reranker.weights.items())[:_SHOWN_WEIGHTS]:
        print(f"{weight:+12.4g}  {name}")
    print(
        "BLEU on these lists: first {first:.2f}, reranked {reranked:.2f}, oracle {oracle:.2f}.".format(
            **reranker.bleu
        )
    )
    print(f"They were tuned on, so judge it on others: mtfeat rerank apply LISTS --model {output}")


@rerank.command()
def apply(
    context: typer.Context,
    lists: _Lists,
    model: Annotated[Path | None, typer.Option("--model", help="A folder from rerank tune.")] = None,
    by: Annotated[
        str | None, typer.Option(metavar="NAME", help="In place of --model, one feature, such as Consensus.")
    ] = None,
    source: _Source = None,
    values: _Values = None,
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

    files = _values(values)
    refuse_overwrite(output, [lists, source, *files.values(), *(model.rglob("*") if model else ())])
    if model is not None and by is None:
        reranker = load_reranker(model)
        if reranker.format.size and not (size or source):  # nothing else would show that it is wrong
            cure = f"Give --size (it was {reranker.format.size} in tuning), or --source."
            raise InputError(f"the number of hypotheses for each sentence is unknown. {cure}", lists)
        texts = reranker.apply(lists, source, files, list_options.list_format(context, reranker.format))
    elif by is not None and model is None:
        decoded = read_decoded_set(lists, source, list_options.list_format(context), files, ranked_by=by)
        texts = rerank_by(decoded, _features([by] if by in DEFAULT_FEATURES else []), by)
    else:
        raise InputError("give either --model RERANKER or --by FEATURE.")
    write_lines(output, texts)


app.add_typer(rerank, name="rerank")
