"""NgramModel: a translation's probability under a language model."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path

from mtfeat.annotation.feature import Feature
from mtfeat.annotation.hypothesis import Hypothesis
from mtfeat.text.spelling import Sentence
from mtfeat.textio import StrPath, split_words

logger = logging.getLogger(__name__)

_SAMPLE = 2000  # words of first translations, after which the model must know most
_MOST_UNKNOWN = 0.15


class NgramModel(Feature):
    """The log10 probability, and the number of unknown words, under an ARPA or KenLM file.

    With `language`, the text is first tokenised and lowercased as `mtfeat prepare` does.
    """

    names = ("NgramModel", "NgramModel_OOV")

    def __init__(self, file: StrPath, language: str | None = None) -> None:
        from mtfeat.lm.loading import load_language_model
        from mtfeat.text.prepare import Preparation, line_preparer

        self._model = load_language_model(Path(file))
        self._prepare = str if language is None else line_preparer(Preparation(language))
        self._words = self._unknown = 0

    def list_values(
        self, hypotheses: Sequence[Hypothesis], sentence: Sentence | None
    ) -> list[dict[str, float]]:
        texts = [split_words(self._prepare(hypothesis.text)) for hypothesis in hypotheses]
        start, *scores = self._model.score_phrases([["<s>"], *(["<s>", *words, "</s>"] for words in texts)])
        unknown = {word for word in set().union(*texts) if word not in self._model}
        counts = [sum(map(unknown.__contains__, words)) for words in texts]
        if self._words < _SAMPLE:
            self._words, self._unknown = self._words + len(texts[0]), self._unknown + counts[0]
            if self._words >= _SAMPLE and self._unknown > _MOST_UNKNOWN * self._words:
                logger.warning(
                    "the language model does not know %.0f%% of the words. If its text was tokenised and "
                    "lowercased and the lists are not, give --lm-language.",
                    100 * self._unknown / self._words,
                )
        pairs = zip(scores, counts, strict=True)
        return [{"NgramModel": score - start, "NgramModel_OOV": count} for score, count in pairs]
