"""The vectors and the composition function, and the paper's two measures of a composed phrase."""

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

STOP_WORDS = 20
_NEIGHBOURS, _AMONG = 10, 20_000


def vector_arrays(words: Sequence[str], vectors: Floats, contexts: Floats | None) -> dict[str, NDArray[Any]]:
    """What a `Space` needs. `contexts` is aligned with `vectors`, and zero for a word that has none."""
    vectors = unit(vectors)
    informative = np.arange(len(words)) >= min(STOP_WORDS, len(words) // 5)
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
    """Unit word vectors, the function that composes them and, optionally, context vectors and an encoder."""

    def __init__(self, arrays: Arrays, composer: Composer) -> None:
        self.arrays, self.composer = arrays, composer
        self.vocabulary = Vocabulary(arrays)
        self.words = arrays["words"]
        self.contexts = arrays.get("contexts")
        self.encoder = Encoder.of(arrays)

    def centred(self, vectors: Floats) -> Floats:
        """Unit vectors without the direction that all words share."""
        return unit(vectors - self.arrays["word_mean"])

    @functools.cached_property
    def _common_words(self) -> Floats:
        return self.centred(self.words[:_AMONG])

    def neighbourhood(self, pairs: Integers) -> Floats:
        """For each pair of rows, the mean cosine of its sum to the nearest other common words."""
        cosines = unit(self.centred(self.words[pairs]).sum(axis=1)) @ self._common_words.T
        pair, place = np.nonzero(pairs < _AMONG)
        cosines[pair, pairs[pair, place]] = 0
        count = min(_NEIGHBOURS, cosines.shape[1])
        return np.partition(cosines, -count)[:, -count:].mean(axis=1)

    def log_partition(self, phrases: Floats, exact: bool = False) -> Floats:
        """log Z: the log of the sum of exp(z . c) over all context vectors."""
        count = int(self.arrays["context_count"][0])
        if not exact:  # every logit is a cosine, so two terms of the cumulant series are enough
            spread = ((phrases @ self.arrays["context_covariance"]) * phrases).sum(axis=1)
            return np.log(count) + (phrases @ self.arrays["context_mean"] + spread / 2).astype(float)
        contexts = self.arrays["contexts"]
        total = np.full(len(phrases), float(count - len(contexts)))  # each zero row will add exp(0)
        for start in range(0, len(contexts), 8192):
            total += np.exp(phrases @ contexts[start : start + 8192].T).sum(axis=1, dtype=float)
        return np.log(total)


@dataclass(frozen=True)
class PhraseVectors:
    """Spans of one sentence, each of two or more known words."""

    space: Space
    words: Sequence[str]
    rows: Integers  # of every word in the sentence; -1 if unknown
    tags: Sequence[str]
    spans: Sequence[Span]

    @functools.cached_property
    def bounds(self) -> Integers:
        """The starts and the ends."""
        return np.array(self.spans, np.intp).reshape(-1, 2).T

    @functools.cached_property
    def word_vectors(self) -> Floats:
        return self.space.words[self.rows]

    @functools.cached_property
    def vectors(self) -> Floats:
        return self.space.composer.compose(self.word_vectors, self.tags, self.spans)

    @functools.cached_property
    def inside(self) -> NDArray[np.bool_]:
        """For each phrase, which of the sentence's words it holds."""
        starts, ends = self.bounds[:, :, None]
        places = np.arange(len(self.rows))
        return (starts <= places) & (places < ends)

    def around(self, window: int) -> NDArray[np.bool_]:
        """For each phrase, its context words. Stop words and unknown words do not use up the window."""
        usable = (self.rows >= 0) & self.space.arrays["informative"][self.rows]
        before = np.concatenate([[0], np.cumsum(usable)])
        starts, ends = self.bounds[:, :, None]
        window = min(window, len(usable))
        near = (before[:-1] >= before[starts] - window) & (before[:-1] < before[ends] + window)
        return near & usable & ~self.inside

    def type_parts(self) -> Floats:
        """Two rows: each phrase's cosine to its first and second word. Longer phrases have the mean twice."""
        starts, ends = self.bounds
        cosines = self.vectors @ self.word_vectors.T
        each = np.arange(len(starts))
        own = np.array([cosines[each, starts], cosines[each, starts + 1]])
        return np.where(ends - starts == 2, own, masked_mean(cosines, self.inside))

    def token_scores(self, window: int, exact: bool = False) -> Floats:
        """The mean log P(context word | phrase), or nan where there is no context word.

        Without context vectors it is the cosine of the phrase to its context words' mean, both centred.
        """
        space, around = self.space, self.around(window)
        if space.contexts is None:
            surroundings = unit(around.astype(np.float32) @ space.centred(self.word_vectors))
            cosines = (space.centred(self.vectors) * surroundings).sum(axis=1)
            return np.where(around.any(axis=1), cosines, np.nan).astype(float)
        logits = self.vectors @ space.contexts[self.rows].T
        return masked_mean(logits, around) - space.log_partition(self.vectors, exact)


def masked_mean(values: Floats, mask: NDArray[np.bool_]) -> Floats:
    """The mean of each row's marked values, or nan if it has none."""
    counts = mask.sum(axis=1)
    return np.where(mask, values, 0).sum(axis=1, dtype=float) / np.where(counts, counts, np.nan)


def scorable(rows: Integers, spans: Sequence[Span]) -> list[int]:
    """The indices of the spans that have two or more words, all known. Every scorer scores just these."""
    unknown = [0, *np.cumsum(rows < 0).tolist()]
    for start, end in spans:
        if not 0 <= start <= end <= len(rows):
            raise ValueError(f"the span ({start}, {end}) is outside a sentence of {len(rows)} words")
    return [i for i, (start, end) in enumerate(spans) if end - start > 1 and unknown[start] == unknown[end]]


def all_spans(length: int, longest: int = 5) -> list[Span]:
    """Every span of two to `longest` words."""
    return [(start, start + size) for size in range(2, longest + 1) for start in range(length - size + 1)]
