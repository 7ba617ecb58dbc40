"""How often each phrase of an aligned corpus is translated word for word.

A content word's *usual translations* are the target stems that it is aligned to outside the phrase. In one
use of the phrase, the word is *literal* if the target sentence holds one of them. It may stand anywhere,
since aligners do badly on idioms.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.special import bdtr as binomial_cdf

from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.phrases.stems import stem
from mtfeat.phrases.uses import MAX_LENGTH, PhraseUses, find_phrases
from mtfeat.phrases.words import Mask, WordText, number_distinct
from mtfeat.rules.arrays import Indices, Ragged, Scores

_MIN_USES = 5  # of a phrase, to measure it
_MIN_OTHER_USES = 5  # of a word outside the phrase; fewer do not show its usual translations

# A stem is a usual translation of a word if the alignment links between them reach all three of these.
_MIN_LINKS = 2
_MIN_LINK_SHARE = 0.03  # of the word's other uses
_MIN_LIFT = 2  # times the number that the stem would occur by chance in the word's sentences

# A phrase is an idiom if it stays within all three of these.
_MAX_WORD_FOR_WORD_SHARE = 0.1  # of its uses
_MAX_LITERALNESS = 0.8  # one word may be literal, as in "high school"
_SIGNIFICANCE = 0.05  # for one word's being literal less often here than elsewhere

# These bound the memory.
_USES_AT_ONCE = 1 << 20
_POSITIONS_AT_ONCE = 1 << 22


def count_pairs(rows: Indices, columns: Indices, shape: tuple[int, int]) -> csr_array:
    """Count how often each row occurs with each column."""
    return csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape=shape)


class AlignedWords:
    """An aligned corpus as source words and target stems. It keeps nothing of the `TrainingCorpus` alive."""

    def __init__(self, corpus: TrainingCorpus) -> None:
        self.source = WordText(corpus.source)
        self.target = WordText(corpus.target)
        self.stems, self.stem_of_word = number_distinct(map(stem, self.target.words))
        source_positions = self.source.positions_of(corpus.links[:, 0])
        target_positions = self.target.positions_of(corpus.links[:, 1])
        shape = (len(self.source), len(self.target))
        is_link = np.ones(len(source_positions), bool)  # so that the links of a word's pieces become one
        matrix = csr_array((is_link, (source_positions, target_positions)), shape=shape)
        self.links = Ragged(matrix.indices, matrix.indptr)  # the target positions of each source position

    def stems_at(self, target_positions: Indices) -> Indices:
        return self.stem_of_word[self.target.ids[target_positions]]

    @cached_property
    def word_links(self) -> csr_array:
        """The number of links from each source word to each target word."""
        shape = (len(self.source.words), len(self.target.words))
        counts = csr_array(shape, dtype=np.int32)
        for first in range(0, len(self.links), _POSITIONS_AT_ONCE):
            starts = self.links.starts[first : first + _POSITIONS_AT_ONCE + 1]
            source_words = np.repeat(self.source.ids[first : first + _POSITIONS_AT_ONCE], np.diff(starts))
            target_words = self.target.ids[self.links.values[starts[0] : starts[-1]]]
            counts += count_pairs(source_words, target_words, shape)
        return counts

    @cached_property
    def stem_links(self) -> csr_array:
        """The number of links from each source word to each stem."""
        words = np.arange(len(self.target.words))
        stems_by_word = count_pairs(words, self.stem_of_word, (len(words), len(self.stems)))
        return (self.word_links @ stems_by_word).sorted_indices()

    @cached_property
    def sentence_stems(self) -> csr_array:
        """The number of times that each target sentence holds each stem."""
        stems = self.stem_of_word[self.target.ids[:-1]]
        shape = (len(self.target.boundaries) - 1, len(self.stems))
        starts = self.target.boundaries.astype(np.int32)
        matrix = csr_array((np.ones(len(stems), np.int32), stems, starts), shape=shape)
        matrix.sum_duplicates()
        return matrix

    @cached_property
    def copies(self) -> Indices:
        """The stem of each source word if it were copied, or -1 if the target text has no such stem."""
        return np.array([self.stems.get(stem(word), -1) for word in self.source.words])


@dataclass(frozen=True)
class MeasuredWord:
    """The counts of the first, or of the last, word of every phrase."""

    other_uses: Indices  # the number of the word's uses outside the phrase
    literal_share: Scores  # of those, the share with a usual translation; a particle such as "up" has few
    is_literal: Mask  # in each use, in the order of the phrases' `starts`


@dataclass(frozen=True)
class MeasuredPhrases:
    """The phrases that a corpus uses often enough to measure. Each array has an entry for each phrase."""

    corpus: AlignedWords
    phrases: PhraseUses
    first: MeasuredWord
    last: MeasuredWord

    @cached_property
    def literal_uses(self) -> Scores:
        """The number of uses that are literal. One in which only one word is counts as a half."""
        uses = self.phrases.starts
        return (uses.sum(self.first.is_literal) + uses.sum(self.last.is_literal)) / 2

    @cached_property
    def expected_uses(self) -> Scores:
        """What `literal_uses` would be if the words were translated as they are elsewhere."""
        return self.phrases.counts * (self.first.literal_share + self.last.literal_share) / 2

    @cached_property
    def literalness(self) -> Scores:
        return literalness(self.literal_uses, self.expected_uses)

    @cached_property
    def word_for_word_uses(self) -> Scores:
        """The number of uses in which both words are literal."""
        return self.phrases.starts.sum(self.first.is_literal & self.last.is_literal)

    @cached_property
    def is_idiom(self) -> Mask:
        """Whether each phrase is hardly ever translated word for word, though its words could be."""
        word_for_word_share = (self.word_for_word_uses + 0.5) / (self.phrases.counts + 1)
        is_seldom_literal = word_for_word_share <= _MAX_WORD_FOR_WORD_SHARE
        is_significant = np.minimum(self._p_value(self.first), self._p_value(self.last)) <= _SIGNIFICANCE
        return is_seldom_literal & is_significant & (self.literalness <= _MAX_LITERALNESS)

    def _p_value(self, word: MeasuredWord) -> Scores:
        """Return the chance that a word is so seldom literal, if the phrase makes no difference to it."""
        literal_uses = self.phrases.starts.sum(word.is_literal)
        return binomial_cdf(literal_uses, self.phrases.counts, word.literal_share)


def literalness(literal_uses: Scores, expected_uses: Scores) -> Scores:
    """Return 0 where words never get their usual translations, and 1 where they do as often as elsewhere.

    The smoothing keeps a rare phrase from being the most extreme.
    """
    return np.minimum((literal_uses + 1) / (expected_uses + 1), 1)


def measure_phrases(corpus: AlignedWords) -> MeasuredPhrases:
    """Find the phrases that can be measured, and tell for each of their uses which words are literal."""
    text = corpus.source
    phrases = find_phrases(text, text.is_content_word, text.is_function_word, MAX_LENGTH)
    first_counts = text.counts[text.ids_of_rows(phrases.starts)]
    last_counts = text.counts[text.ids_of_rows(phrases.last_words)]
    other_uses = np.minimum(first_counts, last_counts) - phrases.counts
    phrases = phrases.take(np.flatnonzero((phrases.counts >= _MIN_USES) & (other_uses >= _MIN_OTHER_USES)))
    first = _measure_word(corpus, phrases.starts)
    last = _measure_word(corpus, phrases.last_words)
    return MeasuredPhrases(corpus, phrases, first, last)


def usual_translations(corpus: AlignedWords, positions: Ragged) -> csr_array:
    """For rows of positions of one source word each, count its links elsewhere to its usual translations."""
    ids = corpus.source.ids_of_rows(positions)
    other_uses = corpus.source.counts[ids] - positions.lengths
    needed_links = np.maximum(_MIN_LINKS, _MIN_LINK_SHARE * other_uses)

    # Without this subtraction, "tape" would usually mean "burocracia".
    links = corpus.links.take(positions.values)
    shape = (len(positions), len(corpus.stems))
    own_links = count_pairs(positions.rows[links.rows], corpus.stems_at(links.values), shape)
    other_links = _possible_translations(corpus, ids, needed_links)[ids] - own_links
    return _at_least(other_links, np.repeat(needed_links, np.diff(other_links.indptr)))


def _measure_word(corpus: AlignedWords, positions: Ragged) -> MeasuredWord:
    """Measure the word that stands at these source positions, which have a row for each phrase."""
    ids = corpus.source.ids_of_rows(positions)
    other_uses = corpus.source.counts[ids] - positions.lengths
    translations = usual_translations(corpus, positions)
    literal_share = np.minimum(translations.sum(axis=1) / other_uses, 1)

    # A word that is copied into the target is literal too.
    copied = np.flatnonzero(corpus.copies[ids] >= 0)
    literal_stems = translations + count_pairs(copied, corpus.copies[ids[copied]], translations.shape)
    is_literal = _find_in_targets(corpus, Ragged(literal_stems.indices, literal_stems.indptr), positions)
    return MeasuredWord(other_uses, literal_share, is_literal)


def _possible_translations(corpus: AlignedWords, ids: Indices, needed_links: Scores) -> csr_array:
    """Keep the links that are well above chance, and frequent enough for at least one of a word's phrases."""
    fewest_needed = np.full(len(corpus.source.words), np.inf)
    np.minimum.at(fewest_needed, ids, needed_links)
    links = corpus.stem_links
    words = np.repeat(np.arange(links.shape[0]), np.diff(links.indptr))
    stem_rates = corpus.sentence_stems.sum(axis=0) / corpus.sentence_stems.shape[0]
    by_chance = corpus.source.counts[words] * stem_rates[links.indices]
    return _at_least(links, np.maximum(fewest_needed[words], _MIN_LIFT * by_chance))


def _at_least(counts: csr_array, thresholds: Scores) -> csr_array:
    """Keep the counts that reach their thresholds, of which there is one for each stored count."""
    kept = counts.copy()
    kept.data[kept.data < thresholds] = 0
    kept.eliminate_zeros()
    return kept


def _find_in_targets(corpus: AlignedWords, stems: Ragged, positions: Ragged) -> Mask:
    """Tell for each source position whether its target sentence holds one of the stems of its row."""
    found = np.zeros(len(positions.values), bool)
    for start in range(0, len(found), _USES_AT_ONCE):
        part = slice(start, start + _USES_AT_ONCE)
        wanted = stems.take(positions.rows[part])
        if len(wanted.values):
            sentences = corpus.source.sentences_of(positions.values[part])
            counts = corpus.sentence_stems[sentences[wanted.rows], wanted.values]
            found[part] = wanted.sum(counts) > 0
    return found
