"""The examples from which the joint model learns: each target word with its history, at source positions."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mtfeat.features.convolution import Vectors
from mtfeat.features.joint_lm_corpus import MAX_JUMP, NONE, START
from mtfeat.rules.arrays import Indices, Ragged

HISTORY = 3  # target words
NOISE_POSITIONS = 6
_MAX_DISTANCE = 8  # longer distances share a vector
DISTANCES = 2 * _MAX_DISTANCE + 2  # the last is for a word of the history that is not known
# A search must also score words whose history it does not know yet, so this share of histories is cut short.
_SHORT_HISTORIES = 0.12


class Examples(NamedTuple):
    """What the predictor learns from in one batch.

    An example is a target word at a source position. First comes each word at its true position, and then
    come the noise positions. The terms of the hidden layer are numbered in this order: two for each source
    position, one for each history, `DISTANCES` for each place in a history, and one that is all zeros.
    """

    words: Indices  # the batch's target words, and then `NONE`
    histories: (
        Indices  # for each predicted word, the positions in `words` of the previous ones, nearest first
    )
    predicted: Indices  # the words to predict
    affiliated: Indices  # the source word of each
    term_rows: Indices  # for each example, the terms that its hidden layer sums
    noise: Vectors  # for each example, how often it was drawn as noise


def make_examples(
    source: Ragged, target: Ragged, affiliations: Indices, jump_counts: Indices, random: np.random.Generator
) -> Examples:
    """Make the examples of the sentences that `JointCorpus.read` returned."""
    predicted = np.flatnonzero(target.values != START)
    sentences = target.rows[predicted]
    true_positions = affiliations[predicted]
    steps_back = np.arange(1, HISTORY + 1)
    # Before the sentence, the history repeats `START`.
    histories = np.maximum(predicted[:, None] - steps_back, target.starts[sentences, None])
    previous_positions = affiliations[histories]
    is_known = steps_back <= random.random((len(predicted), 1)) * (HISTORY / _SHORT_HISTORIES)
    histories[~is_known] = len(target.values)
    has_history = is_known[:, 0]

    drawn = previous_positions[:, :1] + _draw_jumps(jump_counts, len(predicted), random)
    is_true = drawn == true_positions[:, None]
    is_inside = (drawn > source.starts[sentences, None]) & (drawn < source.starts[sentences + 1, None])
    noise_words, noise_positions, noise_counts = _merged(drawn, is_inside & ~is_true & has_history[:, None])
    # A word with no history has no jump. Counting it as all of its noise keeps its position's score near 0.
    true_counts = np.where(has_history, is_true.sum(axis=1), NOISE_POSITIONS)

    word = np.concatenate([np.arange(len(predicted)), noise_words])  # of each example
    position = np.concatenate([true_positions, noise_positions])
    distances = np.clip(position[:, None] - previous_positions[word], -_MAX_DISTANCE, _MAX_DISTANCE)
    distance_rows = np.where(is_known[word], distances + _MAX_DISTANCE, DISTANCES - 1)
    first_history = 2 * len(source.values)
    first_distance = first_history + len(predicted)
    zeros = first_distance + HISTORY * DISTANCES
    term_rows = [
        2 * position,
        np.where(has_history, 2 * previous_positions[:, 0] + 1, zeros)[word],
        first_history + word,
        first_distance + np.arange(HISTORY) * DISTANCES + distance_rows,
    ]
    return Examples(
        words=np.append(target.values, NONE),
        histories=histories,
        predicted=target.values[predicted],
        affiliated=source.values[true_positions],
        term_rows=np.column_stack(term_rows).astype(np.int32),
        noise=np.concatenate([true_counts, noise_counts]).astype(np.float32),
    )


def _draw_jumps(counts: Indices, words: int, random: np.random.Generator) -> Indices:
    """Draw a row of noise jumps for each word, as a systematic sample, whose variance is low."""
    quantiles = (np.arange(NOISE_POSITIONS) + random.random((words, 1))) / NOISE_POSITIONS
    return np.searchsorted(np.cumsum(counts), quantiles * counts.sum(), "right") - MAX_JUMP


def _merged(positions: Indices, is_kept: NDArray[np.bool_]) -> tuple[Indices, Indices, Indices]:
    """List the distinct kept positions of each row. Return their rows, themselves, and their counts."""
    width = positions.max() + 1
    keys = np.arange(len(positions))[:, None] * width + positions
    distinct, counts = np.unique(keys[is_kept], return_counts=True)
    return distinct // width, distinct % width, counts
