"""Choosing the list of paraphrases whose expected SemEval score is highest.

The likeliest paraphrases are not the best list: each reference can be matched only once, and a near miss
earns part of the credit. So the ranker's probabilities, and the neighbours' rarer patterns, say which
references to expect, and candidates are matched greedily by what each is expected to add.

The task has two scores: the isomorphic one matches each reference at most once, and the non-isomorphic one
takes each paraphrase's best match. A *pattern* is a paraphrase with X for the modifier and Y for the head.
"""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Hashable, Sequence
from typing import Any, TypeAlias

import numpy as np

from mtfeat.compounds.candidates import Candidate
from mtfeat.compounds.semeval_scorer import RANK_SCALE, Tokens, self_overlap
from mtfeat.compounds.training_patterns import TrainingPatterns
from mtfeat.text.morphology import verb_lemma

_CHOICES = 300  # the likeliest candidates, from which the list is chosen
_COVERAGE = 0.55  # about the share of annotations that a shortlist holds
_DISPERSION = 1.0  # of the negative binomial: counts vary more than the ranker foresees
_MAX_UNLISTED = 1000  # training patterns outside the shortlist that count as possible references
_LAST_RANK = 3.5  # of a reference, typically: most share the last of a few ranks
_NUMBER_MATCH = 0.85  # the typical word match of "car" and "cars"
_FORM_MATCH = 0.55  # and of "uses" and "using"
_TIE = 1e-12  # gains that differ by less are equal
_STEM_LENGTH = 4  # letters; words that start with the same ones count as forms of one stem

Phrase: TypeAlias = tuple[Tokens, bool]
"""A pattern's words, and whether its modifier is plural."""


def _stem_match(word: str, stem: str) -> float:
    """Return a word's typical match with another form of its stem. A short word has no other forms."""
    if stem == "X":
        return _NUMBER_MATCH
    return _FORM_MATCH if len(word) >= _STEM_LENGTH else 1.0


def _ngram_credits(phrase: Phrase) -> dict[Hashable, float]:
    """Return the credit for matching each n-gram of stems, and the extra for each exact word in it.

    The two nouns alone are left out, since every paraphrase has them.
    """
    tokens, plural = phrase
    words = ["Xs" if word == "X" and plural else word for word in tokens]
    stems = [word[:_STEM_LENGTH] if len(word) > _STEM_LENGTH else verb_lemma(word) for word in tokens]
    matches = list(map(_stem_match, words, stems))
    ngram_credit: dict[Hashable, float] = {}
    for start, end in itertools.combinations(range(len(words) + 1), 2):
        ngram = tuple(stems[start:end])
        if ngram in (("X",), ("Y",)):
            continue
        ngram_credit[ngram] = sum(matches[start:end])
        for position in range(start, end):
            if matches[position] < 1:
                ngram_credit[ngram, position - start, words[position]] = 1 - matches[position]
    return ngram_credit


class NgramScorer:
    """A quick estimate of the task's score for pairs of patterns, as a product of sparse n-gram vectors."""

    def __init__(self) -> None:
        self._columns: dict[Hashable, int] = {}
        self._vectors: dict[Phrase, tuple[np.ndarray, np.ndarray]] = {}

    def _vector(self, phrase: Phrase) -> tuple[np.ndarray, np.ndarray]:
        """Return a phrase's sparse vector: its n-grams' columns, and their credits."""
        if phrase not in self._vectors:
            ngram_credit = _ngram_credits(phrase)
            columns = [self._columns.setdefault(ngram, len(self._columns)) for ngram in ngram_credit]
            self._vectors[phrase] = np.array(columns, dtype=np.int32), np.array(list(ngram_credit.values()))
        return self._vectors[phrase]

    def _matrix(self, vectors: Sequence[tuple[np.ndarray, np.ndarray]]) -> Any:
        from scipy.sparse import csr_array

        columns, ngram_credit = zip(*vectors, strict=True)
        row_starts = np.cumsum([0, *map(len, columns)])
        shape = (len(vectors), len(self._columns))
        return csr_array((np.concatenate(ngram_credit), np.concatenate(columns), row_starts), shape=shape)

    def pair_scores(self, system: Sequence[Phrase], references: Sequence[Phrase]) -> Any:
        """Return a sparse matrix of each system phrase's score against each reference."""
        system_vectors = list(map(self._vector, system))
        reference_vectors = list(map(self._vector, references))
        has_ngram = self._matrix(reference_vectors)
        has_ngram.data[:] = 1
        scores = (self._matrix(system_vectors) @ has_ngram.T).tocoo()
        system_lengths, system_plural = _lengths_and_plurals(system)[scores.row].T
        reference_lengths, reference_plural = _lengths_and_plurals(references)[scores.col].T
        # Each pair also earns the credit for the head alone, and for the modifier alone.
        for_nouns = np.where(system_plural == reference_plural, 2, 1 + _NUMBER_MATCH)
        scores.data = (scores.data + for_nouns) / self_overlap(np.maximum(system_lengths, reference_lengths))
        return scores.tocsr()


def _lengths_and_plurals(phrases: Sequence[Phrase]) -> np.ndarray:
    return np.array([(len(tokens), plural) for tokens, plural in phrases])


def _expected_best(values: np.ndarray, probabilities: np.ndarray) -> tuple[float, np.ndarray]:
    """Return the expected best value among references that may be absent, and P(each is that best).

    The references come by falling value, each with its probability of being present.
    """
    is_best = probabilities.copy()
    is_best[1:] *= np.cumprod(1 - probabilities[:-1])
    return float(values @ is_best), is_best


class ListSelector:
    """Chooses from a shortlist the list with the highest expected score."""

    def __init__(self, examples: TrainingPatterns) -> None:
        self._examples = examples
        self._ngrams = NgramScorer()
        self._indices = {pattern.key: index for index, pattern in enumerate(examples.patterns)}

    def _references(
        self, candidates: Sequence[Candidate], probabilities: np.ndarray, neighbours: np.ndarray
    ) -> tuple[list[Phrase], np.ndarray]:
        """Return the references that annotators may give, candidates first, and their expected counts."""
        unlisted = neighbours @ (self._examples.counts > 0)  # a weight for each training pattern
        keys = [candidate.pattern.key for candidate in candidates]
        unlisted[[self._indices[key] for key in keys if key in self._indices]] = 0
        rows = np.argsort(-unlisted, kind="stable")[: min(_MAX_UNLISTED, np.count_nonzero(unlisted))]
        phrases = [candidate.key for candidate in candidates]
        phrases += [(self._examples.patterns[row].key, False) for row in rows]
        unlisted_shares = (1 - _COVERAGE) * unlisted[rows] / unlisted[rows].sum()
        shares = np.concatenate([_COVERAGE * probabilities, unlisted_shares])
        return phrases, shares * self._examples.annotations.mean()

    def choose(
        self,
        candidates: Sequence[Candidate],
        probabilities: np.ndarray,
        neighbours: np.ndarray,
        length: int,
        precision_weight: float,
    ) -> list[tuple[int, float]]:
        """Return each chosen candidate's index and expected gain. A shorter list is a longer one's start."""
        phrases, counts = self._references(candidates, probabilities, neighbours)
        present = 1 - (1 + counts / _DISPERSION) ** -_DISPERSION  # P(a reference is given at all)
        # The measure discounts a reference by its rank, which is guessed from its expected count.
        ranks = _LAST_RANK * (1 - np.sqrt(counts / counts.max()))
        multipliers = RANK_SCALE / (RANK_SCALE + ranks)
        choices = np.argsort(-probabilities, kind="stable")[:_CHOICES].tolist()
        scores = self._ngrams.pair_scores([phrases[choice] for choice in choices], phrases)
        # The non-isomorphic gain does not depend on earlier choices, and is an upper bound on the whole gain.
        rows = []
        heap = []
        for row in range(len(choices)):
            span = slice(*scores.indptr[row : row + 2])
            values = scores.data[span] * multipliers[scores.indices[span]]
            order = np.argsort(-values, kind="stable")
            references = scores.indices[span][order]
            values = values[order]
            non_isomorphic, _ = _expected_best(values, present[references])
            rows.append((references, values, non_isomorphic))
            heap.append((-non_isomorphic, row))
        heapq.heapify(heap)
        unused = present.copy()  # P(a reference is given, and no chosen paraphrase has matched it)
        chosen: list[tuple[int, float]] = []
        while heap and len(chosen) < length:  # lazy greedy search, as a gain can only fall
            _, row = heapq.heappop(heap)
            references, values, non_isomorphic = rows[row]
            isomorphic, matched = _expected_best(values, unused[references])
            gain = (isomorphic + precision_weight * non_isomorphic) / (1 + precision_weight)
            if heap and gain < -heap[0][0] - _TIE:  # another candidate may now gain more
                heapq.heappush(heap, (-gain, row))
            else:
                unused[references] -= matched
                chosen.append((choices[row], gain))
        return chosen
