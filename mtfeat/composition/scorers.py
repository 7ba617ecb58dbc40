"""Scores for the phrases of a sentence. High means compositional, except on the perplexity scale."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from mtfeat.composition import mixture
from mtfeat.composition.phrase_vectors import PhraseVectors, Span, scorable
from mtfeat.composition.vectors import Floats
from mtfeat.errors import InputError, unknown_name

if TYPE_CHECKING:
    from mtfeat.composition.model import Model

SCORERS = ("token", "type", "best")
SCALES = ("standard", "raw", "perplexity")


@dataclass(frozen=True)
class Scorer:
    """Made by `Model.scorer`. Every scorer of a model scores the same spans: two or more known words."""

    model: Model
    kind: str
    window: int
    scale: str
    exact: bool
    alpha: float

    def __post_init__(self) -> None:
        if self.kind not in SCORERS:
            raise InputError(unknown_name("scorer", self.kind, SCORERS))
        if self.scale not in SCALES:
            raise InputError(unknown_name("scale", self.scale, SCALES))
        if self.window < 1:
            raise InputError(f"the window is {self.window}. Give 1 or more words.")
        if not 0 <= self.alpha <= 1:
            raise InputError(f"alpha is {self.alpha}. Give a weight from 0 to 1.")
        if self.scale == "perplexity" and (self.kind != "token" or self.model.space.contexts is None):
            raise InputError(
                "perplexity needs the token scorer and a model with context vectors. Use another scale."
            )

    @property
    def context_window(self) -> int:
        """How many words on each side the score uses."""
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
        """A score for each (start, end) span of a sentence, or nan if it is not scored.

        The words are whole and unescaped. In place of a token score, a phrase with no context word gets
        its type score, moved to the same scale.
        """
        rows = self.model.space.vocabulary.rows(words)
        scores = np.full(len(spans), np.nan)
        if chosen := scorable(rows, spans):
            kept = [(int(spans[index][0]), int(spans[index][1])) for index in chosen]
            phrases = PhraseVectors(self.model.space, words, rows, self.model.tags(words, tags), kept)
            scores[chosen] = self._score(phrases)
        return scores

    def score_phrases(self, phrases: Iterable[str | Sequence[str]]) -> Floats:
        """Scores for phrases with no context, each a list of words or a string of them."""
        sentences = (phrase.split() if isinstance(phrase, str) else phrase for phrase in phrases)
        return np.array([self.score_spans(words, [(0, len(words))])[0] for words in sentences])

    def _type_scores(self, phrases: PhraseVectors, standard: bool) -> Floats:
        scores = np.array([self.alpha, 1 - self.alpha]) @ phrases.type_parts()
        mean, spread = self.model.calibration.type_moments(self.alpha)
        return (scores - mean) / spread if standard else scores

    def _score(self, phrases: PhraseVectors) -> Floats:
        if self.kind == "best":
            return self.model.mixture.scores(phrases)
        if self.kind == "type":
            return self._type_scores(phrases, self.scale == "standard")
        mean, spread = self.model.calibration.token_moments(self.window)
        scores = phrases.token_scores(self.window, self.exact)
        alone = np.isnan(scores)
        if alone.any():
            scores[alone] = mean + spread * self._type_scores(phrases, standard=True)[alone]
        if self.scale == "standard":
            return (scores - mean) / spread
        return np.exp(-scores) if self.scale == "perplexity" else scores
