"""The experiment's text at each stage: as given, prepared, cut into pieces, and aligned."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from mtfeat.corpus.align import align_words
from mtfeat.experiment.config import Experiment, TrainSection
from mtfeat.experiment.document import Document
from mtfeat.experiment.steps import Cache, Product
from mtfeat.text.prepare import Preparation, preparation_revision, prepare_corpus, prepare_text
from mtfeat.text.subwords import split_text, train_subword_model
from mtfeat.text.wmt_sets import Role, is_wmt_set, read_sentence_file
from mtfeat.textio import write_lines

Side: TypeAlias = Literal["source", "target"]


@dataclass(frozen=True)
class PlanContext:
    """What every part of a plan needs."""

    document: Document
    experiment: Experiment
    cache: Cache
    jobs: int | None


class AlignedText(NamedTuple):
    source: Product
    target: Product
    links: Product

    @property
    def paths(self) -> tuple[Path, Path, Path]:
        return self.source.path, self.target.path, self.links.path


def _revised(texts: Sequence[Product], preparations: Sequence[Preparation]) -> dict[str, int]:
    revision = max(map(preparation_revision, (text.path for text in texts), preparations))
    return {"revision": revision} if revision > 1 else {}


class Texts:
    def __init__(self, context: PlanContext) -> None:
        self._context = context
        self._experiment, self._cache, self._jobs = context.experiment, context.cache, context.jobs

    def words(self, path: Path, side: Side) -> Product:
        """A user's text, prepared if the experiment asks for that. Every line is kept."""
        return self.versions(path, side)[0]

    def versions(self, path: Path, side: Side) -> list[Product]:
        """`words`, for each translation that a WMT set holds."""
        text = self._cache.given(path)
        if not is_wmt_set(path, bare_segs=side == "target" or self._experiment.prepare is not None):
            return [self._prepared(text, path.name, side)]
        role: Role = "source" if side == "source" else "reference"
        names = list(read_sentence_file(path, role).versions)

        def make(folder: Path) -> None:
            for name, lines in read_sentence_file(text.path, role).versions.items():
                write_lines(folder / name, lines)

        step = self._cache.step("sentences", f"Reading {path.name}", {"set": text, "role": role}, make)
        return [self._prepared(step.file(name), path.name, side) for name in names]

    def _prepared(self, text: Product, name: str, side: Side) -> Product:
        preparation = self.preparation(side)
        if preparation is None:
            return text

        def make(folder: Path) -> None:
            prepare_text(text.path, folder / "text", preparation, jobs=self._jobs)

        inputs = {"text": text, "preparation": preparation} | _revised([text], [preparation])
        return self._cache.step("prepare", f"Preparing {name}", inputs, make).file("text")

    def tokens(self, words: Product, name: str) -> Product:
        """What the decoder sees: the words, or their pieces."""
        model = self.subword_model
        if model is None:
            return words

        def make(folder: Path) -> None:
            split_text(words.path, folder / "text", model.path, jobs=self._jobs)

        inputs = {"text": words, "model": model}
        return self._cache.step("pieces", f"Cutting {name} into pieces", inputs, make).file("text")

    @cached_property
    def train_words(self) -> tuple[Product, Product]:
        train, prepare = self._train, self._experiment.prepare
        given = self._cache.given(train.source), self._cache.given(train.target)
        preparations = [each for side in _SIDES if (each := self.preparation(side))]
        if prepare is None or train.alignment is not None:  # links count the tokens as they stand
            return given

        def make(folder: Path) -> None:
            paths, outputs = [text.path for text in given], [folder / side for side in _SIDES]
            prepare_corpus(paths, outputs, preparations, max_words=prepare.max_words, jobs=self._jobs)

        inputs = {"texts": given, "preparations": preparations, "max_words": prepare.max_words}
        inputs |= _revised(given, preparations)
        step = self._cache.step("prepare", "Preparing the training text", inputs, make)
        return step.file("source"), step.file("target")

    @cached_property
    def train_tokens(self) -> tuple[Product, Product]:
        source, target = self.train_words
        return self.tokens(source, self._train.source.name), self.tokens(target, self._train.target.name)

    @cached_property
    def bitext(self) -> AlignedText:
        """The training tokens and their links."""
        train, texts = self._train, self.train_tokens
        if train.alignment is not None:
            return AlignedText(*texts, self._cache.given(train.alignment))

        def make(folder: Path) -> None:
            align_words(texts[0].path, texts[1].path, folder / "links", train.aligner, jobs=self._jobs)

        inputs = {"texts": texts, "aligner": train.aligner}
        return AlignedText(*texts, self._cache.step("align", "Aligning", inputs, make).file("links"))

    def with_train(self, side: Side, paths: Sequence[Path]) -> list[Product]:
        """One side of the training text, if there is one, and more text in its language: as words."""
        train = [self.train_words[_SIDES.index(side)]] if self._experiment.train else []
        return [*train, *(self.words(path, side) for path in paths)]

    @property
    def _train(self) -> TrainSection:
        if self._experiment.train is None:
            raise self._context.document.error(
                "there is no training text. Add [train], with source and target."
            )
        return self._experiment.train

    def preparation(self, side: Side) -> Preparation | None:
        prepare, language = self._experiment.prepare, getattr(self._experiment, f"{side}_language")
        if prepare is None:
            return None
        if language is None:
            message = f'[prepare] needs the language. At the top, write, say: {side}_language = "en"'
            raise self._context.document.error(message, "prepare")
        return Preparation(language, prepare.normalize, prepare.tokenize, prepare.lowercase)

    @cached_property
    def subword_model(self) -> Product | None:
        subwords = self._experiment.subwords
        if subwords is None:
            return None
        if subwords.model is not None:
            return self._cache.given(subwords.model)
        texts = self.train_words

        def make(folder: Path) -> None:
            paths = [text.path for text in texts]
            train_subword_model(
                paths, folder / "model", subwords.size, algorithm=subwords.algorithm, jobs=self._jobs
            )

        inputs = {"texts": texts, "size": subwords.size, "algorithm": subwords.algorithm}
        return self._cache.step("subwords", "Training SentencePiece", inputs, make).file("model")


_SIDES: tuple[Side, Side] = ("source", "target")
