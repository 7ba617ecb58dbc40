"""The training corpus as the joint model needs it: its counts in memory, and its sentences on disk."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import IO

import numpy as np
from scipy import sparse

from mtfeat import _corpus, progress
from mtfeat.corpus.bitext import stream_bitext
from mtfeat.corpus.training_corpus import CorpusText
from mtfeat.features.alignment_events import NO_NEIGHBOUR, affiliations
from mtfeat.rules.arrays import Indices, Ragged, ranges
from mtfeat.textio import StrPath

# The first word ids of each language. No token has a space, so none is mistaken for these.
MARKERS = ("start ", "end ", "none ")
START = 0
END = 1
NONE = 2  # stands for a word of the history that is not known yet

MAX_JUMP = 30  # longer jumps in the source count as this long


class JointCorpus:
    """The sentence pairs that have alignment points. Each sentence lies between `START` and `END`."""

    def __init__(self, paths: Sequence[StrPath], scratch: IO[bytes]) -> None:
        """Read the source, the target and their alignment, and keep the sentences in the file `scratch`."""
        self.source = Vocabulary()
        self.target = Vocabulary()
        # How often each target word (a column) is affiliated with each source word (a row).
        self.translations = sparse.csr_array((0, 0), dtype=np.int32)
        # How often the affiliation moves by each distance, from -MAX_JUMP on.
        self.jumps = np.zeros(2 * MAX_JUMP + 1, np.int64)

        self._scratch = scratch
        with progress.task("Reading the corpus") as advance:
            lengths = []
            for part in stream_bitext(paths):
                lengths.append(self._add(part))
                advance(part.source.sentences)
        scratch.flush()
        self._lengths = np.concatenate(lengths)  # of each pair's source, target and affiliations
        self._offsets = np.r_[0, np.cumsum(self._lengths.sum(axis=1))] * np.int32().nbytes

    def __len__(self) -> int:
        return len(self._lengths)

    def read(self, pairs: Indices) -> tuple[Ragged, Ragged, Indices]:
        """Return these pairs' sources, their targets, and each target word's position among the sources."""
        bounds = zip(self._offsets[pairs].tolist(), self._offsets[pairs + 1].tolist(), strict=True)
        records = b"".join(os.pread(self._scratch.fileno(), end - start, start) for start, end in bounds)
        fields = Ragged(np.frombuffer(records, np.int32), np.r_[0, np.cumsum(self._lengths[pairs])])
        source, target, affiliated = (fields.take(np.arange(field, len(fields), 3)) for field in range(3))
        return source, target, affiliated.values + source.starts[target.rows]

    def _add(self, part: _corpus.Bitext) -> Indices:
        """Count and store a part of the corpus. Return the lengths of what was stored for each pair."""
        source_text = CorpusText(part.source)
        target_text = CorpusText(part.target)
        alignment = part.links().reshape(-1, 2)
        positions = affiliations(alignment, target_text.boundaries)
        pairs = np.flatnonzero(positions[target_text.boundaries[:-1]] != NO_NEIGHBOUR)

        source = self.source.add(source_text, pairs)
        target = self.target.add(target_text, pairs)
        positions = positions.take(ranges(target_text.boundaries[pairs], target.lengths), mode="clip")
        positions = positions - source_text.boundaries[pairs][target.rows]
        positions[target.values == START] = 0
        positions[target.values == END] = source.lengths - 1
        self._count(source, target, positions)

        lengths = np.column_stack([source.lengths, target.lengths, target.lengths]).astype(np.int32)
        starts = np.column_stack([source.starts, target.starts, target.starts])[:-1]
        starts += np.cumsum([0, len(source.values), len(target.values)])
        fields = np.concatenate([source.values, target.values, positions], dtype=np.int32)
        self._scratch.write(fields[ranges(starts.ravel(), lengths.ravel())].tobytes())
        return lengths

    def _count(self, source: Ragged, target: Ragged, positions: Indices) -> None:
        predicted = np.flatnonzero(target.values != START)
        source_words = source.at(target.rows[predicted], positions[predicted])
        shape = (len(self.source.counts), len(self.target.counts))
        ones = np.ones(len(predicted), np.int32)
        self.translations.resize(shape)
        self.translations += sparse.csr_array((ones, (source_words, target.values[predicted])), shape)
        jumps = np.clip(positions[predicted] - positions[predicted - 1], -MAX_JUMP, MAX_JUMP)
        self.jumps += np.bincount(jumps + MAX_JUMP, minlength=len(self.jumps))


class Vocabulary:
    """The words of one language, with their counts."""

    def __init__(self) -> None:
        self.ids = {marker: number for number, marker in enumerate(MARKERS)}
        self.counts: Indices = np.zeros(len(MARKERS), np.int64)

    def add(self, text: CorpusText, sentences: Indices) -> Ragged:
        """Count these sentences of a text, and return their word ids."""
        ids = np.zeros(len(text.tokens), np.int32)
        for token, number in text.numbers.items():
            ids[number] = self.ids.setdefault(token, len(self.ids))
        lengths = np.diff(text.boundaries)[sentences] + 1
        words = ids[text.ids[ranges(text.boundaries[sentences], lengths)]]
        starts = np.r_[0, np.cumsum(lengths)]
        words[starts[:-1]] = START
        words[starts[1:] - 1] = END

        counts = np.bincount(words, minlength=len(self.ids))
        counts[: len(self.counts)] += self.counts
        self.counts = counts
        return Ragged(words, starts)
