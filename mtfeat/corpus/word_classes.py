"""Clustering a text's words into classes, by the exchange algorithm."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from mtfeat import _corpus, progress
from mtfeat.corpus.bitext import BOUNDARY, FIRST_WORD, UNKNOWN
from mtfeat.parallel import job_count, map_threads
from mtfeat.rules.arrays import Indices

_SUFFIX_LENGTH = 2  # letters
_SMALLEST_POOL = 20  # words
_BLOCK_WORDS = 1 << 20  # the text is counted a block at a time, in little memory


class WordClustering:
    """A text's bigram counts, from which classes of any number are made.

    One occurrence says little about a word. So words that occur once are pooled by their last two letters,
    and those of small pools join the unknown word. A word or a pool is an item here.
    """

    def __init__(self, ids: Indices, tokens: Sequence[str], jobs: int | None = None) -> None:
        """`ids` is the text, with BOUNDARY before and after each sentence, and `tokens` spells its ids."""
        self._jobs = job_count(jobs)
        # A block also has the next one's first word, which ends its last bigram.
        blocks = [ids[start : start + _BLOCK_WORDS + 1] for start in range(0, len(ids) - 1, _BLOCK_WORDS)]
        self.counts = np.bincount(ids[:1], minlength=len(tokens))
        for block in blocks:
            self.counts += np.bincount(block[1:], minlength=len(tokens))
        self._items = _number_items(self.counts, tokens)
        size = self._items.max() + 1

        def count_bigrams(block: Indices) -> sparse.csr_array:
            text = self._items.take(block)
            return sparse.csr_array((np.ones(len(text) - 1, np.int32), (text[:-1], text[1:])), (size, size))

        no_bigrams = sparse.csr_array((size, size), dtype=np.int32)
        bigrams = sum(map_threads(count_bigrams, blocks, jobs), no_bigrams)
        self._neighbours = [_rows(bigrams), _rows(bigrams.T.tocsr())]

    def classes(self, numbers: Sequence[int], passes: int) -> list[Indices]:
        """For each number of classes, return each word id's class, from 1. The boundary alone has class 0."""
        # The commonest items start in a class each, and the rest in the last.
        starts = [np.minimum(np.arange(self._items.max() + 1), number) for number in numbers]
        following, preceding = self._neighbours
        with progress.task("Clustering words", passes) as advance:
            found = _corpus.exchange(following, preceding, starts, passes, self._jobs, lambda: advance(1))
        return [classes[self._items] for classes in found]


def _number_items(counts: Indices, tokens: Sequence[str]) -> Indices:
    """Return each word id's item. The boundary is item 0, and the others follow from the commonest down."""
    singletons = [word for word in np.flatnonzero(counts == 1).tolist() if word >= FIRST_WORD]
    suffixes = [tokens[word][-_SUFFIX_LENGTH:] for word in singletons]
    pool_sizes = Counter(suffixes)
    first_of_pool: dict[str, int] = {}
    representatives = np.arange(len(tokens))
    for word, suffix in zip(singletons, suffixes, strict=True):
        is_pooled = pool_sizes[suffix] >= _SMALLEST_POOL
        representatives[word] = first_of_pool.setdefault(suffix, word) if is_pooled else UNKNOWN
    distinct, items = np.unique(representatives, return_inverse=True)
    item_counts = np.bincount(items, counts)
    item_counts[distinct == BOUNDARY] = np.inf
    ranks = np.argsort(np.argsort(-item_counts, kind="stable"))  # sorting twice gives each item's rank
    return ranks.astype(np.int32)[items]


def _rows(matrix: sparse.csr_array) -> list[Indices]:
    """Return a sparse matrix as C++ takes it: the rows' starts, the columns and the values."""
    return [array.astype(np.int64) for array in (matrix.indptr, matrix.indices, matrix.data)]
