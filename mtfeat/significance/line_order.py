"""Noticing translations that are out of step with their references, or that belong to another set.

Lines are compared by the cosine of their sets of words, weighted by inverse document frequency. An output
line is *misplaced* if it is unlike its own reference, and like some other.
"""

from __future__ import annotations

import collections
import heapq
import math
from collections.abc import Iterable, Mapping, Sequence

from mtfeat.metrics.spacing import word_set

_MIN_WORDS = 3  # a shorter line is not judged
_UNLIKE = 0.2  # a line whose cosine with its reference is lower may be misplaced
_ALIKE = 0.45  # a line whose cosine with another reference is higher belongs there
_MAX_POSTINGS = 100  # a word in more lines than this is no help in finding one
_CANDIDATES = 5  # the references that share most words with a line, whose cosines are computed
_WINDOW = 20  # an output is out of step if, within so many lines, a quarter are misplaced
_MISPLACED_SHARE = 0.1  # or else this share of the whole set must be
_UNLIKE_SHARE = 0.95  # if more of the lines are unlike their references, they translate another set
# An output is in another language if it uses the references' 20 commonest words under a quarter as often.
_COMMON_WORDS = 20
_MIN_COMMON_SHARE = 0.25


class ReferenceIndex:
    """An inverted index of the references' words, which are weighted by inverse document frequency."""

    def __init__(self, reference: Sequence[str]) -> None:
        self._lines = [word_set(line) for line in reference]
        self._postings: dict[str, list[int]] = collections.defaultdict(list)
        for index, words in enumerate(self._lines):
            for word in words:
                self._postings[word].append(index)
        self._squared_weights = {
            word: math.log(1 + len(reference) / len(lines)) ** 2 for word, lines in self._postings.items()
        }
        self._squared_weight_of_unseen = math.log(1 + len(reference)) ** 2
        self._squared_norms = list(map(self._squared_norm, self._lines))

    def _squared_norm(self, words: set[str]) -> float:
        return sum(self._squared_weights.get(word, self._squared_weight_of_unseen) for word in words)

    def _cosine(self, words: set[str], index: int) -> float:
        dot_product = self._squared_norm(words & self._lines[index])
        if not dot_product:
            return 0.0
        return dot_product / math.sqrt(self._squared_norm(words) * self._squared_norms[index])

    def _matching_line(self, words: set[str]) -> int | None:
        """Return the index of the reference that these words translate, if one is alike enough."""
        shared: collections.Counter[int] = collections.Counter()
        for word in words:
            lines = self._postings.get(word, ())
            if len(lines) <= _MAX_POSTINGS:
                shared.update(lines)
        candidates = sorted(shared, key=lambda index: (-shared[index], index))[:_CANDIDATES]
        best = max(candidates, key=lambda index: self._cosine(words, index), default=None)
        return best if best is not None and self._cosine(words, best) > _ALIKE else None

    def _first_misplaced(self, unlike: Mapping[int, set[str]]) -> tuple[int, int] | None:
        """Return a misplaced line and the reference that it matches.

        One stray match is chance. Several, close together or all over the set, are not.
        """
        size = len(self._lines)
        enough = max(2, math.ceil(min(size, _WINDOW) / 4))
        misplaced: list[tuple[int, int]] = []
        for index, words in unlike.items():
            match = self._matching_line(words)
            if match is None:
                continue
            misplaced.append((index, match))
            if len(misplaced) < enough:
                continue
            first_of_latest, _ = misplaced[-enough]
            if index - first_of_latest < _WINDOW:
                return misplaced[-enough]
            if len(misplaced) >= _MISPLACED_SHARE * size:
                return misplaced[0]
        return None

    def _count_common_words(self, lines: Iterable[set[str]]) -> int:
        weights = self._squared_weights
        common = set(heapq.nsmallest(_COMMON_WORDS, weights, key=lambda word: (weights[word], word)))
        return sum(len(common & words) for words in lines)

    def fault(self, output: Sequence[str]) -> str | None:
        """Say why `output` seems not to translate these lines in this order, if it does."""
        word_sets = enumerate(map(word_set, output))
        lines = {index: words for index, words in word_sets if len(words) >= _MIN_WORDS}
        unlike = {index: words for index, words in lines.items() if self._cosine(words, index) < _UNLIKE}
        misplaced = self._first_misplaced(unlike)
        if misplaced is not None:
            line, match = misplaced
            return (
                f"the lines seem out of step with the references: line {line + 1} is like their line "
                f"{match + 1}, and not its own. Put the translations in the order of the source."
            )
        if len(output) < _WINDOW:
            return None
        if len(unlike) > _UNLIKE_SHARE * len(output):
            return "hardly a line is like its reference. Check that this is a translation of the same set."
        in_output = self._count_common_words(lines.values())
        in_references = self._count_common_words(self._lines[index] for index in lines)
        if in_output < _MIN_COMMON_SHARE * in_references:
            return "it lacks the reference's commonest words. Check that it is in the same language."
        return None
