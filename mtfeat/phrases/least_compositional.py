"""Listing the phrases of a text that a composition model finds least compositional."""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from mtfeat import _corpus, progress
from mtfeat.composition.locating import tokenize
from mtfeat.composition.scorers import Scorer
from mtfeat.composition.vocabulary import Vocabulary
from mtfeat.corpus.preparation_checks import refuse_unsegmented
from mtfeat.corpus.training_corpus import CorpusText
from mtfeat.phrases.uses import PhraseUses, find_phrases
from mtfeat.phrases.variants import group_variants, spelled_alike
from mtfeat.phrases.words import WordText
from mtfeat.rules.arrays import Indices, Scores
from mtfeat.text.morphology import lemmas
from mtfeat.text.parallel_files import chunks
from mtfeat.text.sentences import iter_sentences
from mtfeat.text.subwords import join_lines
from mtfeat.text.unspaced import SAMPLED_LINES
from mtfeat.textio import StrPath

_LENGTH = 2  # the scorers are fitted and scaled on pairs of words
_MAX_SCORED_PHRASES = 5000  # only the commonest are scored, unless the user gives `min_uses`
_SCORED_USES = 3  # of each phrase
_SAMPLED_USES = 200  # of a phrase, which are enough to show how it is usually written
_LEADING_PUNCTUATION = re.compile(r"^\W+")  # a spreadsheet would take it for a formula or a quoted cell


@dataclass(frozen=True)
class ListedPhrase:
    """A row of the list: a phrase, with its inflected forms and the phrases that overlap it."""

    phrase: str
    score: float  # the mean over its forms' scored uses
    uses: int
    forms: Sequence[str]
    example: str  # the scored sentence in which its commonest form is least compositional


def phrase_lines(phrases: Iterable[ListedPhrase]) -> Iterator[str]:
    """Yield a header, and a tab-separated row for each phrase."""
    yield "phrase\tscore\tuses\tforms\texample"
    for each in phrases:
        yield f"{each.phrase}\t{each.score:.2f}\t{each.uses}\t{'; '.join(each.forms)}\t{each.example}"


def least_compositional(path: StrPath, scorer: Scorer, min_uses: int | None = None) -> list[ListedPhrase]:
    """List the pairs of content words of a raw or tokenised text, least compositional first, less names.

    By default `min_uses` rises with the text's size, since among very many phrases the lowest are noise.
    """
    vocabulary = scorer.model.space.vocabulary
    text = _read_words(path, vocabulary)
    is_content = [vocabulary.row(word) >= 0 and vocabulary.is_content_word(word) for word in text.words]
    no_function_words = np.zeros(len(text.words), bool)  # the two words must be neighbours
    phrases = find_phrases(text, np.array(is_content, bool), no_function_words, _LENGTH)
    min_uses = min_uses or _default_min_uses(phrases.counts)
    frequent = np.flatnonzero(phrases.counts >= min_uses).tolist()
    chosen = [phrase for phrase in frequent if not phrases.sample(phrase, _SAMPLED_USES).is_capitalised()]
    phrases = phrases.take(np.array(chosen, np.intp))

    scores = _score_uses(phrases, scorer)

    words = list(map(phrases.words, range(len(phrases))))
    same_lemma = _same_english_lemma if vocabulary.is_english else spelled_alike

    def are_forms(one: int, other: int) -> bool:
        return all(
            left == right or same_lemma(left, right)
            for left, right in zip(words[one], words[other], strict=True)
        )

    listed = [_describe(phrases, group, scores) for group in group_variants(phrases, are_forms)]
    return sorted(listed, key=lambda each: (each.score, each.phrase))


def _read_words(path: StrPath, vocabulary: Vocabulary) -> WordText:
    lines = iter_sentences(path, role="source")
    first_lines = list(itertools.islice(lines, SAMPLED_LINES))
    refuse_unsegmented(first_lines, path)
    text = _corpus.Text()
    with progress.task("Reading the text") as advance:
        for chunk in chunks(join_lines(itertools.chain(first_lines, lines), "auto"), SAMPLED_LINES):
            tokenised = [" ".join(tokenize(line, vocabulary)) + "\n" for line in chunk]
            text.add("".join(tokenised).encode())
            advance(len(chunk))
    return WordText(CorpusText(_corpus.FinishedText(text)))


def _default_min_uses(counts: Indices) -> int:
    if len(counts) <= _MAX_SCORED_PHRASES:
        return 1
    commonest_first = np.sort(counts)[::-1]
    # Where all are equally common, as in a list of sentences that each stand once, all are scored.
    return int(min(commonest_first[_MAX_SCORED_PHRASES] + 1, commonest_first[0]))


def _sentence_span(text: WordText, position: int) -> tuple[int, int]:
    sentence = text.sentences_of(np.array(position))
    return int(text.boundaries[sentence]) + 1, int(text.boundaries[sentence + 1])


def _score_uses(phrases: PhraseUses, scorer: Scorer) -> list[Scores]:
    """Score a few uses of each phrase in their sentences, each of which is read only once."""
    samples = [phrases.sample(phrase, _SCORED_USES).starts.tolist() for phrase in range(len(phrases))]
    by_sentence = defaultdict(list)
    for position in itertools.chain.from_iterable(samples):
        by_sentence[_sentence_span(phrases.text, position)].append(position)

    score_at: dict[int, float] = {}
    # A sentence's matrices are so small that more threads would only wait for one another.
    with threadpool_limits(1), progress.task("Scoring phrases", len(by_sentence)) as advance:
        for (start, end), positions in by_sentence.items():
            words = phrases.text.written(start, end).split(" ")
            spans = [(position - start, position - start + _LENGTH) for position in positions]
            score_at.update(zip(positions, scorer.score_spans(words, spans).tolist(), strict=True))
            advance(1)
    return [np.array([score_at[position] for position in sample]) for sample in samples]


def _same_english_lemma(one: str, other: str) -> bool:
    return any(set(lemmas(one, part)) & set(lemmas(other, part)) for part in ("NOUN", "VERB"))


def _describe(phrases: PhraseUses, variants: list[int], scores: Sequence[Scores]) -> ListedPhrase:
    commonest = variants[0]
    scored_uses = phrases.sample(commonest, _SCORED_USES)
    lowest_use = scored_uses.starts[scores[commonest].argmin()]
    example = phrases.text.written(*_sentence_span(phrases.text, lowest_use))
    return ListedPhrase(
        phrase=phrases.sample(commonest, _SAMPLED_USES).whole_expression().usual_spelling(),
        score=float(np.concatenate([scores[phrase] for phrase in variants]).mean()),
        uses=phrases.take(np.array(variants)).joint_count(),
        forms=[" ".join(phrases.words(phrase)) for phrase in variants],
        example=_LEADING_PUNCTUATION.sub("", example),
    )
