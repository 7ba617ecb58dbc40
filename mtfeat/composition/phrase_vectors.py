"""The vector space, and the two scores of the phrases that are composed in it (Saluja, Dyer and Ruvini).

With x and y the vectors of a phrase's words and z the composed one, the *type score* is a weighted mean of
the cosines x . z and y . z. It is the same wherever the phrase occurs. The *token score* belongs to one
occurrence: it is the mean skip-gram log-probability, given z, of the words around it.

A word's *row* is its index in the vectors. Rows go by frequency, and an unknown word has the row -1.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mtfeat.composition.encoder import Encoder
from mtfeat.composition.functions import Composer
from mtfeat.composition.vectors import Floats, Integers, unit
from mtfeat.composition.vocabulary import Vocabulary
from mtfeat.text.subwords import Span

Arrays: TypeAlias = Mapping[str, NDArray[Any]]

STOP_WORDS = 20  # this many of the commonest words are never context words
_NEIGHBOURS = 10  # nearest words, in `neighbourhood_density`
_COMMON_WORDS = 20_000  # among which the neighbours are sought
_CONTEXT_BATCH = 8192  # context vectors at a time, in the exact sum


def vector_arrays(words: Sequence[str], vectors: Floats, contexts: Floats | None) -> dict[str, NDArray[Any]]:
    """Return a `Space`'s arrays. `contexts` has a row for each word, which is zero if the word has none."""
    vectors = unit(vectors)
    stop_words = min(STOP_WORDS, len(words) // 5)  # fewer in a tiny vocabulary
    informative = np.arange(len(words)) >= stop_words  # which words may be context words
    arrays: dict[str, NDArray[Any]] = {
        **Vocabulary.of(words).arrays,
        "words": vectors,
        "word_mean": vectors.mean(axis=0, dtype=np.float64).astype(np.float32),
        "informative": informative,
    }
    if contexts is not None:
        contexts = unit(contexts)
        present = contexts.any(axis=1)
        count = int(present.sum())
        mean = (contexts.sum(axis=0, dtype=np.float64) / count).astype(np.float32)
        arrays |= {
            "contexts": contexts,
            "context_count": np.array([count]),
            "context_mean": mean,
            "context_covariance": contexts.T @ contexts / count - np.outer(mean, mean),
            "informative": informative & present,
        }
    return arrays


class Space:
    """Word vectors of unit length and their composer, with any context vectors and any encoder."""

    def __init__(self, arrays: Arrays, composer: Composer) -> None:
        self.arrays = arrays
        self.composer = composer
        self.vocabulary = Vocabulary(arrays)
        self.words = arrays["words"]
        self.contexts = arrays.get("contexts")
        self.encoder = Encoder.of(arrays)

    def centred(self, vectors: Floats) -> Floats:
        """Subtract the mean word vector, which all words share, and return to unit length."""
        return unit(vectors - self.arrays["word_mean"])

    @functools.cached_property
    def _common_words(self) -> Floats:
        return self.centred(self.words[:_COMMON_WORDS])

    def neighbourhood_density(self, bigrams: Integers) -> Floats:
        """Return the mean cosine of each bigram's sum to the nearest common words, other than its own."""
        sums = unit(self.centred(self.words[bigrams]).sum(axis=1))
        cosines = sums @ self._common_words.T
        # A bigram's own words are no neighbours.
        bigram, position = np.nonzero(bigrams < _COMMON_WORDS)
        cosines[bigram, bigrams[bigram, position]] = 0
        count = min(_NEIGHBOURS, cosines.shape[1])
        return np.partition(cosines, -count)[:, -count:].mean(axis=1)

    def log_partition(self, phrases: Floats, exact: bool = False) -> Floats:
        """Return log Z for each phrase vector z: the log of the sum of exp(z . c) over context vectors c."""
        count = int(self.arrays["context_count"][0])
        if not exact:
            # log E[exp(t)] is about mean(t) + var(t) / 2 where t varies little, as a cosine does.
            mean = phrases @ self.arrays["context_mean"]
            variance = ((phrases @ self.arrays["context_covariance"]) * phrases).sum(axis=1)
            return np.log(count) + (mean + variance / 2).astype(float)
        contexts = self.arrays["contexts"]
        total = np.full(len(phrases), float(count - len(contexts)))  # each zero row will add exp(0)
        for start in range(0, len(contexts), _CONTEXT_BATCH):
            logits = phrases @ contexts[start : start + _CONTEXT_BATCH].T
            total += np.exp(logits).sum(axis=1, dtype=float)
        return np.log(total)


@dataclass(frozen=True)
class PhraseVectors:
    """The phrases of one sentence, each a span of two or more known words, with their composed vectors."""

    space: Space
    words: Sequence[str]
    rows: Integers  # of every word in the sentence; -1 if unknown
    tags: Sequence[str]
    spans: Sequence[Span]

    @functools.cached_property
    def bounds(self) -> Integers:
        """Return a row of the spans' starts and a row of their ends."""
        return np.array(self.spans, np.intp).reshape(-1, 2).T

    @functools.cached_property
    def word_vectors(self) -> Floats:
        return self.space.words[self.rows]

    @functools.cached_property
    def vectors(self) -> Floats:
        """Compose the vector z of each phrase."""
        return self.space.composer.compose(self.word_vectors, self.tags, self.spans)

    @functools.cached_property
    def inside(self) -> NDArray[np.bool_]:
        """Mark, for each phrase, the words of the sentence that it holds."""
        starts, ends = self.bounds[:, :, None]
        positions = np.arange(len(self.rows))
        return (starts <= positions) & (positions < ends)

    def context_mask(self, window: int) -> NDArray[np.bool_]:
        """Mark each phrase's context words. Stop words and unknown words do not use up the window."""
        usable = (self.rows >= 0) & self.space.arrays["informative"][self.rows]
        usable_before = np.concatenate([[0], np.cumsum(usable)])  # for each position
        starts, ends = self.bounds[:, :, None]
        window = min(window, len(usable))
        within_left = usable_before[:-1] >= usable_before[starts] - window
        within_right = usable_before[:-1] < usable_before[ends] + window
        return within_left & within_right & usable & ~self.inside

    def word_cosines(self) -> Floats:
        """Return the type score's terms, x . z and y . z, as two rows.

        A longer phrase has its mean cosine to all its words in both.
        """
        starts, ends = self.bounds
        cosines = self.vectors @ self.word_vectors.T
        phrases = np.arange(len(starts))
        first_and_second = np.array([cosines[phrases, starts], cosines[phrases, starts + 1]])
        return np.where(ends - starts == 2, first_and_second, masked_mean(cosines, self.inside))

    def token_scores(self, window: int, exact: bool = False) -> Floats:
        """Return each phrase's mean log P(context word | phrase), or nan if it has no context word.

        Without context vectors it is the cosine of the phrase to its context words' mean, both centred.
        """
        space = self.space
        is_context = self.context_mask(window)
        if space.contexts is None:
            context_means = unit(is_context.astype(np.float32) @ space.centred(self.word_vectors))
            cosines = (space.centred(self.vectors) * context_means).sum(axis=1)
            return np.where(is_context.any(axis=1), cosines, np.nan).astype(float)
        logits = self.vectors @ space.contexts[self.rows].T
        return masked_mean(logits, is_context) - space.log_partition(self.vectors, exact)


def masked_mean(values: Floats, mask: NDArray[np.bool_]) -> Floats:
    """Return the mean of each row's marked values, or nan if it has none."""
    counts = mask.sum(axis=1)
    return np.where(mask, values, 0).sum(axis=1, dtype=float) / np.where(counts, counts, np.nan)


def scorable(rows: Integers, spans: Sequence[Span]) -> list[int]:
    """Return the indices of the spans of two or more words, all known. Every scorer scores just these."""
    unknown_before = [0, *np.cumsum(rows < 0).tolist()]
    indices = []
    for index, (start, end) in enumerate(spans):
        if not 0 <= start <= end <= len(rows):
            raise ValueError(f"the span ({start}, {end}) is outside a sentence of {len(rows)} words")
        if end - start > 1 and unknown_before[start] == unknown_before[end]:
            indices.append(index)
    return indices


def all_spans(length: int, longest: int = 5) -> list[Span]:
    """Return every span of two to `longest` words in a sentence of this length, shortest first."""
    spans = []
    for size in range(2, longest + 1):
        spans += [(start, start + size) for start in range(length - size + 1)]
    return spans
