"""SegScore: how compositional the phrases of a rule's source side are. "Seg" is for segment, or phrase."""

from __future__ import annotations

import logging
import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mtfeat.annotation.batch import Batch
from mtfeat.annotation.feature import Feature
from mtfeat.composition.scorers import SCALES, SCORERS
from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.arrays import Scores
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import read_table
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import Span, choose_subwords
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.composition.model import Model

logger = logging.getLogger(__name__)

_DECIMALS = 6  # keeps the last bits of floating-point sums out of the tables
_SHOWN = 10  # words or phrases in each list of the summary
_MAX_UNKNOWN = 100_000  # distinct words remembered, so that memory stays bounded


def open_model(model: Model | StrPath) -> Model:
    """Load a composition model from its folder, unless it is loaded already."""
    from mtfeat.composition.model import Model, load_model

    if not isinstance(model, Model | str | os.PathLike):
        raise InputError(f"the setting model is {model!r:.60}. Give a model's folder.")
    return model if isinstance(model, Model) else load_model(model)


class ScoredPhrase(NamedTuple):
    """A phrase of a sentence with its score, as `SegScore.scored_phrases` lists it."""

    span: Span  # in the sentence's tokens, as a decoder counts them
    text: str  # whole, unescaped words
    score: float


@dataclass
class Coverage:
    """SegScore's part of the summary: the words without vectors, and the least compositional phrases."""

    unknown: Counter[str]
    least_compositional: dict[str, float]
    sign: int  # -1 where a high score means not compositional

    def merge(self, other: Coverage) -> None:
        for word, count in other.unknown.items():
            if word in self.unknown or len(self.unknown) < _MAX_UNKNOWN:
                self.unknown[word] += count
        candidates = [*self.least_compositional.items(), *other.least_compositional.items()]
        candidates.sort(key=lambda item: self.sign * item[1])
        self.least_compositional = {}
        for phrase, score in candidates:
            if len(self.least_compositional) < _SHOWN:
                self.least_compositional.setdefault(phrase, score)

    def as_json(self) -> dict[str, Any]:
        return {
            "words_without_vectors": len(self.unknown),
            "commonest_without_vectors": [word for word, _ in self.unknown.most_common(_SHOWN)],
            "least_compositional": self.least_compositional,
        }

    def lines(self) -> list[str]:
        heading = f"words without vectors: {len(self.unknown):,}"
        if len(self.unknown) >= _MAX_UNKNOWN:
            heading += " or more"
        if self.unknown:
            heading += ", most often: " + " ".join(word for word, _ in self.unknown.most_common(_SHOWN))
        lines = [heading]
        if self.least_compositional:
            lines.append("least compositional phrases:")
        for phrase, score in self.least_compositional.items():
            lines.append(f"{score:10.3f}  {phrase}")
        return lines


class SegScore(Feature):
    """How compositional the rule's source phrases are in this sentence, on average: low for an idiom."""

    names = ("SegScore",)

    def __init__(
        self,
        model: Model | StrPath,
        scorer: str = "token",
        window: int = 4,
        scale: str = "standard",
        exact: bool = False,
        alpha: float = 0.5,
    ) -> None:
        self.model = open_model(model)
        self.scorer = self.model.scorer(scorer, window=window, scale=scale, exact=exact, alpha=alpha)
        self.needs_tagger = bool(self.model.space.composer.tag_pairs)
        self._scores_key = (self.model.fingerprint, scorer, window, scale, exact, alpha)

    @classmethod
    def resolve_settings(cls, settings: Mapping[str, Any]) -> Mapping[str, Any]:
        for key, choices in {"scorer": SCORERS, "scale": SCALES}.items():
            if settings.get(key, choices[0]) not in choices:
                raise InputError(unknown_name(key, str(settings[key]), choices))
        return settings

    def begin(self, has_sentences: bool, has_tags: bool) -> None:
        self.scorer.prepare(tags_given=has_tags)
        if not has_sentences and self.scorer.kind != "type":
            logger.warning(
                "there is no source text, so %s is the type score, which needs no context. "
                "Give --source to score each phrase in its sentence.",
                self.names[0],
            )

    def phrase_scores(self, batch: Batch) -> Scores:
        """Return a score for each of `batch.phrases`, or nan. Features with equal settings share the work."""
        if self._scores_key not in batch.memo:
            sentence = batch.sentence
            phrases = batch.phrases
            if sentence is None:
                scores = self.scorer.score_phrases(phrases.words)
            else:
                scores = self.scorer.score_spans(sentence.words, phrases.spans, sentence.tags)
            batch.memo[self._scores_key] = np.asarray(scores, dtype=np.float64).round(_DECIMALS)
        return batch.memo[self._scores_key]

    def batch_values(self, batch: Batch) -> dict[str, Scores]:
        means = batch.phrases.side_means(self.phrase_scores(batch))
        return {self.names[0]: means.round(_DECIMALS)}

    def findings(self, batch: Batch) -> Coverage | None:
        scores = self.phrase_scores(batch)
        phrases = batch.phrases.words
        words = batch.sentence.words if batch.sentence else chain.from_iterable(phrases)
        unknown = Counter({word: n for word, n in Counter(words).items() if not self.model.knows(word)})
        sign = -1 if self.scorer.scale == "perplexity" else 1
        lowest: dict[str, float] = {}
        for index in np.argsort(sign * scores, kind="stable").tolist():  # nan sorts last
            if len(lowest) == _SHOWN or np.isnan(scores[index]):
                break
            if self.model.space.vocabulary.is_content_phrase(phrases[index]):
                lowest.setdefault(" ".join(phrases[index]), float(scores[index]))
        return Coverage(unknown, lowest, sign)

    def scored_phrases(
        self, sentence: str | Sentence, grammar: StrPath | None = None, longest: int = 5
    ) -> list[ScoredPhrase]:
        """List a sentence's scored phrases, from left to right.

        These are the phrases in the rules of `grammar` or, without one, all of up to `longest` words.
        """
        if isinstance(sentence, str):
            sentence = Sentence(sentence, Spelling(choose_subwords("auto", [sentence])))
        if grammar is None:
            spans = _all_spans(len(sentence.words), longest)
        else:
            spans = _rule_spans(sentence, grammar)
        scores = np.asarray(self.scorer.score_spans(sentence.words, spans, sentence.tags), dtype=np.float64)
        phrases = []
        for (start, end), score in zip(spans, scores.round(_DECIMALS).tolist(), strict=True):
            if np.isfinite(score):
                token_span = (sentence.token_spans[start][0], sentence.token_spans[end - 1][1])
                phrases.append(ScoredPhrase(token_span, " ".join(sentence.words[start:end]), score))
        return phrases


def _all_spans(length: int, longest: int) -> list[Span]:
    """List the spans of two to `longest` words in a sentence of this length."""
    spans = []
    for start in range(length):
        last_end = min(start + longest, length)
        spans += [(start, end) for end in range(start + 2, last_end + 1)]
    return spans


def _rule_spans(sentence: Sentence, grammar: StrPath) -> list[Span]:
    """List the spans of the sentence's words that are phrases in the grammar's source sides."""
    spans: set[Span] = set()
    for block in read_table(grammar):
        spans.update(Batch(RuleList(block), sentence.spelling, sentence).phrases.spans)
    return sorted(spans)
