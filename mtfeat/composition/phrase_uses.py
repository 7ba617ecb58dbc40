"""Scoring phrases that a user names, each with the sentence that it occurs in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mtfeat.composition.locating import locate, tokenize
from mtfeat.composition.model import Model
from mtfeat.composition.phrase_vectors import PhraseVectors, Span, all_spans, scorable
from mtfeat.composition.scorers import Scorer
from mtfeat.text.escapes import unescape
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.tagging import split_tagged
from mtfeat.textio import StrPath, iter_lines

_NEAREST_AMONG = 50_000  # rarer words have noisy vectors


class Use(NamedTuple):
    """A phrase, and the sentence that holds it, if one was given."""

    phrase: list[str]
    words: list[str]
    tags: list[str] | None = None

    @classmethod
    def of(cls, model: Model, phrase: str, sentence: str = "") -> Use:
        return cls(tokenize(phrase, model.space.vocabulary), tokenize(sentence, model.space.vocabulary))


class Scored(NamedTuple):
    score: float  # nan if there is none
    remark: str | None = None


def read_uses(path: StrPath, model: Model, tagged: bool = False) -> Iterator[Use]:
    """One use for each "phrase<TAB>sentence" line. With `tagged`, the sentences are word#TAG text."""
    for line, text in enumerate(iter_lines(path), 1):
        phrase, _, sentence = text.partition("\t")
        if tagged:
            words, tags = split_tagged(sentence, path, line)
            yield Use(unescape(phrase).split(), [unescape(word) for word in words], tags)
        else:
            yield Use.of(model, phrase, sentence)


def score_use(scorer: Scorer, use: Use) -> Scored:
    """The mean score over the phrase's places. Only the token scorer cannot do without a context."""
    model = scorer.model
    if len(use.phrase) < 2:
        return Scored(np.nan, "the phrase has fewer than two words")
    spans = locate(use.phrase, use.words)
    words = list(use.words)
    for start, end in spans:
        if not model.knows(words[end - 1]):
            words[start:end] = use.phrase  # an inflection may be too rare to have a vector
    if not all(map(model.knows, words[slice(*spans[0])] if spans else use.phrase)):
        return Scored(np.nan, "a word of the phrase has no vector")
    if not spans:
        remark = "the phrase is not in its sentence" if words else "no sentence follows a tab"
        if scorer.kind == "token" or use.tags is not None:
            return Scored(np.nan, remark)
        return Scored(
            float(scorer.score_phrases([use.phrase])[0]), f"scored alone: {remark}" if words else None
        )
    if scorer.kind == "token" and not _phrases(model, words, spans).around(scorer.window).any():
        return Scored(np.nan, "the sentence has no context word with a vector")
    return Scored(float(scorer.score_spans(words, spans, use.tags).mean()))


def score_file(scorer: Scorer, path: StrPath, tagged: bool = False) -> Iterator[float]:
    """A score or nan for each line, and at the end a counted warning for each kind of trouble."""
    troubles: dict[str, FlawedLines] = {}
    for line, use in enumerate(read_uses(path, scorer.model, tagged), 1):
        score, remark = score_use(scorer, use)
        if remark:
            troubles.setdefault(remark, FlawedLines(remark)).add(path, line)
        yield score
    for trouble in troubles.values():
        trouble.warn()


def _phrases(
    model: Model, words: Sequence[str], spans: Sequence[Span], tags: Sequence[str] = ()
) -> PhraseVectors:
    return PhraseVectors(model.space, words, model.space.vocabulary.rows(words), tags, spans)


@dataclass(frozen=True)
class ExplainedPhrase:
    phrase: str
    span: Span
    score: float
    context: list[str]  # the words that the score used
    nearest: list[str]  # the single words most like the composed vector


def explain(
    scorer: Scorer,
    words: Sequence[str],
    tags: Sequence[str] | None = None,
    longest: int = 3,
    nearest: int = 4,
) -> list[ExplainedPhrase]:
    """A sentence's phrases, from least to most compositional.

    A phrase has up to `longest` words and no punctuation, and starts and ends with a content word.
    """
    model, space = scorer.model, scorer.model.space
    rows, spans = space.vocabulary.rows(words), all_spans(len(words), longest)
    spans = [
        (start, end)
        for start, end in (spans[index] for index in scorable(rows, spans))
        if space.vocabulary.is_content_phrase(words[start:end])
    ]
    if not spans:
        return []
    scores, phrases = (
        scorer.score_spans(words, spans, tags),
        _phrases(model, words, spans, model.tags(words, tags)),
    )
    around, candidates = phrases.around(scorer.context_window), space.centred(space.words[:_NEAREST_AMONG])
    found = []
    for index, (start, end) in enumerate(spans):
        ranked = np.argsort(-(candidates @ space.centred(phrases.vectors[index])))[: nearest + end - start]
        others = [space.vocabulary.word(row) for row in ranked if row not in rows[start:end]][:nearest]
        context = [words[place] for place in np.flatnonzero(around[index]).tolist()]
        found.append(
            ExplainedPhrase(" ".join(words[start:end]), (start, end), float(scores[index]), context, others)
        )
    return sorted(found, key=lambda entry: entry.score, reverse=scorer.scale == "perplexity")
