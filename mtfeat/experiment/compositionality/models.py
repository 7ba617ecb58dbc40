"""The experiment's composition models, with the vectors and paraphrase pairs that they are trained on.

A composition model makes a phrase's vector from its words' vectors, to score how compositional the phrase is.
The built-in feature SegScore gives rules that score, and its control SegOn only tells which rules have one.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.feature_settings import parameters
from mtfeat.cache import Product
from mtfeat.composition.encoder import check_encoder
from mtfeat.composition.memory_limit import DEFAULT_GIGABYTES, dimensions_that_fit
from mtfeat.composition.regression import FOLDS
from mtfeat.composition.training import train_model
from mtfeat.composition.vectors import read_dimension
from mtfeat.corpus.pivot import pivot_paraphrases
from mtfeat.corpus.vectors import CONTEXTS_NAME, WORDS_NAME, VectorSettings, require_gensim, train_vectors
from mtfeat.errors import InputError
from mtfeat.experiment.context import PlanContext
from mtfeat.experiment.settings import ModelSection, stage_settings
from mtfeat.experiment.texts import Texts
from mtfeat.text.nltk_data import TAGGER, WORDNET, find_nltk_file, require_nltk_data

# The sum and the elementwise product of two vectors have no weights, and so need no paraphrases.
_UNTRAINED_FUNCTIONS = ("add", "mult1")


def _path(product: Product | None) -> Path | None:
    return None if product is None else product.path


class Models:
    """The steps that train the composition models of [model] and [models.NAME]."""

    def __init__(self, context: PlanContext, texts: Texts) -> None:
        self._context = context
        self._texts = texts
        self._experiment = context.experiment

    def with_model(self, kind: type[Feature], settings: Mapping[str, Any]) -> dict[str, Any]:
        """Return a feature's settings, with its `model` set to [model] or to the [models.NAME] that it names.

        The default of the feature's `model` parameter tells how much it needs one. With no default it must
        have one. With None, as for SegOn, it can do without. With True, it finds the user's default model.
        """
        settings = dict(settings)
        parameter = parameters(kind).get("model")
        if parameter is None:
            return settings
        experiment = self._experiment
        is_asked_for = any((experiment.model.folder, experiment.vectors.words, experiment.vectors.text))
        if parameter.default is True:
            keeps_default = "model" not in settings and not is_asked_for
            if keeps_default or isinstance(settings.get("model"), bool):
                return settings
        name = settings.pop("model", None)
        if name is False and parameter.default is None:
            return settings
        if name is not None and str(name) not in experiment.models:
            raise InputError(f"there is no [models.{name}]. Add it, or leave out model to use [model].")
        is_required = parameter.default is parameter.empty
        if name or is_asked_for or experiment.train or is_required:
            settings["model"] = self._model(name and str(name))
        return settings

    def _model(self, name: str | None) -> Product:
        section = self._experiment.model if name is None else self._experiment.models[name]
        keys = ("model",) if name is None else ("models", name)
        if section.folder is not None:
            return self._context.given(section.folder)
        words, contexts = self._vectors
        pairs = None if section.function in _UNTRAINED_FUNCTIONS else self._pairs
        if pairs is None and section.function not in (None, *_UNTRAINED_FUNCTIONS):
            message = f"the function {section.function} is learned from paraphrases."
            raise self._context.error(f"{message} Add [pairs] file, or [train].", *keys, "function")
        tagged = None if section.tagged is None else self._context.given(section.tagged)
        corpus = self._texts.with_training_text("source", section.corpus)
        encoder = section.encoder
        if encoder is not None and (self._context.file.folder / encoder).is_dir():
            encoder = str(self._context.file.folder / encoder)
        settings: dict[str, Any] = {
            "tags": pairs is not None and self._uses_tags(section),
            "function": section.function,
            "penalty": section.penalty,
            "prior": section.prior,
            "dimensions": section.dimensions,
        }

        def make(folder: Path) -> None:
            files = (words.path, _path(contexts), _path(pairs))
            texts = [text.path for text in corpus]
            train_model(
                folder / "model", *files, tagged=_path(tagged), corpus=texts, encoder=encoder, **settings
            )

        inputs = {
            **settings,
            "files": [words, contexts, pairs, tagged],
            "corpus": corpus,
            "encoder": encoder is not None,  # there is only one, wherever it comes from
            "wordnet": find_nltk_file(WORDNET) is not None,
        }
        label = f"Training the composition model {name or ''}".strip()
        step = self._context.cache.step("model", label, inputs, make)
        if not step.done:
            self._check_dimensions(section, pairs is not None, keys)
            if encoder is not None:
                check_encoder(encoder)
        if settings["tags"] and tagged is None:
            require_nltk_data(TAGGER)
        return step.file("model")

    def _check_dimensions(self, section: ModelSection, is_learned: bool, keys: tuple[str, ...]) -> None:
        """Refuse more dimensions than the vectors have, or than even the smallest fit has memory for."""
        if section.dimensions is None and section.function != "tensor":
            return
        vectors = self._experiment.vectors
        available = vectors.dimension if vectors.words is None else read_dimension(vectors.words)
        wanted = section.dimensions or available
        if not 2 <= wanted <= available:
            message = f"the vectors have {available} dimensions. Give dimensions from 2 to {available}."
            raise self._context.error(message, *keys, "dimensions")
        if not is_learned:
            return
        function = section.function or "concat"
        fewest_pairs = [FOLDS]  # one for each fold of cross-validation
        most = dimensions_that_fit(function, section.penalty, wanted, fewest_pairs, DEFAULT_GIGABYTES)
        if most != wanted:
            message = (
                f"{function} at {wanted} dimensions needs too much memory. Give dimensions up to {most}."
            )
            raise self._context.error(message, *keys, "dimensions")

    def _uses_tags(self, section: ModelSection) -> bool:
        if section.tags is not None:
            return section.tags
        can_tag = self._experiment.source_language == "en"  # NLTK tags only English
        return section.tagged is not None or can_tag

    @cached_property
    def _vectors(self) -> tuple[Product, Product | None]:
        """The word vectors, and the context vectors if there are any."""
        section = self._experiment.vectors
        if section.words is not None:
            contexts = None if section.contexts is None else self._context.given(section.contexts)
            return self._context.given(section.words), contexts
        texts = self._texts.with_training_text("source", section.text)
        if not texts:
            message = "a feature needs a composition model. Add [model] folder, [vectors] words, or [train]."
            raise self._context.error(message, "sets")
        settings = stage_settings(section, VectorSettings)

        def make(folder: Path) -> None:
            train_vectors([text.path for text in texts], folder / "vectors", settings, jobs=section.jobs)

        inputs = {"texts": texts, "settings": settings}
        step = self._context.cache.step("vectors", "Training word vectors", inputs, make)
        if not step.done:
            require_gensim(other_cure="Or give [vectors] words, or leave SegScore and SegOn out of [sets].")
        return step.file(f"vectors/{WORDS_NAME}"), step.file(f"vectors/{CONTEXTS_NAME}")

    @cached_property
    def _pairs(self) -> Product | None:
        """The paraphrase pairs, which are found by pivoting through the bitext unless they are given."""
        section = self._experiment.pairs
        if section.file is not None:
            return self._context.given(section.file)
        if self._experiment.train is None:
            return None
        bitext = self._texts.bitext

        def make(folder: Path) -> None:
            pivot_paraphrases(
                bitext.source.path,
                bitext.target.path,
                bitext.alignment.path,
                folder / "pairs.tsv",
                min_probability=section.min_probability,
                min_count=section.min_count,
                subwords="sentencepiece" if self._experiment.subwords else None,
                jobs=self._context.jobs,
            )

        inputs = {"bitext": bitext, "settings": section}
        return self._context.cache.step("pivot", "Finding paraphrases", inputs, make).file("pairs.tsv")
