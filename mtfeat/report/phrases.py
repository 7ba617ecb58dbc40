"""Choosing the source phrases that a composition model finds least compositional."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from threadpoolctl import threadpool_limits

from mtfeat import progress
from mtfeat.report.details import Phrase, SourceSentence
from mtfeat.text.escapes import unescape

if TYPE_CHECKING:
    from mtfeat.composition.scorers import Scorer


def _candidates(words: Sequence[str], scorer: Scorer, tags: Sequence[str] | None) -> list[Phrase]:
    """List every scored pair of neighbouring content words."""
    words = [unescape(word) for word in words]
    content = list(map(scorer.model.space.vocabulary.is_content_word, words))
    spans = [(start, start + 2) for start in range(len(words) - 1) if content[start] and content[start + 1]]
    scores = scorer.score_spans(words, spans, tags) if spans else np.empty(0)
    if scorer.scale == "perplexity":  # the one scale on which an idiom scores high
        scores = -np.log(scores)
    scored = zip(spans, scores.tolist(), strict=True)
    return [Phrase(span, score) for span, score in scored if math.isfinite(score)]


def low_scoring_phrases(
    sentences: Sequence[Sequence[str]],
    scorer: Scorer,
    *,
    tags: Sequence[Sequence[str]] | None = None,
    share: float = 0.25,
) -> list[SourceSentence]:
    """Mark the lowest-scoring pairs of content words in a set's sentences, given as the decoder sees them.

    The threshold is the score at which `share` of the sentences that have such a pair have a marked one,
    so it suits any scorer's scale, and leaves sentences on both sides to compare.
    """
    found = []
    with threadpool_limits(1), progress.task("Scoring phrases", len(sentences)) as advance:
        for index, words in enumerate(sentences):
            found.append(_candidates(words, scorer, tags[index] if tags else None))
            advance(1)
    lowest = sorted(min(phrase.score for phrase in phrases) for phrases in found if phrases)
    marked = lowest[: math.ceil(share * len(lowest))]
    threshold = marked[-1] if marked else -math.inf
    sources = []
    for words, phrases in zip(sentences, found, strict=True):
        low = [phrase for phrase in phrases if phrase.score <= threshold]
        sources.append(SourceSentence(words, low))
    return sources


def lowest_phrases(sources: Sequence[SourceSentence], count: int) -> list[tuple[str, float]]:
    """Return distinct phrases with their lowest scores, lowest first."""
    scored = []
    for sentence in sources:
        for phrase in sentence.phrases:
            start, end = phrase.span
            scored.append((phrase.score, unescape(" ".join(sentence.words[start:end]))))
    lowest: dict[str, float] = {}
    for score, text in sorted(scored):
        lowest.setdefault(text, score)
    return list(lowest.items())[:count]
