"""The events that a word alignment shows: fertilities, reordering, inserted words, and affiliations.

The sentences of a corpus, or the rules of a batch, are concatenated, and `alignment` has a row of (source,
target) positions for each alignment point. So one function finds an event both in training and in scoring.
"""

import numpy as np
from numpy.typing import NDArray

from mtfeat.rules.arrays import Indices

MAX_FERTILITY = 3
NO_NEIGHBOUR = -1

_UNALIGNED = np.iinfo(np.int32).max


def fertilities(alignment: Indices, source_length: int) -> Indices:
    """Count the target words that each source position is aligned to, up to `MAX_FERTILITY`."""
    counts = np.bincount(alignment[:, 0], minlength=source_length)
    return np.minimum(counts, MAX_FERTILITY)


def swaps(alignment: Indices, source_length: int) -> Indices:
    """Find the source positions that are translated before the nearest aligned position on their left."""
    counts = np.bincount(alignment[:, 0], minlength=source_length)
    aligned = np.flatnonzero(counts > 0)
    target_sums = np.bincount(alignment[:, 0], weights=alignment[:, 1], minlength=source_length)
    mean_targets = target_sums[aligned] / counts[aligned]
    return aligned[1:][np.diff(mean_targets) < 0]


def insertions(alignment: Indices, is_word: NDArray[np.bool_], starts: Indices) -> tuple[Indices, Indices]:
    """Find the unaligned target words, and the two source positions that each one is inserted between.

    `is_word` marks the target positions that hold a word, and `starts` has the target position at which each
    sentence or rule starts. A word's two neighbours are the source positions of the nearest aligned target
    words on its left and on its right. One is `NO_NEIGHBOUR` if a nonterminal or a boundary comes first.
    """
    # One more entry stands for the positions before the start and after the end.
    leftmost_source = np.full(len(is_word) + 1, _UNALIGNED, np.int32)
    np.minimum.at(leftmost_source, alignment[:, 1], alignment[:, 0].astype(np.int32))
    unaligned = np.flatnonzero(is_word & (leftmost_source[:-1] == _UNALIGNED))
    is_start = np.zeros(len(leftmost_source), bool)
    is_start[starts] = True

    # A run of consecutive unaligned words shares its neighbours.
    follows_unaligned = np.diff(unaligned, prepend=-2) == 1  # -2 is next to no position
    opens_run = ~follows_unaligned | is_start[unaligned]
    closes_run = np.roll(opens_run, -1)
    run_starts = unaligned[opens_run]
    run_ends = unaligned[closes_run] + 1
    neighbours = np.column_stack([leftmost_source[run_starts - 1], leftmost_source[run_ends]])
    crosses_boundary = np.column_stack([is_start[run_starts], is_start[run_ends]])
    neighbours[(neighbours == _UNALIGNED) | crosses_boundary] = NO_NEIGHBOUR
    run_of_word = opens_run.cumsum() - 1
    return unaligned, neighbours[run_of_word]


def affiliations(alignment: Indices, starts: Indices) -> Indices:
    """Find the source position that each target word belongs to (Devlin et al. 2014).

    It is the middle one of those that the word is aligned to, rounding down. An unaligned word takes that of
    the next aligned word of its sentence, or else of the previous one, or else `NO_NEIGHBOUR`. `starts` has
    the target position of each sentence, and that of the text's end.
    """
    by_target = alignment[np.lexsort(alignment.T)]  # sorted by target position, and then by source
    aligned, firsts, counts = np.unique(by_target[:, 1], return_index=True, return_counts=True)
    middles = by_target[firsts + (counts - 1) // 2, 0]

    first_aligned = np.searchsorted(aligned, starts)  # of each sentence
    lengths = np.diff(starts)
    last_aligned = np.repeat(first_aligned[1:] - 1, lengths)
    next_aligned = np.searchsorted(aligned, np.arange(starts[-1]))
    nearest = np.minimum(next_aligned, last_aligned)
    has_points = np.repeat(np.diff(first_aligned) > 0, lengths)
    choices = np.append(middles, NO_NEIGHBOUR)  # the last is for a sentence with no alignment points
    return choices[np.where(has_points, nearest, -1)]
