"""The command `mtfeat phrases`, which lists the idioms of a text or of an aligned corpus."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from mtfeat.errors import InputError

app = typer.Typer()

_log = logging.getLogger(__name__)
_DEFAULT_TOP = 100  # of a text's phrases


def _text_lines(
    text: Path, folder: Path | None, scorer: str, min_uses: int | None, top: int
) -> Iterable[str]:
    from mtfeat.composition.model import load_model
    from mtfeat.default_models import COMPOSITION, default_model
    from mtfeat.phrases.least_compositional import least_compositional, phrase_lines

    chosen = load_model(folder or default_model(COMPOSITION)).scorer(scorer)
    chosen.prepare()
    listed = least_compositional(text, chosen, min_uses)
    if not listed:
        _log.warning("%s: no pair of content words that the model knows is used often enough.", text)
    return phrase_lines(listed[:top])


def _corpus_lines(
    source: Path, target: Path, alignment: Path, min_uses: int, top: int | None
) -> Iterable[str]:
    from mtfeat.corpus.training_corpus import TrainingCorpus
    from mtfeat.phrases.idiom_list import idiom_lines
    from mtfeat.phrases.least_literal import least_literal

    idioms = least_literal(TrainingCorpus(source, target, alignment))
    idioms = [idiom for idiom in idioms if idiom.uses >= min_uses]
    if not idioms:
        _log.warning(
            "%s: no frequent phrase is seldom translated word for word. Try a larger corpus.", source
        )
    return idiom_lines(idioms[:top])


@app.command()
def phrases(
    text: Annotated[Path | None, typer.Argument(help="Raw or tokenised text, a sentence a line.")] = None,
    model: Annotated[
        Path | None,
        typer.Option("--model", "-m", help="From 'mtfeat model train'. [default: from 'mtfeat setup']"),
    ] = None,
    scorer: Annotated[str | None, typer.Option(help="best, token or type. [default: best]")] = None,
    source: Annotated[
        Path | None, typer.Option(help="In place of TEXT: a corpus's tokenised source.")
    ] = None,
    target: Annotated[Path | None, typer.Option(help="Its tokenised translation.")] = None,
    alignment: Annotated[Path | None, typer.Option(help="Their word alignment, from 'mtfeat align'.")] = None,
    top: Annotated[
        int | None, typer.Option(min=1, help=f"Phrases to list. [default: {_DEFAULT_TOP}; of a corpus, all]")
    ] = None,
    min_uses: Annotated[
        int | None,
        typer.Option(min=1, help="Leave out rarer phrases. [default: by TEXT's size; a corpus needs 5]"),
    ] = None,
) -> None:
    """List the idioms of a text, or of an aligned corpus.

    Of TEXT, it lists the phrases that a model finds least compositional, each with an example.

    Of an aligned corpus in any languages, it lists those least often translated word for word, with their
    usual translation. A literalness of 1 means that a phrase's words get their glosses as often as they do
    elsewhere. 'mtfeat compare --literal' reads this list.
    """
    if text and not (source or target or alignment):
        lines = _text_lines(text, model, scorer or "best", min_uses, top or _DEFAULT_TOP)
    elif source and target and alignment and not text:
        if model or scorer:
            raise InputError("an aligned corpus needs no model. Leave out --model and --scorer.")
        lines = _corpus_lines(source, target, alignment, min_uses or 1, top)
    else:
        raise InputError(
            "give either a TEXT, or all of --source, --target and --alignment (from mtfeat align)."
        )
    print("\n".join(lines))
