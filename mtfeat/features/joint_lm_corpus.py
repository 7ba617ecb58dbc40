"""The training corpus as the joint model needs it: its counts in memory, and its sentences on disk."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from mtfeat import _features
from mtfeat.corpus.bitext import FIRST_WORD
from mtfeat.corpus.memory_needs import TRAINING_JOINT_LM
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.features.alignment_events import NO_NEIGHBOUR, affiliations
from mtfeat.features.corpus_parts import CorpusPart, CorpusReader, add_counts, boundaries
from mtfeat.features.row_file import RowFile
from mtfeat.rules.arrays import Indices, Ragged, ranges

# The first word ids of each language. No token has a space, so none is mistaken for these.
# The last stands for a word of the history that is not known yet.
MARKERS = ("start ", "end ", "none ")
START = 0
END = 1

MAX_JUMP = 30  # longer jumps in the source count as this long

_ID_BITS = 32  # a pair of words is counted under one key, with the source id above the target id


class Vocabulary(NamedTuple):
    """The words of one language, by id."""

    words: list[str]
    counts: Indices


class Translations(NamedTuple):
    """How often each target word is affiliated with each source word, sorted by source and then target."""

    sources: Indices
    targets: Indices
    counts: Indices


class JointCorpus:
    """The sentence pairs that have alignment points. Each sentence lies between `START` and `END`."""

    def __init__(self, corpus: TrainingCorpus, sources: RowFile, targets: RowFile) -> None:
        """Read the corpus, and keep the sentences in the two files."""
        self.sources = sources
        self.targets = targets  # a row has a word, and its affiliation's position in the source sentence
        # How often the affiliation moves by each distance, from -MAX_JUMP on.
        self.jumps = np.zeros(2 * MAX_JUMP + 1, np.int64)

        reader = CorpusReader(corpus)
        word_pairs = _features.KeyCounts()
        source_counts: Indices = np.zeros(0, np.int64)
        target_counts: Indices = np.zeros(0, np.int64)
        id_shift = len(MARKERS) - FIRST_WORD  # the markers take the place of the corpus's own special ids
        pairs = 0
        target_words = 0
        for part in reader:
            sentences = len(boundaries(part.target)) - 1
            pairs += sentences
            target_words += len(part.target) - sentences - 1
            source, target, positions = _affiliated_pairs(part)
            sources.append(source.values, source.starts)
            targets.append(np.column_stack([target.values, positions]), target.starts)
            source_counts = add_counts(source_counts, source.values, len(reader.source_ids) + id_shift)
            target_counts = add_counts(target_counts, target.values, len(reader.target_ids) + id_shift)

            predicted = np.flatnonzero(target.values != START)
            source_words = source.at(target.rows[predicted], positions[predicted]).astype(np.uint64)
            word_pairs.add(source_words << _ID_BITS | target.values[predicted].astype(np.uint64))
            jumps = np.clip(positions[predicted] - positions[predicted - 1], -MAX_JUMP, MAX_JUMP)
            self.jumps += np.bincount(jumps + MAX_JUMP, minlength=len(self.jumps))
        TRAINING_JOINT_LM.require(pairs, target_words)  # this pass has needed little memory

        self.source = Vocabulary([*MARKERS, *list(reader.source_ids)[FIRST_WORD:]], source_counts)
        self.target = Vocabulary([*MARKERS, *list(reader.target_ids)[FIRST_WORD:]], target_counts)
        keys = word_pairs.keys()
        order = np.argsort(keys)
        source_ids, target_ids = np.array(np.divmod(keys[order], 1 << _ID_BITS), np.int32)
        self.translations = Translations(source_ids, target_ids, word_pairs.counts()[order])

    def __len__(self) -> int:
        return len(self.sources)


def _affiliated_pairs(part: CorpusPart) -> tuple[Ragged, Ragged, Indices]:
    """Return the sources and targets that have alignment points, and each target word's source position."""
    source_starts = boundaries(part.source)
    target_starts = boundaries(part.target)
    positions = affiliations(part.links, target_starts)
    pairs = np.flatnonzero(positions[target_starts[:-1]] != NO_NEIGHBOUR)

    source = _with_markers(part.source, source_starts, pairs)
    target = _with_markers(part.target, target_starts, pairs)
    # Keep the positions of the chosen pairs' words, and count them from each source sentence's start.
    positions = positions.take(ranges(target_starts[pairs], target.lengths), mode="clip")
    positions = positions - source_starts[pairs][target.rows]
    positions[target.values == START] = 0
    positions[target.values == END] = source.lengths - 1
    return source, target, positions


def _with_markers(ids: Indices, sentence_starts: Indices, sentences: Indices) -> Ragged:
    """Select sentences of a text, and turn the corpus's word ids into the joint model's."""
    lengths = np.diff(sentence_starts)[sentences] + 1
    words = ids[ranges(sentence_starts[sentences], lengths)] + (len(MARKERS) - FIRST_WORD)
    starts = np.r_[0, np.cumsum(lengths)]
    words[starts[:-1]] = START
    words[starts[1:] - 1] = END
    return Ragged(words, starts)
