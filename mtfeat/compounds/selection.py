"""Choosing the list whose expected score is highest.

The likeliest paraphrases are not the best list: each reference can be matched only once, and a near miss
earns part of the credit. So the ranker's probabilities, and the neighbours' rarer patterns, say which
references to expect, and candidates are taken greedily by what each is expected to add.
"""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from typing import Any

import numpy as np

from mtfeat.compounds.candidates import Candidate
from mtfeat.compounds.examples import Examples
from mtfeat.compounds.measure import RANK_SCALE, Tokens, self_overlap
from mtfeat.text import morphology

_CHOICES = 300  # the likeliest candidates, from which the list is chosen
_COVERAGE = 0.55  # about the share of annotations that a shortlist holds
_DISPERSION = 1.0  # of the negative binomial: counts vary more than the ranker foresees
_NUMBER_MATCH, _FORM_MATCH = 0.85, 0.55  # typical word matches: car and cars, uses and using


class NgramScorer:
    """Pair scores as a sparse product. Unlike the measure's, they do not depend on the nouns' spelling."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}
        self._coded: dict[tuple[Tokens, bool], tuple[np.ndarray, np.ndarray]] = {}

    def _code(self, phrase: tuple[Tokens, bool]) -> tuple[np.ndarray, np.ndarray]:
        """A phrase's n-grams of stems, and of stems with one exact word; and what each is worth."""
        if phrase not in self._coded:
            words = ["Xs" if word == "X" and phrase[1] else word for word in phrase[0]]
            stems = [word[:4] if len(word) > 4 else morphology.verb_lemma(word) for word in phrase[0]]
            loose = [
                _NUMBER_MATCH if stem == "X" else _FORM_MATCH if len(word) > 3 else 1.0
                for word, stem in zip(words, stems, strict=True)
            ]
            worth: dict[Any, float] = {}
            for start in range(len(words)):
                for end in range(start + 1, len(words) + 1):
                    ngram = tuple(stems[start:end])
                    if ngram not in (("X",), ("Y",)):
                        worth[ngram] = sum(loose[start:end])
                        worth.update(
                            {
                                (ngram, i - start, words[i]): 1 - loose[i]
                                for i in range(start, end)
                                if loose[i] < 1
                            }
                        )
            numbers = [self._numbers.setdefault(item, len(self._numbers)) for item in worth]
            self._coded[phrase] = np.array(numbers, dtype=np.int32), np.array(list(worth.values()))
        return self._coded[phrase]

    def pair_scores(
        self, system: Sequence[tuple[Tokens, bool]], references: Sequence[tuple[Tokens, bool]]
    ) -> Any:
        from scipy.sparse import csr_array

        matrices = []
        for coded in [[self._code(phrase) for phrase in phrases] for phrases in (system, references)]:
            numbers, worth = zip(*coded, strict=True)
            starts = np.cumsum([0, *map(len, numbers)])
            shape = (len(coded), len(self._numbers))
            matrices.append(csr_array((np.concatenate(worth), np.concatenate(numbers), starts), shape=shape))
        matrices[1].data[:] = 1
        scores = (matrices[0] @ matrices[1].T).tocoo()
        ours, theirs = (np.array([(len(p[0]), p[1]) for p in side]) for side in (system, references))
        ours, theirs = ours[scores.row], theirs[scores.col]
        nouns = np.where(ours[:, 1] == theirs[:, 1], 2, 1 + _NUMBER_MATCH)
        scores.data = (scores.data + nouns) / self_overlap(np.maximum(ours[:, 0], theirs[:, 0]))
        return scores.tocsr()


def _expected_best(values: np.ndarray, chances: np.ndarray) -> tuple[float, np.ndarray]:
    """For references by falling value: the expected best value, and each one's chance to be that best."""
    taken = chances.copy()
    taken[1:] *= np.cumprod(1 - chances[:-1])
    return float(values @ taken), taken


class Selector:
    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        self._ngrams = NgramScorer()
        self._numbers = {pattern.key: number for number, pattern in enumerate(examples.patterns)}

    def _references(
        self, candidates: Sequence[Candidate], probabilities: np.ndarray, neighbours: np.ndarray
    ) -> tuple[list[tuple[Tokens, bool]], np.ndarray]:
        """The references that may be given, and their expected counts."""
        tail = neighbours @ (self._examples.counts > 0)
        tail[[self._numbers[c.pattern.key] for c in candidates if c.pattern.key in self._numbers]] = 0
        rows = np.argsort(-tail, kind="stable")[: min(1000, np.count_nonzero(tail))]
        phrases = [c.key for c in candidates] + [(self._examples.patterns[row].key, False) for row in rows]
        shares = np.concatenate([_COVERAGE * probabilities, (1 - _COVERAGE) * tail[rows] / tail[rows].sum()])
        return phrases, shares * self._examples.annotations.mean()

    def choose(
        self,
        candidates: Sequence[Candidate],
        probabilities: np.ndarray,
        neighbours: np.ndarray,
        length: int,
        precision_weight: float,
    ) -> list[tuple[int, float]]:
        """(candidate, expected gain), best first. A shorter list is the start of a longer one."""
        phrases, counts = self._references(candidates, probabilities, neighbours)
        present = 1 - (1 + counts / _DISPERSION) ** -_DISPERSION
        ranks = 3.5 * (1 - np.sqrt(counts / counts.max()))  # most references share the last of a few ranks
        multipliers = RANK_SCALE / (RANK_SCALE + ranks)
        choices = np.argsort(-probabilities, kind="stable")[:_CHOICES].tolist()
        scores = self._ngrams.pair_scores([phrases[choice] for choice in choices], phrases)
        rows, heap = [], []
        for row in range(len(choices)):
            span = slice(*scores.indptr[row : row + 2])
            values = scores.data[span] * multipliers[scores.indices[span]]
            order = np.argsort(-values, kind="stable")
            references, values = scores.indices[span][order], values[order]
            alone = _expected_best(values, present[references])[0]
            rows.append((references, values, alone))
            heap.append((-alone, row))
        heapq.heapify(heap)
        unused = present.copy()
        chosen: list[tuple[int, float]] = []
        while heap and len(chosen) < length:  # lazily: a gain can only fall
            row = heapq.heappop(heap)[1]
            references, values, alone = rows[row]
            added, taken = _expected_best(values, unused[references])
            gain = (added + precision_weight * alone) / (1 + precision_weight)
            if heap and gain < -heap[0][0] - 1e-12:
                heapq.heappush(heap, (-gain, row))
            else:
                unused[references] -= taken
                chosen.append((choices[row], gain))
        return chosen
