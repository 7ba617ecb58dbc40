"""NgramModel: a translation's probability under a language model."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.hypothesis import Hypothesis
from mtfeat.corpus.preparation_checks import missed_preparation
from mtfeat.errors import InputError
from mtfeat.text.spelling import Sentence
from mtfeat.textio import StrPath, split_words

logger = logging.getLogger(__name__)

_SAMPLE_WORDS = 2000  # of first hypotheses, on which the vocabulary is checked
_HIGH_OOV_RATE = 0.15
_MAX_OOV_RATE = 0.5


class NgramModel(Feature):
    """The translation's log10 probability under an n-gram model, and its number of unknown words.

    `file` is an ARPA file or a KenLM binary. With `language`, the text is first tokenised and lowercased as
    `mtfeat prepare` does.
    """

    names = ("NgramModel", "NgramModel_OOV")

    def __init__(self, file: StrPath, language: str | None = None) -> None:
        from mtfeat.lm.loading import load_language_model
        from mtfeat.text.prepare import Preparation, line_preparer

        self._model = load_language_model(Path(file))
        self._prepare = str if language is None else line_preparer(Preparation(language))
        self._sample: Counter[str] = Counter()

    def list_values(
        self, hypotheses: Sequence[Hypothesis], sentence: Sentence | None
    ) -> list[dict[str, float]]:
        texts = [split_words(self._prepare(hypothesis.text)) for hypothesis in hypotheses]
        padded = [["<s>", *words, "</s>"] for words in texts]
        # A phrase's score includes that of its first word, so the score of <s> alone is subtracted.
        start_score, *scores = self._model.score_phrases([["<s>"], *padded])
        oovs = {word for word in set().union(*texts) if word not in self._model}
        oov_counts = [sum(word in oovs for word in words) for words in texts]
        self._check_vocabulary(texts[0])
        return [
            {"NgramModel": score - start_score, "NgramModel_OOV": oov_count}
            for score, oov_count in zip(scores, oov_counts, strict=True)
        ]

    def _check_vocabulary(self, words: Sequence[str]) -> None:
        """Add a hypothesis to the sample, and refuse text that is prepared otherwise than the model's."""
        if self._sample.total() >= _SAMPLE_WORDS:
            return
        self._sample.update(words)
        missed = missed_preparation(self._sample, self._model.__contains__)
        if missed:
            raise InputError(
                f"unlike the language model's text, that of the lists {missed}. "
                "Give --lm-language, which tokenises and lowercases the lists for it."
            )
        if self._sample.total() < _SAMPLE_WORDS:
            return
        oov_count = sum(count for word, count in self._sample.items() if word not in self._model)
        oov_rate = oov_count / self._sample.total()
        finding = f"the language model does not know {oov_rate:.0%} of the words"
        if oov_rate > _MAX_OOV_RATE:
            raise InputError(f"{finding}. Give a model of the lists' language, trained on enough text.")
        if oov_rate > _HIGH_OOV_RATE:
            logger.warning("%s. Is its text in the same language, and prepared in the same way?", finding)
