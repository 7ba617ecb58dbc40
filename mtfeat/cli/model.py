"""The commands of the compositionality method: model, score and setup."""

from __future__ import annotations

import dataclasses
import json
import logging
import math
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mtfeat.cli.help_groups import WholeSummaries
from mtfeat.cli.options import Jobs, Json, Seed
from mtfeat.errors import InputError, unknown_name

if TYPE_CHECKING:
    from mtfeat.composition.evaluation import Result
    from mtfeat.composition.model import Model
    from mtfeat.composition.scorers import Scorer

app = typer.Typer()
models = typer.Typer(
    cls=WholeSummaries, no_args_is_help=True, help="Train, evaluate and plot composition models."
)
app.add_typer(models, name="model")

_log = logging.getLogger(__name__)
_TASKS = ("similarity", "compositionality", "idioms")

ModelFolder = Annotated[Path, typer.Option("--model", "-m", help="A folder from 'mtfeat model train'.")]
Window = Annotated[int, typer.Option(min=1, help="Context words on each side, for the token score.")]
Alpha = Annotated[float, typer.Option(min=0, max=1, help="The first word's weight in the type score.")]
Encoder = Annotated[
    str | None, typer.Option(help="roberta-base, or a folder with its files: improves --scorer best.")
]
Image = Annotated[Path, typer.Option("--output", "-o", help="A .png, .svg or .pdf file.")]


def _print_table(rows: Sequence[Sequence[str]], numbers: Sequence[int] = ()) -> None:
    """Print a table that is aligned to the left, but for the columns in `numbers`."""
    from mtfeat.text_table import table_lines

    left = [column for column in range(len(rows[0])) if column not in numbers]
    print("\n".join(table_lines(rows, left)))


@models.command()
def train(
    vectors: Annotated[Path, typer.Option(help="Word vectors: word2vec, GloVe, fastText or gensim.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The model's folder.")],
    contexts: Annotated[Path | None, typer.Option(help="The same skip-gram model's context vectors.")] = None,
    pairs: Annotated[
        Path | None, typer.Option(help="Paraphrases: a PPDB pack, or 'young people<TAB>youth' lines.")
    ] = None,
    function: Annotated[
        str | None,
        typer.Option(help="concat, tensor, add, mult1 or mult2. [default: concat; add without pairs]"),
    ] = None,
    penalty: Annotated[str, typer.Option(help="l2 (ridge) or l1 (lasso).")] = "l2",
    prior: Annotated[
        str, typer.Option(help="add: learn a correction to x + y. none: the paper's regression.")
    ] = "add",
    no_tags: Annotated[bool, typer.Option("--no-tags", help="One function for all parts of speech.")] = False,
    tagged: Annotated[Path | None, typer.Option(help="Your word#TAG text, instead of NLTK's tags.")] = None,
    corpus: Annotated[
        list[Path] | None,
        typer.Option(help="Running text on which to scale the scores. Repeatable."),
    ] = None,
    encoder: Encoder = None,
    dimensions: Annotated[int | None, typer.Option(min=2, help="Reduce the vectors by PCA.")] = None,
    exclude: Annotated[
        list[Path] | None,
        typer.Option(help="Leave out pairs for the phrases of this evaluation set or list."),
    ] = None,
    memory: Annotated[float, typer.Option(min=0, help="Refuse a fit that needs more GB than this.")] = 8,
    seed: Seed = 0,
) -> None:
    """Train a composition model from word vectors and paraphrase pairs."""
    from mtfeat.composition.datasets import read_phrases
    from mtfeat.composition.training import train_model
    from mtfeat.textio import refuse_overwrite

    refuse_overwrite(output, exclude or [])
    excluded_phrases: set[tuple[str, ...]] = set()
    for path in exclude or []:
        excluded_phrases |= read_phrases(path)
    model = train_model(
        output,
        vectors,
        contexts,
        pairs,
        function=function,
        penalty=penalty,
        prior=prior,
        tags=not no_tags,
        tagged=tagged,
        corpus=corpus or [],
        encoder=encoder,
        dimensions=dimensions,
        exclude=excluded_phrases,
        memory=memory,
        seed=seed,
    )
    record = model.training
    contexts_note = "without" if model.space.contexts is None else "with"
    print(f"{output}: {model.description}; {record['words']:,} words, {record['dimensions']} dimensions")
    print(f"{contexts_note} context vectors; scores scaled on {record['calibrated_on']}")
    if "groups" in record:
        rows = [("tags", "pairs", "penalty")]
        for group in record["groups"]:
            rows.append((" ".join(group["tags"]), f"{group['pairs']:,}", f"{group['penalty']:.3g}"))
        _print_table(rows)


def _evaluate(task: str, data: Path, model: Model, scorers: Sequence[Scorer], seed: int) -> list[Result]:
    from mtfeat.composition import datasets, evaluation

    if task == "similarity":
        return evaluation.evaluate_similarity(model, datasets.read_similarity(data), seed)
    if task == "idioms":
        uses = datasets.read_idioms(data)
        return [evaluation.evaluate_idioms(scorer, uses, seed) for scorer in scorers]
    compounds = datasets.read_compounds(data)
    has_sentences = any(compound.sentence for compound in compounds)
    if not has_sentences and any(scorer.kind == "token" for scorer in scorers):
        _log.warning("%s has no 'sentence' column, which the token score needs.", data)
    return [evaluation.evaluate_compositionality(scorer, compounds, seed) for scorer in scorers]


@models.command("eval")
def evaluate(
    task: Annotated[str, typer.Argument(help="similarity, compositionality or idioms.")],
    data: Annotated[Path, typer.Argument(help="The human judgements.")],
    folder: ModelFolder,
    scorer: Annotated[list[str] | None, typer.Option(help="type, token or best. [default: all]")] = None,
    window: Window = 4,
    alpha: Alpha = 0.5,
    seed: Seed = 0,
    as_json: Json = False,
) -> None:
    """Measure a model against human judgements, with coverage and a 95% bootstrap interval."""
    from mtfeat.composition.model import load_model

    if task not in _TASKS:
        raise InputError(unknown_name("task", task, _TASKS))
    model = load_model(folder)
    scorers = [model.scorer(kind, window, alpha=alpha) for kind in scorer or ("type", "token", "best")]
    results = _evaluate(task, data, model, scorers, seed)
    if as_json:
        settings = {"task": task, "model": model.description, "window": window, "alpha": alpha, "seed": seed}
        print(json.dumps({**settings, "results": list(map(dataclasses.asdict, results))}, indent=1))
        return
    rows = [("set" if task == "similarity" else "scorer", results[0].measure, "95% interval", "coverage")]
    for result in results:
        value = "NA" if result.value is None else f"{result.value:.3f}"
        interval = "NA" if result.interval is None else "{:.3f} to {:.3f}".format(*result.interval)
        rows.append((result.name, value, interval, f"{result.scored:,} of {result.total:,} {result.unit}"))
    _print_table(rows)


@models.command("plot-weights")
def plot_weights(folder: ModelFolder, output: Image) -> None:
    """Draw a concat model's weights as a heat map for each tag pair."""
    from mtfeat.composition import plots
    from mtfeat.composition.model import load_model

    plots.plot_weights(load_model(folder), output)


@models.command("plot-dimensions")
def plot_dimensions(
    data: Annotated[Path, typer.Argument(help="Phrase-similarity ratings.")],
    folders: Annotated[list[Path], typer.Argument(help="Models trained with different --dimensions.")],
    output: Image,
) -> None:
    """Draw Spearman on phrase similarity against dimension, with a line for each function."""
    from mtfeat.composition import datasets, evaluation, plots
    from mtfeat.composition.model import load_model
    from mtfeat.textio import refuse_overwrite

    plots.image_format(output)
    refuse_overwrite(output, [data])
    ratings = datasets.read_similarity(data)
    panels: dict[str, dict[str, dict[int, float]]] = {}
    for model in map(load_model, folders):
        for result in evaluation.evaluate_similarity(model, ratings):
            curves = panels.setdefault(result.name, {})
            curve = curves.setdefault(model.description, {})
            curve[model.training["dimensions"]] = math.nan if result.value is None else result.value
    plots.plot_dimensions({"": panels}, output)


def _explain(scorer: Scorer, sentence: str, tagged: bool, longest: int, as_json: bool) -> None:
    """Print a sentence's phrases, least compositional first."""
    from mtfeat.composition.locating import tokenize
    from mtfeat.composition.phrase_uses import explain
    from mtfeat.text.escapes import unescape
    from mtfeat.text.tagging import split_tagged

    tags = None
    if tagged:
        words, tags = split_tagged(unescape(sentence))
    else:
        words = tokenize(sentence, scorer.model.space.vocabulary)
    unknown = [word for word in words if not scorer.model.knows(word)]
    if unknown:
        _log.warning("no vector for: %s", " ".join(unknown))
    phrases = explain(scorer, words, tags, longest)
    if as_json:
        print(json.dumps({"words": words, "phrases": list(map(dataclasses.asdict, phrases))}, indent=1))
    elif phrases:
        rows = [("score", "phrase", "nearest words", "context used")]
        for entry in phrases:
            rows.append(
                (f"{entry.score:.2f}", entry.phrase, " ".join(entry.nearest), " ".join(entry.context))
            )
        _print_table(rows, numbers=[0])
    else:
        _log.warning("the sentence has no phrase of two known content words.")


@app.command()
def score(
    file: Annotated[Path | None, typer.Argument(help='"phrase<TAB>sentence" lines, or -.')] = None,
    sentence: Annotated[
        str | None,
        typer.Option("--sentence", "-s", help="Show this sentence's phrases, least compositional first."),
    ] = None,
    folder: Annotated[
        Path | None,
        typer.Option("--model", "-m", help="From 'mtfeat model train'. [default: from 'mtfeat setup']"),
    ] = None,
    scorer: Annotated[
        str | None, typer.Option(help="token, type or best. [default: token; best without --model]")
    ] = None,
    window: Window = 4,
    alpha: Alpha = 0.5,
    scale: Annotated[
        str, typer.Option(help="standard (mean 0, deviation 1), raw or perplexity.")
    ] = "standard",
    exact: Annotated[
        bool, typer.Option("--exact", help="Sum the token score's softmax over the whole vocabulary. Slow.")
    ] = False,
    tagged: Annotated[bool, typer.Option("--tagged", help="The sentences are word#TAG text.")] = False,
    longest: Annotated[
        int, typer.Option(min=2, help="The longest phrase for --sentence, or in a file of bare phrases.")
    ] = 3,
    as_json: Json = False,
) -> None:
    """Print a number or NA for each phrase in its sentence. High means compositional.

    Sentences may be raw or tokenised. FILE may also be a table with the columns phrase and sentence. The
    type score compares a phrase with its words, and the token score with its context; best adds other
    evidence to both. type and best also take phrases without sentences.
    """
    from mtfeat.composition.model import load_model
    from mtfeat.composition.phrase_uses import score_file
    from mtfeat.default_models import COMPOSITION, default_model

    if (file is None) == (sentence is None):
        raise InputError('give either a FILE of "phrase<TAB>sentence" lines (or -), or --sentence "TEXT".')
    if not scorer:
        scorer = "token" if folder or scale != "standard" else "best"  # best has only the standard scale
    chosen = load_model(folder or default_model(COMPOSITION)).scorer(scorer, window, scale, exact, alpha)
    chosen.prepare(tags_given=tagged)
    if file is None:
        _explain(chosen, sentence or "", tagged, longest, as_json)
        return
    scores = score_file(chosen, file, tagged, longest)
    if as_json:
        print(json.dumps([None if math.isnan(value) else value for value in scores]))
    else:
        for value in scores:
            print("NA" if math.isnan(value) else f"{value:.6f}")


@app.command()
def setup(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[MODEL]...", help="paraphraser, composition. [default: both]"),
    ] = None,
    data: Annotated[Path, typer.Option(help="A folder from 'mtfeat data'.")] = Path("data"),
    download: Annotated[bool, typer.Option("--download", help="Download what the folder lacks.")] = False,
    encoder: Encoder = None,
    generator: Annotated[
        str | None, typer.Option(help="t5-base, or a folder with its files: paraphrases with verbs.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Build the default English models of 'score' and 'compound paraphrase', in your cache."""
    from mtfeat.model_setup import build_default_models

    folders = build_default_models(
        names or [], data, download=download, encoder=encoder, generator=generator, jobs=jobs
    )
    for folder in folders:
        print(f"Ready: {folder}")
