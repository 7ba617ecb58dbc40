"""Scores for the phrases of a sentence. High means compositional, except on the perplexity scale.

The type and token scores are defined in `phrase_vectors.py`, and `best` in `mixture.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, get_args

import numpy as np

from mtfeat.composition import mixture
from mtfeat.composition.phrase_vectors import PhraseVectors, Span, scorable
from mtfeat.composition.settings import Scale, ScorerName
from mtfeat.composition.vectors import Floats
from mtfeat.errors import InputError

if TYPE_CHECKING:
    from mtfeat.composition.model import Model

SCORERS = get_args(ScorerName)
SCALES = get_args(Scale)


@dataclass(frozen=True)
class Scorer:
    """A scorer, from `Model.scorer`. All kinds score the same spans: those of two or more known words."""

    model: Model
    kind: str
    window: int
    scale: str
    exact: bool
    alpha: float

    def __post_init__(self) -> None:
        if self.scale == "perplexity" and (self.kind != "token" or self.model.space.contexts is None):
            raise InputError(
                "perplexity needs the token scorer and a model with context vectors. Use another scale."
            )

    @property
    def context_window(self) -> int:
        """Return the number of words on each side that the score uses."""
        return {"type": 0, "token": self.window, "best": mixture.WINDOW}[self.kind]

    def prepare(self, tags_given: bool = False) -> None:
        """Check and load what scoring needs, so that a fault shows now and forked workers share the rest."""
        if not tags_given:
            self.model.tags(["the"])
        if self.kind == "best" and self.model.space.encoder:
            self.model.space.encoder.tokenizer  # noqa: B018

    def score_spans(
        self, words: Sequence[str], spans: Sequence[Span], tags: Sequence[str] | None = None
    ) -> Floats:
        """Score each (start, end) span of a sentence, with nan for one that is not scored.

        The words are whole and unescaped. Instead of a token score, a phrase with no context word gets
        its type score, moved to the same scale.
        """
        rows = self.model.space.vocabulary.rows(words)
        scores = np.full(len(spans), np.nan)
        chosen = scorable(rows, spans)
        if chosen:
            kept = [(int(spans[index][0]), int(spans[index][1])) for index in chosen]
            phrases = PhraseVectors(self.model.space, words, rows, self.model.tags(words, tags), kept)
            scores[chosen] = self._score(phrases)
        return scores

    def score_phrases(self, phrases: Iterable[str | Sequence[str]]) -> Floats:
        """Score phrases that have no context, each a list of words or a string of them."""
        sentences = (phrase.split() if isinstance(phrase, str) else phrase for phrase in phrases)
        return np.array([self.score_spans(words, [(0, len(words))])[0] for words in sentences])

    def _type_scores(self, phrases: PhraseVectors, standard: bool) -> Floats:
        scores = np.array([self.alpha, 1 - self.alpha]) @ phrases.word_cosines()
        mean, deviation = self.model.calibration.type_moments(self.alpha)
        return (scores - mean) / deviation if standard else scores

    def _score(self, phrases: PhraseVectors) -> Floats:
        if self.kind == "best":
            return self.model.mixture.scores(phrases)
        if self.kind == "type":
            return self._type_scores(phrases, self.scale == "standard")
        mean, deviation = self.model.calibration.token_moments(self.window)
        scores = phrases.token_scores(self.window, self.exact)
        lacks_context = np.isnan(scores)
        if lacks_context.any():
            type_scores = self._type_scores(phrases, standard=True)
            scores[lacks_context] = mean + deviation * type_scores[lacks_context]
        if self.scale == "standard":
            return (scores - mean) / deviation
        return np.exp(-scores) if self.scale == "perplexity" else scores
