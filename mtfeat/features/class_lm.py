"""ClassLM: n-gram models over word classes, which generalise where the word model has seen too little."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from mtfeat.corpus.bitext import FIRST_WORD, UNKNOWN
from mtfeat.errors import InputError
from mtfeat.features import Feature, TokenModel, TrainingCorpus
from mtfeat.features.word_table import WordTable, word_table_arrays

_MOST_CLASSES = 5000  # the time grows with the square of their number
_PASSES = 4  # of the exchange algorithm over the vocabulary
_UNSEEN_EMISSION = -4.0  # log10 p(word | class) for a word that the corpus lacks


class ClassLM(Feature):
    """The translation's probability under n-gram models of word classes, which the corpus gives."""

    needs_corpus = True

    def __init__(self, classes: Sequence[int] = (200, 1000), order: int = 6) -> None:
        """`classes` has the number of classes of each model. cdec takes an `order` of at most 6."""
        in_range = all(2 <= number <= _MOST_CLASSES for number in classes)
        if not classes or not in_range or len(set(classes)) < len(classes):
            raise InputError(
                f"the setting classes of ClassLM is {list(classes)}. "
                f"Give different numbers from 2 to {_MOST_CLASSES}, such as [200, 1000]."
            )
        self.classes = classes
        self.order = order
        self.names = [name for model in self.history_models() for name in model.names]
        self.descriptions = {
            f"ClassLM_{number}": f"the log10 probability of the translation as a text of {number} classes"
            for number in classes
        }
        self.descriptions[f"ClassLM_{classes[0]}_Emit"] = "the sum of log10 p(word | class)"

    def train(self, corpus: TrainingCorpus) -> dict[str, Any]:
        from mtfeat.corpus.word_classes import WordClustering  # it needs SciPy, which is slow to import

        clustering = WordClustering(corpus.target.ids, corpus.target.tokens, corpus.jobs)
        classes = np.array(clustering.classes(self.classes, _PASSES), np.int16)
        counts = clustering.counts
        # Only the first model has p(word | class).
        first_classes = classes[0]
        class_counts = np.bincount(first_classes, counts)[first_classes]  # of each word's class
        is_seen = counts > 0
        emissions = np.full(len(counts), _UNSEEN_EMISSION, np.float32)
        emissions[is_seen] = np.log10(counts[is_seen] / class_counts[is_seen])
        return {
            **word_table_arrays("words", corpus.target.tokens),
            "classes": classes,
            "emissions": emissions,
        }

    def history_models(self) -> list[TokenModel]:
        return [_ClassModel(self, index) for index in range(len(self.classes))]

    def word_id(self, word: str) -> int:
        return self._ids.get(word, UNKNOWN)

    @cached_property
    def _ids(self) -> WordTable:
        return WordTable(self.learned, "words")


class _ClassModel(TokenModel):
    """The n-gram model of one of ClassLM's clusterings."""

    def __init__(self, feature: ClassLM, index: int) -> None:
        emission = self._word_emission if index == 0 else None
        super().__init__(
            f"ClassLM_{feature.classes[index]}", self._word_class, feature.order, emission=emission
        )
        self._feature = feature
        self._index = index

    def _word_class(self, word: str) -> int:
        return self._feature.learned["classes"].item(self._index, self._feature.word_id(word))

    def _word_emission(self, word: str) -> float:
        return self._feature.learned["emissions"].item(self._feature.word_id(word))

    # The learned arrays are in the order of the corpus's word ids, so training need not look up each word.

    def _vocabulary_tokens(self, words: Sequence[str]) -> list[str]:
        classes = self._feature.learned["classes"][self._index, FIRST_WORD:]
        spellings = np.array([str(number) for number in range(classes.max(initial=0) + 1)], object)
        return spellings[classes].tolist()

    def _vocabulary_emissions(self, words: Sequence[str]) -> list[float]:
        return self._feature.learned["emissions"][FIRST_WORD:].tolist()
