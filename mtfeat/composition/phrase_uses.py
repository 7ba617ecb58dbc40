"""Scoring the phrases that a user names, each in its sentence, and explaining those of one sentence."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mtfeat.composition.locating import locate, tokenize
from mtfeat.composition.model import Model
from mtfeat.composition.phrase_vectors import PhraseVectors, Space, Span, all_spans, scorable
from mtfeat.composition.scorers import Scorer
from mtfeat.composition.vectors import Floats, Integers
from mtfeat.text.escapes import unescape
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.tagging import split_tagged
from mtfeat.textio import StrPath, iter_lines

_NEAREST_AMONG = 50_000  # the commonest words; rarer ones have noisy vectors


class Use(NamedTuple):
    """A use is a phrase with the sentence that holds it, if one was given."""

    phrase: list[str]
    words: list[str]
    tags: list[str] | None = None

    @classmethod
    def of(cls, model: Model, phrase: str, sentence: str = "") -> Use:
        """Tokenise a phrase and its sentence to suit the model's vocabulary."""
        return cls(tokenize(phrase, model.space.vocabulary), tokenize(sentence, model.space.vocabulary))


class Scored(NamedTuple):
    """A use's score comes with a remark if it is missing, or was made without the sentence."""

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
    """Return the mean score of the phrase's occurrences in its sentence."""
    model = scorer.model
    if len(use.phrase) < 2:
        return Scored(np.nan, "the phrase has fewer than two words")
    spans = locate(use.phrase, use.words)
    words = list(use.words)
    for start, end in spans:
        if not model.knows(words[end - 1]):
            words[start:end] = use.phrase  # an inflection may be too rare to have a vector
    as_written = words[slice(*spans[0])] if spans else use.phrase
    if not all(map(model.knows, as_written)):
        return Scored(np.nan, "a word of the phrase has no vector")
    if not spans:
        return _score_without_context(scorer, use)
    if scorer.kind == "token" and not _phrases(model, words, spans).context_mask(scorer.window).any():
        return Scored(np.nan, "the sentence has no context word with a vector")
    return Scored(float(scorer.score_spans(words, spans, use.tags).mean()))


def _score_without_context(scorer: Scorer, use: Use) -> Scored:
    """Score a phrase that no sentence holds, unless the scorer needs the context or the sentence's tags."""
    remark = "the phrase is not in its sentence" if use.words else "no sentence follows a tab"
    if scorer.kind == "token" or use.tags is not None:
        return Scored(np.nan, remark)
    score = float(scorer.score_phrases([use.phrase])[0])
    return Scored(score, f"scored alone: {remark}" if use.words else None)


def score_file(scorer: Scorer, path: StrPath, tagged: bool = False) -> Iterator[float]:
    """Yield a score or nan for each line, and at the end warn once of each remark, with its count."""
    remarks: dict[str, FlawedLines] = {}
    for line, use in enumerate(read_uses(path, scorer.model, tagged), 1):
        score, remark = score_use(scorer, use)
        if remark:
            remarks.setdefault(remark, FlawedLines(remark)).add(path, line)
        yield score
    for lines in remarks.values():
        lines.warn()


def _phrases(
    model: Model, words: Sequence[str], spans: Sequence[Span], tags: Sequence[str] = ()
) -> PhraseVectors:
    return PhraseVectors(model.space, words, model.space.vocabulary.rows(words), tags, spans)


@dataclass(frozen=True)
class ExplainedPhrase:
    """An explained phrase shows what its score rests on."""

    phrase: str
    span: Span
    score: float
    context: list[str]  # the words that the score used
    nearest: list[str]  # the single words most like the composed vector


def _nearest_words(
    space: Space, candidates: Floats, phrase: Floats, own_rows: Integers, count: int
) -> list[str]:
    """Return the candidate words that are nearest to a phrase's vector, other than its own."""
    ranked = np.argsort(-(candidates @ space.centred(phrase)))[: count + len(own_rows)]
    return [space.vocabulary.word(row) for row in ranked if row not in own_rows][:count]


def explain(
    scorer: Scorer,
    words: Sequence[str],
    tags: Sequence[str] | None = None,
    longest: int = 3,
    nearest: int = 4,
) -> list[ExplainedPhrase]:
    """Explain a sentence's phrases, from least to most compositional.

    A phrase has up to `longest` words and no punctuation, and starts and ends with a content word.
    """
    model = scorer.model
    space = model.space
    rows = space.vocabulary.rows(words)
    spans = all_spans(len(words), longest)
    spans = [spans[index] for index in scorable(rows, spans)]
    spans = [(start, end) for start, end in spans if space.vocabulary.is_content_phrase(words[start:end])]
    if not spans:
        return []
    scores = scorer.score_spans(words, spans, tags)
    phrases = _phrases(model, words, spans, model.tags(words, tags))
    is_context = phrases.context_mask(scorer.context_window)
    candidates = space.centred(space.words[:_NEAREST_AMONG])
    explained = []
    for index, (start, end) in enumerate(spans):
        entry = ExplainedPhrase(
            phrase=" ".join(words[start:end]),
            span=(start, end),
            score=float(scores[index]),
            context=list(itertools.compress(words, is_context[index])),
            nearest=_nearest_words(space, candidates, phrases.vectors[index], rows[start:end], nearest),
        )
        explained.append(entry)
    return sorted(explained, key=lambda entry: entry.score, reverse=scorer.scale == "perplexity")
