"""Noticing translations that belong to other lines than the reference's."""

from __future__ import annotations

import collections
import heapq
import math
import re
from collections.abc import Iterable, Sequence

from mtfeat.metrics.spacing import UNSPACED

_WORD = re.compile(rf"[{UNSPACED}]{{1,2}}|[^\W{UNSPACED}]+")
_UNLIKE, _ALIKE = 0.2, 0.45  # cosines: below the first a pair is in doubt, above the second it is a match
_COMMON = 100  # a word in more lines than this is no help in finding one
_STRETCH = 20  # lines


class ReferenceIndex:
    """The reference's lines as sets of words, each weighted by its rarity."""

    def __init__(self, reference: Sequence[str]) -> None:
        self._lines = [self._words(line) for line in reference]
        self._places: dict[str, list[int]] = collections.defaultdict(list)
        for index, words in enumerate(self._lines):
            for word in words:
                self._places[word].append(index)
        self._weights = {
            word: math.log(1 + len(reference) / len(at)) ** 2 for word, at in self._places.items()
        }
        self._unseen = math.log(1 + len(reference)) ** 2
        self._sizes = list(map(self._size, self._lines))

    @staticmethod
    def _words(line: str) -> set[str]:
        return set(_WORD.findall(line.lower()))

    def _size(self, words: set[str]) -> float:
        return sum(self._weights.get(word, self._unseen) for word in words)

    def _cosine(self, words: set[str], index: int) -> float:
        shared = self._size(words & self._lines[index])
        return shared and shared / math.sqrt(self._size(words) * self._sizes[index])

    def _other_line(self, words: set[str]) -> int | None:
        shared: collections.Counter[int] = collections.Counter()
        for word in words:
            if len(places := self._places.get(word, ())) <= _COMMON:
                shared.update(places)
        likely = sorted(shared, key=lambda index: (-shared[index], index))[:5]
        best = max(likely, key=lambda index: self._cosine(words, index), default=None)
        return best if best is not None and self._cosine(words, best) > _ALIKE else None

    def _common_words(self, lines: Iterable[set[str]]) -> int:
        common = set(heapq.nsmallest(20, self._weights, key=lambda word: (self._weights[word], word)))
        return sum(len(common & words) for words in lines)

    def fault(self, output: Sequence[str]) -> str | None:
        """One stray match is chance. Several, close together or all over the set, are not."""
        size = len(output)
        lines = {index: words for index, line in enumerate(output) if len(words := self._words(line)) > 2}
        doubted = [index for index, words in lines.items() if self._cosine(words, index) < _UNLIKE]
        enough = max(2, math.ceil(min(size, _STRETCH) / 4))
        moved: list[tuple[int, int]] = []
        for index in doubted:
            if (other := self._other_line(lines[index])) is None:
                continue
            moved.append((index, other))
            close = len(moved) >= enough and index - moved[-enough][0] < _STRETCH
            if close or len(moved) >= max(enough, size / 10):
                line, other = moved[-enough] if close else moved[0]
                return (
                    f"the lines seem out of step with the references: line {line + 1} is like their line "
                    f"{other + 1}, and not its own. Put the translations in the order of the source."
                )
        if size < _STRETCH:
            return None
        if len(doubted) > 0.95 * size:
            return "hardly a line is like its reference. Check that this is a translation of the same set."
        if 4 * self._common_words(lines.values()) < self._common_words(self._lines[index] for index in lines):
            return "it lacks the reference's commonest words. Check that it is in the same language."
        return None
