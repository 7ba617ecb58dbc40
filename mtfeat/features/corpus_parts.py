"""The training corpus a part at a time, with one numbering of each language's words through all parts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mtfeat import _corpus, progress
from mtfeat.corpus.bitext import BOUNDARY, stream_bitext
from mtfeat.corpus.training_corpus import CorpusText, TrainingCorpus
from mtfeat.parallel import read_ahead
from mtfeat.rules.arrays import Indices


class CorpusPart(NamedTuple):
    """Some sentence pairs, in the form in which `TrainingCorpus` gives all of them."""

    source: Indices  # word ids, with BOUNDARY before and after each sentence
    target: Indices
    links: Indices


class CorpusReader:
    """A reader for one pass over a corpus. Words get the ids that `TrainingCorpus` would give them."""

    def __init__(self, corpus: TrainingCorpus) -> None:
        self._corpus = corpus
        # The id of each word that has been read, in the order of the ids.
        self.source_ids: dict[str, int] = {}
        self.target_ids: dict[str, int] = {}

    def __iter__(self) -> Iterator[CorpusPart]:
        with progress.task("Reading the corpus") as advance:
            jobs = self._corpus.jobs
            for part in read_ahead(stream_bitext(self._corpus.paths, jobs), jobs):
                source = _renumbered(part.source, self.source_ids)
                target = _renumbered(part.target, self.target_ids)
                yield CorpusPart(source, target, part.links().reshape(-1, 2))
                advance(part.source.sentences)


def boundaries(ids: Indices) -> Indices:
    """Find the position of the boundary before each sentence, and of the last one."""
    return np.flatnonzero(ids == BOUNDARY)


def add_counts(counts: Indices, ids: Indices, size: int) -> Indices:
    """Return `counts` plus the occurrences in `ids`, for a vocabulary that has grown to `size` words."""
    return np.pad(counts, (0, size - len(counts))) + np.bincount(ids, minlength=size)


def _renumbered(text: _corpus.FinishedText, ids: dict[str, int]) -> Indices:
    """Turn a part's own word ids into the whole corpus's. New words are added to `ids`."""
    part = CorpusText(text)
    corpus_ids = [ids.setdefault(token, len(ids)) for token in part.tokens]
    return np.array(corpus_ids, np.int32).take(part.ids)
