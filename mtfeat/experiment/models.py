"""The experiment's composition models, with the vectors and paraphrase pairs that they are trained on."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from pathlib import Path

from mtfeat.composition.encoder import check_encoder
from mtfeat.composition.fitting import MEMORY, dimensions_that_fit
from mtfeat.composition.regression import FOLDS
from mtfeat.composition.training import train_model
from mtfeat.composition.vectors import read_dimension, read_vectors
from mtfeat.corpus.pivot import pivot_paraphrases
from mtfeat.corpus.vectors import (
    CONTEXTS_NAME,
    EPOCHS,
    SUBSAMPLE,
    WORDS_NAME,
    VectorSettings,
    is_collapsed,
    require_gensim,
    train_vectors,
)
from mtfeat.experiment.config import ModelSection, stage_settings
from mtfeat.experiment.steps import Product
from mtfeat.experiment.texts import PlanContext, Texts
from mtfeat.text.tagging import TAGGER, WORDNET, find_nltk_file, require_nltk_data

_UNTRAINED = ("add", "mult1")


def _path(product: Product | None) -> Path | None:
    return None if product is None else product.path


class Models:
    def __init__(self, context: PlanContext, texts: Texts) -> None:
        self._context, self._texts = context, texts
        self._experiment, self._cache = context.experiment, context.cache

    @property
    def is_given(self) -> bool:
        """Whether the file names a model, or what to make one from, beside the training corpus."""
        experiment = self._experiment
        return any((experiment.model.folder, experiment.vectors.words, experiment.vectors.text))

    @property
    def has_default(self) -> bool:
        return self.is_given or self._experiment.train is not None

    def folder(self, name: str | None) -> Product:
        """The model [models.NAME], or for None [model]."""
        model = self._experiment.model if name is None else self._experiment.models[name]
        if model.folder is not None:
            return self._cache.given(model.folder)
        words, contexts = self._vectors
        pairs = None if model.function in _UNTRAINED else self._pairs
        if pairs is None and model.function not in (None, *_UNTRAINED):
            message = (
                f"the function {model.function} is learned from paraphrases. Add [pairs] file, or [train]."
            )
            raise self._context.document.error(
                message, *(("models", name) if name else ("model",)), "function"
            )
        tagged = None if model.tagged is None else self._cache.given(model.tagged)
        corpus = self._texts.with_train("source", model.corpus)
        tags = pairs is not None and self._uses_tags(model)
        settings = {key: getattr(model, key) for key in ("function", "penalty", "prior", "dimensions")}

        encoder = model.encoder
        if encoder is not None and (self._context.document.folder / encoder).is_dir():
            encoder = str(self._context.document.folder / encoder)

        def make(folder: Path) -> None:
            files = words.path, _path(contexts), _path(pairs)
            texts = [text.path for text in corpus]
            train_model(
                folder / "model",
                *files,
                tags=tags,
                tagged=_path(tagged),
                corpus=texts,
                encoder=encoder,
                **settings,
            )

        inputs = {"files": [words, contexts, pairs, tagged], "corpus": corpus, "tags": tags, **settings}
        inputs["encoder"] = encoder is not None  # there is only one, wherever it comes from
        if self._cache.find("model", inputs) is None:  # else it is the first release's, and keeps its scores
            inputs |= {"revision": 2, "wordnet": find_nltk_file(WORDNET) is not None}
        step = self._cache.step("model", f"Training the composition model {name or ''}".strip(), inputs, make)
        if encoder is not None and not step.done:
            check_encoder(encoder)
        if not step.done:
            self._check_size(model, pairs is not None, ("models", name) if name else ("model",))
        if tags and tagged is None:
            require_nltk_data(TAGGER)
        return step.file("model")

    def _check_size(self, model: ModelSection, learned: bool, keys: tuple[str, ...]) -> None:
        """Refuse more dimensions than the vectors have, or than could be fitted on however few pairs."""
        if model.dimensions is None and model.function != "tensor":
            return
        vectors = self._experiment.vectors
        size = vectors.dimension if vectors.words is None else read_dimension(vectors.words)
        if not 2 <= (model.dimensions or size) <= size:
            message = f"the vectors have {size} dimensions. Give dimensions from 2 to {size}."
            raise self._context.document.error(message, *keys, "dimensions")
        if learned:
            function, size = model.function or "concat", model.dimensions or size
            if (fits := dimensions_that_fit(function, model.penalty, size, [FOLDS], MEMORY)) != size:
                message = (
                    f"{function} at {size} dimensions needs too much memory. Give dimensions up to {fits}."
                )
                raise self._context.document.error(message, *keys, "dimensions")

    def _uses_tags(self, model: ModelSection) -> bool:
        if model.tags is not None:
            return model.tags
        return model.tagged is not None or self._experiment.source_language == "en"  # NLTK tags English only

    @cached_property
    def _vectors(self) -> tuple[Product, Product | None]:
        vectors = self._experiment.vectors
        if vectors.words is not None:
            contexts = None if vectors.contexts is None else self._cache.given(vectors.contexts)
            return self._cache.given(vectors.words), contexts
        texts, settings = (
            self._texts.with_train("source", vectors.text),
            stage_settings(vectors, VectorSettings),
        )
        if not texts:
            message = "a feature needs a composition model. Add [model] folder, [vectors] words, or [train]."
            raise self._context.document.error(message, "sets")

        def make(folder: Path) -> None:
            train_vectors([text.path for text in texts], folder / "vectors", settings, jobs=vectors.jobs)

        inputs = {"texts": texts, "settings": self._cached_settings(texts, settings) or settings}
        step = self._cache.step("vectors", "Training word vectors", inputs, make)
        if not step.done:
            require_gensim(other_cure="Or give [vectors] words, or leave SegScore and SegOn out of [sets].")
        return step.file(f"vectors/{WORDS_NAME}"), step.file(f"vectors/{CONTEXTS_NAME}")

    def _cached_settings(self, texts: list[Product], settings: VectorSettings) -> VectorSettings | None:
        """The first release had fixed defaults. Vectors made with those are kept, unless they collapsed."""
        subsample = SUBSAMPLE if settings.subsample is None else settings.subsample
        fixed = replace(settings, subsample=subsample, epochs=settings.epochs or EPOCHS)
        folder = (
            self._cache.find("vectors", {"texts": texts, "settings": fixed}) if fixed != settings else None
        )
        sound = folder is not None and not is_collapsed(read_vectors(folder / "vectors" / WORDS_NAME).matrix)
        return fixed if sound else None

    @cached_property
    def _pairs(self) -> Product | None:
        pairs = self._experiment.pairs
        if pairs.file is not None:
            return self._cache.given(pairs.file)
        if self._experiment.train is None:
            return None
        bitext = self._texts.bitext

        def make(folder: Path) -> None:
            pivot_paraphrases(
                *bitext.paths,
                folder / "pairs.tsv",
                min_probability=pairs.min_probability,
                min_count=pairs.min_count,
                subwords="sentencepiece" if self._experiment.subwords else None,
                jobs=self._context.jobs,
            )

        inputs = {"bitext": bitext, "settings": pairs}
        return self._cache.step("pivot", "Finding paraphrases", inputs, make).file("pairs.tsv")
