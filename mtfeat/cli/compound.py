"""The commands of the compound paraphraser: compound train, paraphrase, score and validate."""

import dataclasses
import functools
import gc
import itertools
import json
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mtfeat.cli.help_groups import WholeSummaries
from mtfeat.cli.options import Jobs, Json
from mtfeat.errors import InputError

if TYPE_CHECKING:
    from mtfeat.compounds import Compound, Explanation, Paraphrase, Paraphraser, Scores

logger = logging.getLogger(__name__)

app = typer.Typer()
group = typer.Typer(
    cls=WholeSummaries, no_args_is_help=True, help="Paraphrase noun compounds: a wine bar serves wine."
)
app.add_typer(group, name="compound")

Gold = Annotated[Path, typer.Argument(help="Modifier, head, paraphrase and count, with tabs between them.")]
Model = Annotated[Path, typer.Option("--model", help="A folder from `mtfeat compound train`.")]

_FEATURES_SHOWN = 6
_MAX_SERIAL = 10  # for so few compounds, starting workers does not pay


@group.command()
def train(
    gold: Gold,
    output: Annotated[Path, typer.Option("--output", "-o", help="The model folder to write.")],
    corpus: Annotated[list[Path] | None, typer.Option(help="English text or CoNLL-U; repeatable.")] = None,
    vectors: Annotated[Path | None, typer.Option(help="Word vectors, for finding similar compounds.")] = None,
    lm: Annotated[Path | None, typer.Option(help="Your own lower-cased ARPA or KenLM model.")] = None,
    method: Annotated[str, typer.Option(help="default, or published (Versley 2013).")] = "default",
    jobs: Jobs = None,
) -> None:
    """Train a paraphraser."""
    from mtfeat.compounds import train_paraphraser

    model = train_paraphraser(gold, output, corpus or [], vectors=vectors, lm=lm, method=method, jobs=jobs)
    resources = model.resources
    words = resources.statistics.words if resources.statistics else 0
    print(f"{output}: {len(resources.examples.compounds):,} compounds, {words:,} words of corpus")


def _explanation_lines(explanation: "Explanation") -> list[str]:
    fillers = "".join(f", {tag} = {word}" for tag, word in explanation.fillers)
    if explanation.used_by:
        source = f"used for {', '.join(explanation.used_by)}"
    else:
        source = f"new, from the {explanation.origin}"
    features = ", ".join(f"{name} {value:+.2f}" for name, value in explanation.features[:_FEATURES_SHOWN])
    lines = [f"template: {explanation.template}{fillers}", f"pattern: {source}"]
    return [*lines, f"features: {features}"] if features else lines


def _print_list(compound: "Compound", paraphrases: "list[Paraphrase]", opaque_definition: str | None) -> None:
    print(compound)
    if opaque_definition:
        print(f"  opaque, so its paraphrases may mislead. WordNet: {opaque_definition}")
    if paraphrases and paraphrases[0].explanation:
        neighbours = paraphrases[0].explanation.neighbours
        print("  neighbours:", ", ".join(f"{name} {share:.0%}" for name, share in neighbours))
    for paraphrase in paraphrases:
        print(f"  {paraphrase.score:.3f}  {paraphrase.text}")
        if paraphrase.explanation:
            for line in _explanation_lines(paraphrase.explanation):
                print(f"           {line}")


def _warn_of_idioms(compounds: list[str], paraphraser: "Paraphraser", composition: Path) -> None:
    from mtfeat.composition.model import load_model
    from mtfeat.compounds import find_idioms

    verdicts = find_idioms(compounds, paraphraser, load_model(composition))
    for compound, verdict in zip(compounds, verdicts, strict=True):
        if verdict:
            logger.warning("'%s' looks idiomatic, so its literal paraphrases may mislead.", compound)
        elif verdict is None:
            logger.info("The composition model has too few vectors to judge '%s'.", compound)


def _print_rows(compound: "Compound", paraphrases: "list[Paraphrase]", opaque_definition: str | None) -> None:
    from mtfeat.compounds.files import format_rows

    if opaque_definition:
        logger.warning(
            "'%s' is opaque, so its paraphrases may mislead. WordNet: %s", compound, opaque_definition
        )
    rows = format_rows(compound, [(paraphrase.text, paraphrase.score) for paraphrase in paraphrases])
    sys.stdout.writelines(row + "\n" for row in rows)


def _load(model: Path | None, generator: str | None, no_generator: bool, jobs: int | None) -> "Paraphraser":
    """Load a paraphraser. The default one comes with the generator that `mtfeat setup` gave it, if any."""
    from mtfeat.compounds import load_generator, load_paraphraser
    from mtfeat.default_models import GENERATOR, PARAPHRASER, built_model, default_model

    if generator is not None and no_generator:
        raise InputError("both --generator and --no-generator are given. Give one.")
    paraphraser = load_paraphraser(model or default_model(PARAPHRASER))
    source: str | Path | None = generator
    if source is None and model is None and not no_generator:
        source = built_model(GENERATOR)
    if source is not None:
        paraphraser.generator = load_generator(source, jobs)
    return paraphraser


@group.command()
def paraphrase(
    compounds: Annotated[
        list[str] | None, typer.Argument(metavar="[COMPOUND]...", help='Such as "wine bar".')
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--input", "-i", help="A compound a line, or a gold file; - for stdin.")
    ] = None,
    model: Annotated[
        Path | None, typer.Option(help="A folder from `mtfeat compound train`. [default: `mtfeat setup`'s]")
    ] = None,
    generator: Annotated[
        str | None, typer.Option(help="t5-base, or a folder with its files: paraphrases with verbs.")
    ] = None,
    no_generator: Annotated[
        bool, typer.Option("--no-generator", help="Leave out the generator of `mtfeat setup`.")
    ] = False,
    top: Annotated[
        int | None,
        typer.Option(min=1, max=60, help="Paraphrases for each compound. [default: the likely ones]"),
    ] = None,
    tsv: Annotated[bool, typer.Option("--tsv", help="Print modifier, head, paraphrase, score.")] = False,
    explain: Annotated[bool, typer.Option("--explain", help="Show neighbours, template, features.")] = False,
    composition: Annotated[
        Path | None, typer.Option(help="A model from `mtfeat model train`, to warn of idioms.")
    ] = None,
    jobs: Jobs = None,
) -> None:
    """Print ranked paraphrases of two-word compounds."""
    from mtfeat import progress
    from mtfeat.compounds.files import parse_compound, read_compounds
    from mtfeat.parallel import map_processes

    if tsv and explain:
        raise InputError("--tsv has no column for explanations. Leave out --tsv or --explain.")
    wanted = [parse_compound(compound) for compound in compounds or []]
    if file:
        wanted += read_compounds(file)
    if not wanted:
        raise InputError(
            'there is no compound. Give one in quotes, such as "wine bar", or use -i FILE.', file
        )
    gc.disable()  # loading makes many small objects and no garbage
    paraphraser = _load(model, generator, no_generator, jobs)
    if composition:
        _warn_of_idioms([str(compound) for compound in wanted], paraphraser, composition)
    work = functools.partial(paraphraser.paraphrase, top=top, explained=explain)
    first = work(str(wanted[0]))  # fills the tables that the workers then share
    gc.freeze()
    gc.enable()
    is_serial = len(wanted) <= _MAX_SERIAL or paraphraser.generator is not None  # which has its own threads
    rest = map_processes(work, map(str, wanted[1:]), 1 if is_serial else jobs)
    show = _print_rows if tsv else _print_list
    with progress.task("Paraphrasing", len(wanted)) as advance:
        for compound, found in zip(wanted, itertools.chain([first], rest), strict=True):
            show(compound, found, paraphraser.opaque_definition(str(compound)))
            advance(1)


def _print_scores(scores: "Scores", as_json: bool) -> None:
    """Print the measures. Reachable recall is the recall that a reordering of the candidates could reach."""
    from mtfeat.text_table import table_lines

    scorer = "reconstruction of the SemEval-2013 Task 4 scorer"
    if as_json:
        print(json.dumps({**dataclasses.asdict(scores), "scorer": scorer}, indent=1))
        return
    measures = {
        "isomorphic": scores.isomorphic,
        "non-isomorphic": scores.non_isomorphic,
        "mean average precision": scores.mean_average_precision,
        "reachable recall": scores.reachable_recall,
    }
    rows = [(name, "NA" if value is None else f"{value:.4f}") for name, value in measures.items()]
    print("\n".join(table_lines(rows)))
    print(f"{scores.answered} of {scores.compounds} compounds, {scores.mean_length:.1f} paraphrases each")
    print(f"Scored by a {scorer}.")


@group.command()
def score(
    gold: Gold,
    system: Annotated[Path, typer.Argument(help="Output in the same layout, best first; - for stdin.")],
    exclude: Annotated[
        Path | None, typer.Option(help="Leave out the compounds of this gold file (the training set).")
    ] = None,
    top: Annotated[int | None, typer.Option(min=1, help="Score only the start of each list.")] = None,
    as_json: Json = False,
) -> None:
    """Score paraphrases by the SemEval-2013 Task 4 measures (a reconstruction)."""
    from mtfeat.compounds import score_files

    _print_scores(score_files(gold, system, exclude, top), as_json)


@group.command()
def validate(
    gold: Gold,
    model: Model,
    folds: Annotated[int, typer.Option(min=2, help="Parts to split the compounds into.")] = 5,
    top: Annotated[int, typer.Option(min=1, max=60, help="Paraphrases for each compound.")] = 60,
    as_json: Json = False,
) -> None:
    """Cross-validate a model's configuration on the gold that it was trained on."""
    from mtfeat.compounds import cross_validate, load_paraphraser, read_paraphrases

    references = read_paraphrases(gold, gold=True)
    _print_scores(cross_validate(load_paraphraser(model), references, folds, top), as_json)
