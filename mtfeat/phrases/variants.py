"""Grouping the phrases that are one idiom.

They are its inflected forms, such as "take place" and "took place", and the overlapping fragments of an idiom
that is longer than a phrase, such as "hacer la vista" and "vista gorda".
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from mtfeat.phrases.stems import without_accents
from mtfeat.phrases.uses import PhraseUses

AreForms: TypeAlias = Callable[[int, int], bool]

# Two words are spelled alike if they share their first letters, and only endings of these lengths differ.
_MIN_SHARED_LETTERS = 3
_MAX_ENDING = 2  # of the shorter word
_MAX_LONGER_ENDING = 5

_MIN_OVERLAP = 0.5  # two phrases are fragments if they overlap in more of the rarer one's uses


def spelled_alike(one: str, other: str) -> bool:
    """Tell whether two words differ only in a short ending, as "take" and "taking" do."""
    shorter, longer = sorted(map(without_accents, (one, other)), key=len)
    shared = max(_MIN_SHARED_LETTERS, len(shorter) - _MAX_ENDING, len(longer) - _MAX_LONGER_ENDING)
    return shorter[:shared] == longer[:shared]


def group_variants(phrases: PhraseUses, are_forms: AreForms) -> list[list[int]]:
    """Return the numbers of the phrases in each group, with the commonest phrase first.

    `are_forms` tells whether two phrases are inflected forms of one. It is asked only about those whose words
    have the same initials.
    """
    if not len(phrases):
        return []
    pairs = np.array([*_inflected_forms(phrases, are_forms), *_fragments(phrases)], int)
    ones, others = pairs.reshape(-1, 2).T
    graph = csr_array((np.ones(len(pairs)), (ones, others)), shape=(len(phrases), len(phrases)))
    _, labels = connected_components(graph, directed=False)
    groups = defaultdict(list)
    for phrase in np.argsort(-phrases.counts, kind="stable").tolist():
        groups[labels[phrase]].append(phrase)
    return list(groups.values())


def _inflected_forms(phrases: PhraseUses, are_forms: AreForms) -> Iterator[tuple[int, int]]:
    by_initials = defaultdict(list)
    for phrase in range(len(phrases)):
        initials = tuple(without_accents(word)[:1] for word in phrases.words(phrase))
        by_initials[initials].append(phrase)
    for alike in by_initials.values():
        yield from (pair for pair in itertools.combinations(alike, 2) if are_forms(*pair))


def _fragments(phrases: PhraseUses) -> Iterator[tuple[int, int]]:
    """Yield the pairs of phrases of which one mostly starts on the word where the other ends."""
    starts = phrases.starts
    _, ending, starting = np.intersect1d(phrases.last_words.values, starts.values, return_indices=True)
    overlaps = np.column_stack([starts.rows[ending], starts.rows[starting]])
    pairs, counts = np.unique(overlaps, axis=0, return_counts=True)
    for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
        if count > _MIN_OVERLAP * phrases.counts[pair].min():
            yield pair[0], pair[1]
