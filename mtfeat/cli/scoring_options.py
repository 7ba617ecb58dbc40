"""The options that say how hypotheses are scored, which `try` and `rerank` share."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from mtfeat.errors import InputError

if TYPE_CHECKING:
    from mtfeat.annotation.spec import FeatureSpec
    from mtfeat.corpus.training_corpus import TrainingCorpus

_NO_LANGUAGE_MODEL = "there is no language model. Give its file with --lm."

Source = Annotated[Path | None, typer.Option("--source", help="The text that was translated.")]
Features = Annotated[
    list[str] | None,
    typer.Option("--feature", metavar="NAME|FILE.py[:CLASS]", help="A feature to add. Repeatable."),
]
Values = Annotated[
    list[str] | None,
    typer.Option("--values", metavar="[NAME=]FILE", help="An outside scorer's number for each hypothesis."),
]
LanguageModel = Annotated[
    Path | None, typer.Option("--lm", help="Adds NgramModel, with this ARPA or KenLM file.")
]
Language = Annotated[
    str | None, typer.Option("--lm-language", metavar="CODE", help="Tokenise and lowercase for --lm.")
]
Train = Annotated[
    tuple[Path, Path, Path] | None,
    typer.Option(
        "--train", metavar="SRC TGT ALIGNMENT", help="The training corpus, for features that need it."
    ),
]
Tokenize = Annotated[
    str | None, typer.Option("--tokenize", help="sacrebleu's tokeniser, for BLEU. [default: 13a]")
]
Lowercase = Annotated[bool, typer.Option("--lowercase", help="Ignore case in BLEU.")]


def value_files(given: Sequence[str] | None) -> dict[str, Path]:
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


def ngram_model_settings(lm: Path | None, language: str | None) -> dict[str, dict[str, Any]]:
    """Return the settings of NgramModel under its name, if --lm asks for it."""
    if lm is not None:
        return {"NgramModel": {"file": str(lm.absolute()), "language": language}}
    if language:
        raise InputError(_NO_LANGUAGE_MODEL)
    return {}


def feature_specs(
    names: Sequence[str], lm: Path | None = None, language: str | None = None
) -> list[FeatureSpec]:
    """Describe the features that score a file of lists."""
    from mtfeat.annotation.registry import Registry, split_feature_name
    from mtfeat.annotation.spec import FeatureSpec
    from mtfeat.tuning.decoded_set import require_hypothesis_values

    settings = ngram_model_settings(lm, language)
    if "NgramModel" in names and lm is None:
        raise InputError(_NO_LANGUAGE_MODEL)
    registry = Registry()
    specs = {}
    for name in [*names, *settings]:
        _, reference = split_feature_name(name)
        for kind in registry.classes(name):
            specs[kind] = FeatureSpec.define(kind, settings.get(name, {}), reference=reference)
            require_hypothesis_values(specs[kind])  # before any is trained, which may take minutes
    return list(specs.values())


def training_corpus(train: tuple[Path, Path, Path] | None) -> TrainingCorpus | None:
    from mtfeat.corpus.training_corpus import TrainingCorpus
    from mtfeat.textio import require_file

    if train is None:
        return None
    for path in train:
        require_file(path)
    return TrainingCorpus(*train)
