"""Training Context: turning the corpus's word alignment into the network's three tasks.

A first pass over the corpus counts its words, which decides the outputs (*items*) of each task. A second
pass, over a copy on disk, hands the network one part of the corpus at a time.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from mtfeat import progress
from mtfeat.corpus.bitext import BOUNDARY, UNKNOWN
from mtfeat.corpus.memory_needs import TRAINING_CONTEXT
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.features.alignment_events import MAX_FERTILITY, NO_NEIGHBOUR, fertilities, insertions, swaps
from mtfeat.features.context_encoding import (
    INSERTION_CLASSES,
    INSERTION_ITEMS,
    InputFeatures,
    insertion_items,
)
from mtfeat.features.corpus_parts import CorpusPart, CorpusReader, add_counts, boundaries
from mtfeat.features.network_outputs import Task
from mtfeat.features.network_training import TextPart, train_on_parts
from mtfeat.features.row_file import RowFile, row_files
from mtfeat.features.word_table import word_table_arrays
from mtfeat.parallel import read_ahead
from mtfeat.rules.arrays import Indices

_MIN_TARGET_COUNT = 5  # a rarer target word is known only by its suffix
_TARGET_SUFFIX = 2  # characters


def train_context(corpus: TrainingCorpus, seed: int) -> dict[str, Any]:
    """Train the network, and return all that Context needs."""
    reader = CorpusReader(corpus)
    target_counts: Indices = np.zeros(0, np.int64)
    insertion_counts: Indices = np.zeros(0, np.int64)
    pairs = 0
    source_words = 0
    with row_files(len(CorpusPart._fields)) as copy:  # a file each for the source, the target and the links
        for part in reader:
            for file, array in zip(copy, part, strict=True):
                file.append(array)
            target_counts = add_counts(target_counts, part.target[:-1], len(reader.target_ids))
            insertion_counts = add_counts(insertion_counts, _inserted_words(part), len(reader.target_ids))
            pairs += len(boundaries(part.source)) - 1
            source_words += int(np.count_nonzero(part.source != BOUNDARY))
        TRAINING_CONTEXT.require(pairs, source_words)  # the first pass has needed little memory
        target_counts[BOUNDARY] += 1  # the one that ends the text, which no part counted

        source = list(reader.source_ids)
        target = list(reader.target_ids)
        frequency_ranks = np.argsort(np.argsort(-insertion_counts, kind="stable"))
        insertion_classes = np.minimum(frequency_ranks, INSERTION_CLASSES - 1)
        item_components = _item_components(target, target_counts)
        parts = _text_parts(copy, InputFeatures(source), item_components, insertion_classes)
        parts = _with_progress(read_ahead(parts, corpus.jobs), len(copy[0]) + 1)
        parameters = train_on_parts(parts, seed, corpus.jobs)
    vocabularies = word_table_arrays("source", source) | word_table_arrays("target", target)
    return {**vocabularies, "kinds": insertion_classes, **parameters}


def _with_progress(parts: Iterator[TextPart], total: int) -> Iterator[TextPart]:
    with progress.task("Counting words in their contexts", total) as advance:
        for part in parts:
            yield part
            advance(1)


def _inserted_words(part: CorpusPart) -> Indices:
    is_inserted = part.target != BOUNDARY
    is_inserted[part.links[:, 1]] = False
    return part.target[is_inserted]


def _text_parts(
    copy: Sequence[RowFile],
    features: InputFeatures,
    item_components: sparse.csr_array,
    insertion_classes: Indices,
) -> Iterator[TextPart]:
    """Yield the source as one text, in which a sentence starts with the boundary before it."""

    def text_part(part: CorpusPart, previous_word: int, starts: Indices) -> TextPart:
        # A part ends with the boundary that starts the next, so that is dropped. Like `previous_word`, it is
        # there only for the bigram features.
        cues = [values[1:-1] for values in features.of_text(np.r_[previous_word, part.source])]
        part = part._replace(source=part.source[:-1])
        tasks = {
            "words": _translation_task(part, item_components),
            "insert": _insertion_task(part, insertion_classes),
            "order": _swap_task(part),
        }
        return TextPart(cues, starts, tasks)

    previous_word = BOUNDARY
    for number in range(len(copy[0])):
        part = CorpusPart(*(file[number] for file in copy))
        yield text_part(part, previous_word, boundaries(part.source))
        previous_word = part.source[-2]
    # The boundary that ends the text is counted, but starts no sentence.
    end = np.array([BOUNDARY, BOUNDARY])
    yield text_part(CorpusPart(end, end, np.zeros((0, 2), np.int32)), previous_word, np.array([0]))


def _item_components(tokens: Sequence[str], counts: Indices) -> sparse.csr_array:
    """Make `Task.parts` for the translation task: a row for each item, with the embeddings that it sums.

    The items are the target words and then the fertilities. A word sums its own embedding and its suffix's.
    """
    identities = np.where(counts >= _MIN_TARGET_COUNT, np.arange(len(tokens)), UNKNOWN)
    suffixes = [token[-_TARGET_SUFFIX:] for token in tokens]
    word_components = sparse.hstack([_one_hot(identities), _one_hot(suffixes)])
    return sparse.block_diag([word_components, sparse.eye_array(MAX_FERTILITY + 1)], "csr")


def _translation_task(part: CorpusPart, item_components: sparse.csr_array) -> Task:
    """Predict each source word's translation. Its items are the aligned target words, and the fertility."""
    length = len(part.source)
    item_count = item_components.shape[0]
    first_fertility = item_count - MAX_FERTILITY - 1
    tokens = np.concatenate([part.links[:, 0], np.arange(length)])
    items = np.concatenate([part.target[part.links[:, 1]], first_fertility + fertilities(part.links, length)])
    return Task(part.source, _count_matrix(tokens, items, (length, item_count)), item_components)


def _insertion_task(part: CorpusPart, classes: Indices) -> Task:
    """Predict the target words that are inserted beside each source word."""
    length = len(part.source)
    unaligned, neighbours = insertions(part.links, part.target != BOUNDARY, boundaries(part.target))
    items = insertion_items(classes[part.target[unaligned]])
    has_neighbour = neighbours != NO_NEIGHBOUR
    labels = _count_matrix(neighbours[has_neighbour], items[has_neighbour], (length, INSERTION_ITEMS))
    return Task(groups=np.zeros(length, np.int32), labels=labels)


def _swap_task(part: CorpusPart) -> Task:
    """Predict whether each source word is translated before its left neighbour. There is a single item."""
    length = len(part.source)
    swapped = swaps(part.links, length)
    labels = _count_matrix(swapped, np.zeros_like(swapped), (length, 1))
    return Task(groups=np.zeros(length, np.int32), labels=labels)


def _count_matrix(rows: Indices, columns: Indices, shape: tuple[int, int]) -> sparse.csr_array:
    """Count how often each (row, column) pair occurs."""
    coordinates = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array((np.ones(len(rows), np.uint8), coordinates), shape)


def _one_hot(values: Indices | list[str]) -> sparse.csr_array:
    """Make a row for each value, with a 1 in the column that stands for it."""
    distinct, columns = np.unique(values, return_inverse=True)
    return _count_matrix(np.arange(len(columns)), columns, (len(columns), len(distinct)))
