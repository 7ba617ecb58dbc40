"""The joint model's network, and its training.

The encoder reads the source with Context's convolution layers. The predictor has one hidden layer of ReLUs,
whose input for a target word at source position j is the sum of six kinds of term:

    here[j]         a linear map of the encoder's state at j
    before[a1]      another, of its state at the previous target word's affiliation
    history         a linear map of the embeddings of the three previous target words
    distance_k      for k = 1, 2, 3, a vector for the distance from the k-th previous word's affiliation to j

So a search computes each term once, and then only adds vectors. One output of the hidden layer is for the
word, and one for its position j. Both learn by noise-contrastive estimation, with a relative frequency as the
noise. Their scores are therefore log ratios to that frequency, and need no normalising.

The encoder and the predictor share no weights, so each learns on a core of its own. The encoder runs a batch
ahead, and does so on one core too, so the result does not depend on how many there are.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from mtfeat import _features, progress
from mtfeat.features.convolution import Activations, Vectors, backward, forward, random_layers, random_weights
from mtfeat.features.joint_lm_corpus import JointCorpus, Vocabulary
from mtfeat.features.joint_lm_examples import DISTANCES, HISTORY, NOISE_POSITIONS, Examples, make_examples
from mtfeat.features.joint_lm_words import WordEmbeddings
from mtfeat.features.optimisers import RMSProp, adagrad, one_thread, rate_schedule
from mtfeat.parallel import job_count
from mtfeat.rules.arrays import Indices

_OUTPUT_PARTS = 2  # a word's output vector has only the first parts: the word, and its shorter suffix
_BATCH_TOKENS = 1024
_MIN_UPDATES = 500  # a tiny corpus gets smaller batches, so that it gives this many
_NOISE_WORDS = 16
_POSITION_LOSS_WEIGHT = 0.5
_LAYER_RATE = 0.003
_OUTPUT_RATE = 0.035


@dataclass(frozen=True)
class Sizes:
    embedding: int
    hidden: int
    epochs: int


def train_joint_model(corpus: JointCorpus, sizes: Sizes, seed: int) -> dict[str, Any]:
    """Train the network, and return its weights by name."""
    order_random, encoder_random, predictor_random = np.random.default_rng(seed).spawn(3)
    encoder = _Encoder(corpus.source, sizes, encoder_random)
    predictor = _Predictor(corpus, sizes, predictor_random)

    batch_count = max(corpus.target.counts.sum() // _BATCH_TOKENS, math.ceil(_MIN_UPDATES / sizes.epochs))
    batch_size = math.ceil(len(corpus) / batch_count)  # in sentence pairs
    steps = sizes.epochs * math.ceil(len(corpus) / batch_size)

    def encoded_batches() -> Iterator[tuple[Examples, _Encoding]]:
        for _ in range(sizes.epochs):
            order = order_random.permutation(len(corpus))
            for first in range(0, len(order), batch_size):
                source, target, affiliations = corpus.read(order[first : first + batch_size])
                examples = make_examples(source, target, affiliations, corpus.jumps, order_random)
                yield examples, encoder.forward(source.values)

    has_two_cores = job_count(None) > 1
    with (
        one_thread(),
        ThreadPoolExecutor(1) as other_core,
        progress.task("Training a network", steps) as advance,
    ):
        batches = encoded_batches()
        upcoming = next(batches)
        previous = None  # the last batch's encoding, and its gradient
        for step in range(steps):
            examples, encoding = upcoming
            rate_factor = rate_schedule(step, steps)
            term_gradient = partial(predictor.update, examples, encoding.terms, rate_factor)
            if has_two_cores:
                term_gradient = partial(other_core.submit(term_gradient).result)
            # Meanwhile the encoder learns from the previous batch, and reads the next.
            if previous is not None:
                encoder.update(*previous, rate_factor)
            upcoming = next(batches, upcoming)
            previous = (encoding, term_gradient())
            advance(1)
    return encoder.parameters() | predictor.parameters()


class _Encoding(NamedTuple):
    """The encoder's forward pass over a batch."""

    rows: Indices
    activations: list[Activations]
    states: Vectors
    terms: Vectors  # here[j] is row 2j, and before[j] is row 2j + 1


class _Encoder:
    """The source side of the network, with its optimisers."""

    def __init__(self, vocabulary: Vocabulary, sizes: Sizes, random: np.random.Generator) -> None:
        self._embeddings = WordEmbeddings(vocabulary, sizes.embedding, random)
        self._layers = random_layers(sizes.embedding, random)
        self._map = random_weights(sizes.embedding, 2 * sizes.hidden, random)
        self._optimiser = RMSProp([*self._layers, self._map])

    def forward(self, words: Indices) -> _Encoding:
        rows, inputs = self._embeddings.forward(words)
        states, activations = forward(inputs, self._layers)
        terms = (states @ self._map).reshape(2 * len(words), -1)
        return _Encoding(rows, activations, states, terms)

    def update(self, encoding: _Encoding, term_gradient: Vectors, rate_factor: float) -> None:
        term_gradient = term_gradient.reshape(len(encoding.states), -1)
        map_gradient = encoding.states.T @ term_gradient
        gradient = term_gradient @ self._map.T
        layer_gradients = backward(gradient, self._layers, encoding.activations)
        self._optimiser.descend([*layer_gradients, map_gradient], _LAYER_RATE * rate_factor)
        self._embeddings.update(encoding.rows, gradient, rate_factor)

    def parameters(self) -> dict[str, Any]:
        return {
            "source words": self._embeddings.words,
            "source parts": self._embeddings.parts,
            "source embeddings": self._embeddings.vectors,
            "layers": np.array(self._layers),
            "source map": self._map,
        }


class _Predictor:
    """The target side of the network, the hidden layer and the outputs, with their optimisers."""

    def __init__(self, corpus: JointCorpus, sizes: Sizes, random: np.random.Generator) -> None:
        self._random = random
        self._embeddings = WordEmbeddings(corpus.target, sizes.embedding, random)
        self._map = random_weights(HISTORY * sizes.embedding, sizes.hidden, random)
        self._distances = np.zeros((HISTORY * DISTANCES, sizes.hidden), np.float32)
        self._position_output = np.zeros((1, sizes.hidden), np.float32)
        self._optimiser = RMSProp([self._map, self._distances, self._position_output])
        self._word_output = _WordOutput(corpus, self._embeddings.parts[:, :_OUTPUT_PARTS], sizes.hidden)

    def update(self, examples: Examples, source_terms: Vectors, rate_factor: float) -> Vectors:
        """Take one gradient step, and return the gradient of the encoder's terms."""
        count = len(examples.predicted)
        rows, embeddings = self._embeddings.forward(examples.words)
        histories = embeddings.take(examples.histories, axis=0).reshape(count, -1)
        zeros = np.zeros_like(self._position_output)
        terms = np.concatenate([source_terms, histories @ self._map, self._distances, zeros])
        states = np.empty((count, terms.shape[1]), np.float32)
        _features.hidden_states(terms, examples.term_rows[:count], states)

        sample_offsets = self._random.random(count, np.float32)
        state_gradient = self._word_output.update(examples, states, sample_offsets, rate_factor)
        term_gradient = np.zeros_like(terms)
        output_gradient = np.zeros_like(self._position_output)
        _features.contrast_states(
            terms,
            examples.term_rows,
            self._position_output[0],
            examples.noise,
            NOISE_POSITIONS,
            _POSITION_LOSS_WEIGHT,
            state_gradient,
            term_gradient,
            output_gradient[0],
        )

        sections = np.cumsum([len(source_terms), count, len(self._distances)])
        source_gradient, history_gradient, distance_gradient, _ = np.split(term_gradient, sections)
        map_gradient = histories.T @ history_gradient
        slot_gradient = (history_gradient @ self._map.T).reshape(examples.histories.size, -1)
        self._optimiser.descend([map_gradient, distance_gradient, output_gradient], _LAYER_RATE * rate_factor)
        embedding_gradient = _sum_by_row(slot_gradient, examples.histories.ravel(), len(embeddings))
        self._embeddings.update(rows, embedding_gradient, rate_factor)
        return source_gradient

    def parameters(self) -> dict[str, Any]:
        return {
            "target words": self._embeddings.words,
            "target parts": self._embeddings.parts,
            "target embeddings": self._embeddings.vectors,
            "history map": self._map,
            "distances": self._distances,
            "position output": self._position_output[0],
            "word outputs": self._word_output.vectors,
        }


class _WordOutput:
    """The output layer for words. A label is a pair of a source word and one of its translations."""

    def __init__(self, corpus: JointCorpus, word_parts: Indices, hidden: int) -> None:
        counts = corpus.translations
        counts.sort_indices()
        self._target_words = counts.shape[1]
        sources = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        self._pair_keys = sources * self._target_words + counts.indices
        order = np.lexsort((-counts.data, sources))  # the sampler is quickest with the commonest first
        self._pair_labels = np.argsort(order).astype(np.int32)

        cumulative_counts = np.r_[0, np.cumsum(counts.data[order])]
        parts = word_parts[counts.indices[order]].ravel()
        part_starts = np.arange(0, len(parts) + 1, word_parts.shape[1])
        arrays = (counts.indptr, cumulative_counts, part_starts, parts)
        self._sampler = _features.Choices(*(array.astype(np.int32) for array in arrays))
        self.vectors = np.zeros((word_parts.max() + 1, hidden), np.float32)
        self._optimiser = adagrad(self.vectors, initial_accumulator=0.3)

    def update(
        self, examples: Examples, states: Vectors, sample_offsets: Vectors, rate_factor: float
    ) -> Vectors:
        """Take one gradient step, and return the gradient of the hidden states."""
        keys = examples.affiliated.astype(np.int64) * self._target_words + examples.predicted
        labels = self._pair_labels[np.searchsorted(self._pair_keys, keys)]
        gradient = np.zeros_like(states)
        rate = _OUTPUT_RATE * rate_factor
        self._sampler.learn_ratios(
            self._optimiser, examples.affiliated, labels, states, sample_offsets, _NOISE_WORDS, rate, gradient
        )
        return gradient


def _sum_by_row(vectors: Vectors, rows: Indices, row_count: int) -> Vectors:
    """Add each vector to its row of a matrix of zeros. This is the backward pass of `take`."""
    ones = np.ones(len(rows), np.float32)
    return sparse.csc_array((ones, rows, np.arange(len(rows) + 1)), (row_count, len(rows))) @ vectors
