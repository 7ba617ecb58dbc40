"""What word links say was chosen at each source token: how many words, in what order, and with what between.

Sentences, or rules, lie end to end, and `links` has pairs of positions in them. So the choices that are
learned from a corpus and those that are scored in a rule are read by the same code.
"""

import numpy as np
from numpy.typing import NDArray

from mtfeat.rules.arrays import Indices

MOST_LINKS = 3  # a word with more counts as one with so many


def link_counts(links: Indices, size: int) -> Indices:
    return np.minimum(np.bincount(links[:, 0], minlength=size), MOST_LINKS)


def swaps(links: Indices, size: int) -> Indices:
    """The source positions whose translation comes before that of the last linked one."""
    counts = np.bincount(links[:, 0], minlength=size)
    linked = np.flatnonzero(counts > 0)
    centres = np.bincount(links[:, 0], links[:, 1], size)[linked] / counts[linked]
    return linked[1:][np.diff(centres) < 0]


def insertions(links: Indices, is_word: NDArray[np.bool_], starts: Indices) -> tuple[Indices, Indices]:
    """The target words with no link, and for each, the source positions of the linked words on its left and
    right: -1 where a gap or an end comes first. `starts` are those of the target's sentences or rules."""
    nobody = np.iinfo(np.int32).max
    owners = np.full(len(is_word) + 1, nobody, np.int32)
    np.minimum.at(owners, links[:, 1], links[:, 0].astype(np.int32))
    loose = np.flatnonzero(is_word & (owners[:-1] == nobody))
    is_start = np.zeros(len(owners), bool)
    is_start[starts] = True
    opens = (np.diff(loose, prepend=-2) > 1) | is_start[loose]  # a run of them
    runs, firsts, ends = opens.cumsum() - 1, loose[opens], loose[np.roll(opens, -1)] + 1
    beside = np.column_stack([owners[firsts - 1], owners[ends]])
    beside[(beside == nobody) | np.column_stack([is_start[firsts], is_start[ends]])] = -1
    return loose, beside[runs]
