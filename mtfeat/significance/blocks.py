"""Blocks of consecutive sentences, which stand in for documents where those are unknown.

A system that suits a document does well on all its sentences, so they are not independent evidence. A test
set keeps each document's sentences together, so long blocks are nearly independent.
"""

from __future__ import annotations

import collections
import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mtfeat.metrics.spacing import word_set

BLOCK_SENTENCES = 75  # two or three news articles
MIN_BLOCKS = 8  # with fewer, a randomisation test can hardly reach the level 0.05
MAX_BLOCKS = 40  # more would add under three points of power
_RARE_SHARE = 0.02  # a rare word is in at most this share of the sentences
# In running text, neighbouring lines share over this many times the rare words that shuffled lines would.
_MIN_COHESION = 2  # news has 5 to 14
_MAX_REPEAT_DISTANCE = 10  # lines; a rare word that comes again so soon is mostly in the same document
_MAX_SHIFT = 1 / 3  # of a block's length, by which its start may move


def consecutive_blocks(sentences: int, text: Sequence[str] = ()) -> NDArray[np.intp]:
    """Return the number of each sentence's block.

    `text` is the set's reference or source, if there is one. In running text, each block starts where a new
    document most likely does. Where neighbouring sentences are unrelated, short blocks are safe, and give
    more power.
    """
    blocks = min(max(sentences // BLOCK_SENTENCES, MIN_BLOCKS), MAX_BLOCKS)
    if not text:
        return _equal_blocks(sentences, blocks)
    occurrences = _rare_word_lines(text)
    if not _is_running_text(occurrences, sentences):
        return _equal_blocks(sentences, MAX_BLOCKS)
    cohesion = _cohesion(occurrences, sentences)
    return _moved_to_topic_changes(_equal_blocks(sentences, blocks), cohesion)


def _equal_blocks(sentences: int, blocks: int) -> NDArray[np.intp]:
    return np.arange(sentences) * min(blocks, sentences) // sentences


def _rare_word_lines(text: Sequence[str]) -> list[list[int]]:
    """Return, for each rare word, the indices of the lines that have it."""
    lines_by_word: dict[str, list[int]] = collections.defaultdict(list)
    for index, line in enumerate(text):
        for word in word_set(line):
            lines_by_word[word].append(index)
    max_frequency = max(2, _RARE_SHARE * len(text))
    return [lines for lines in lines_by_word.values() if len(lines) <= max_frequency]


def _repeats(occurrences: Sequence[Sequence[int]]) -> Iterator[tuple[int, int]]:
    """Yield each line that has a rare word, with the next line that has the same."""
    return itertools.chain.from_iterable(map(itertools.pairwise, occurrences))


def _is_running_text(occurrences: Sequence[Sequence[int]], sentences: int) -> bool:
    """Tell whether neighbouring sentences share far more rare words than they would in a random order."""
    shared = sum(second == first + 1 for first, second in _repeats(occurrences))
    expected = sum(len(lines) * (len(lines) - 1) for lines in occurrences) / sentences
    return shared > _MIN_COHESION * expected


def _cohesion(occurrences: Sequence[Sequence[int]], sentences: int) -> NDArray[np.intp]:
    """Return the lexical cohesion at the start of each line: how many rare words are repeated across it."""
    cohesion = np.zeros(sentences, np.intp)
    for first, second in _repeats(occurrences):
        if second - first <= _MAX_REPEAT_DISTANCE:
            cohesion[first + 1 : second + 1] += 1
    return cohesion


def _moved_to_topic_changes(blocks: NDArray[np.intp], cohesion: NDArray[np.intp]) -> NDArray[np.intp]:
    """Start each block at the nearby line of least cohesion, so that few documents are split."""
    reach = int(_MAX_SHIFT * np.bincount(blocks).min())
    shifts = np.array(sorted(range(-reach, reach + 1), key=abs))  # of equal lines, the nearest is taken
    is_start = np.zeros(len(blocks), np.intp)
    for start in np.flatnonzero(np.diff(blocks)) + 1:
        candidates = start + shifts
        weakest = cohesion[candidates].argmin()
        is_start[candidates[weakest]] = 1
    return np.cumsum(is_start)
