"""SegScore: how compositional the phrases of a rule's source side are."""

from __future__ import annotations

import logging
import os
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mtfeat.annotation.batch import Batch, Scores
from mtfeat.annotation.feature import Feature
from mtfeat.composition.scorers import SCALES, SCORERS, Scorer
from mtfeat.errors import InputError, unknown_name
from mtfeat.rules.rule_list import RuleList
from mtfeat.rules.table import read_table
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import Span, choose_subwords
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.composition.model import Model

logger = logging.getLogger(__name__)

_DECIMALS = 6  # keeps the last bits of floating-point sums out of the tables
_SHOWN = 10
_MAX_UNKNOWN = 100_000  # distinct words remembered, so that memory stays bounded


def open_model(model: Model | StrPath) -> Model:
    from mtfeat.composition.model import Model, load_model

    if not isinstance(model, Model | str | os.PathLike):
        raise InputError(f"the setting model is {model!r:.60}. Give a model's folder.")
    return model if isinstance(model, Model) else load_model(model)


class ScoredPhrase(NamedTuple):
    span: Span  # in the sentence's tokens, as a decoder counts them
    text: str  # whole, unescaped words
    score: float


@dataclass
class Coverage:
    """The words without vectors, and the least compositional phrases."""

    unknown: Counter[str]
    lowest: dict[str, float]
    sign: int  # -1 where a high score means not compositional

    def merge(self, other: Coverage) -> None:
        for word, count in other.unknown.items():
            if word in self.unknown or len(self.unknown) < _MAX_UNKNOWN:
                self.unknown[word] += count
        ranked = sorted([*self.lowest.items(), *other.lowest.items()], key=lambda item: self.sign * item[1])
        self.lowest = {}
        for phrase, score in ranked:
            if len(self.lowest) < _SHOWN:
                self.lowest.setdefault(phrase, score)

    def as_json(self) -> dict[str, Any]:
        return {
            "words_without_vectors": len(self.unknown),
            "commonest_without_vectors": [word for word, _ in self.unknown.most_common(_SHOWN)],
            "least_compositional": self.lowest,
        }

    def lines(self) -> list[str]:
        count = f"{len(self.unknown):,}" + (" or more" if len(self.unknown) >= _MAX_UNKNOWN else "")
        examples = " ".join(word for word, _ in self.unknown.most_common(_SHOWN))
        lines = [f"words without vectors: {count}" + (f", most often: {examples}" if examples else "")]
        if self.lowest:
            lines.append("least compositional phrases:")
        return lines + [f"{score:10.3f}  {phrase}" for phrase, score in self.lowest.items()]


class SegScore(Feature):
    """The mean score of a source side's runs of two or more words, where they match the sentence."""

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
    def check_settings(cls, settings: Mapping[str, Any]) -> None:
        for key, choices in {"scorer": SCORERS, "scale": SCALES}.items():
            if settings.get(key, choices[0]) not in choices:
                raise InputError(unknown_name(key, str(settings[key]), choices))

    def phrase_scorer(self) -> Scorer | None:
        return self.scorer

    def settings(self) -> dict[str, Any]:
        return {**super().settings(), "model": self.model.fingerprint}

    def begin(self, has_sentences: bool, has_tags: bool) -> None:
        self.scorer.prepare(tags_given=has_tags)
        if not has_sentences and self.scorer.kind != "type":
            logger.warning(
                "there is no source text, so %s is the type score, which needs no context. "
                "Give --source to score each phrase in its sentence.",
                self.columns[0],
            )

    def phrase_scores(self, batch: Batch) -> Scores:
        """A score for each of `batch.phrases`, or nan."""
        if self._scores_key not in batch.memo:
            sentence, phrases = batch.sentence, batch.phrases
            if sentence is None:
                scores = self.scorer.score_phrases(phrases.words)
            else:
                scores = self.scorer.score_spans(sentence.words, phrases.spans, sentence.tags)
            batch.memo[self._scores_key] = np.asarray(scores, dtype=np.float64).round(_DECIMALS)
        return batch.memo[self._scores_key]

    def batch_values(self, batch: Batch) -> dict[str, Scores]:
        return {self.names[0]: batch.phrases.side_means(self.phrase_scores(batch)).round(_DECIMALS)}

    def findings(self, batch: Batch) -> Coverage | None:
        scores, phrases = self.phrase_scores(batch), batch.phrases.words
        words = batch.sentence.words if batch.sentence else [word for run in phrases for word in run]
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
        """A sentence's scored phrases, from left to right.

        These are the phrases in the rules of `grammar` or, without one, all of up to `longest` words.
        """
        if isinstance(sentence, str):
            sentence = Sentence(sentence, Spelling(choose_subwords("auto", [sentence])))
        words, tokens = sentence.words, sentence.token_spans
        if grammar is None:
            ends = range(2, len(words) + 1)
            spans = sorted((start, end) for end in ends for start in range(max(end - longest, 0), end - 1))
        else:
            batches = (Batch(RuleList(block), sentence.spelling, sentence) for block in read_table(grammar))
            spans = sorted({span for batch in batches for span in batch.phrases.spans})
        scores = np.asarray(self.scorer.score_spans(words, spans, sentence.tags), dtype=np.float64)
        return [
            ScoredPhrase((tokens[start][0], tokens[end - 1][1]), " ".join(words[start:end]), score)
            for (start, end), score in zip(spans, scores.round(_DECIMALS).tolist(), strict=True)
            if np.isfinite(score)
        ]
