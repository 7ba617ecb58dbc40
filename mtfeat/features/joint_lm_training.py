"""The joint model's network: its weights and batches. native/joint_pass.cpp has its loss.

The source is read by Context's convolution layers. Then comes one hidden layer of ReLUs, whose input for a
target word at source position j is the sum of six terms:

    here[j]         a linear map of the convolution's state at j
    before[a1]      another, of its state at the previous target word's affiliation
    history         a linear map of the embeddings of the three previous target words
    distance_k      for k = 1, 2, 3, a vector for the distance from the k-th previous word's affiliation to j

So a search computes each term once, and then only adds vectors. One output of the hidden layer is for the
word, and one for its position j. Both learn by noise-contrastive estimation, with a relative frequency as the
noise. Their scores are therefore log ratios to that frequency, and need no normalising.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from mtfeat import _features
from mtfeat.features.batch_schedule import scheduled_batches
from mtfeat.features.convolution import KERNELS, one_thread
from mtfeat.features.initial_weights import random_layers, random_weights, zero_embeddings
from mtfeat.features.joint_lm_corpus import JointCorpus
from mtfeat.features.joint_lm_words import initial_lexicon
from mtfeat.parallel import call_together

_HISTORY = 3  # target words
_MAX_DISTANCE = 8  # longer distances share a vector
_DISTANCES = 2 * _MAX_DISTANCE + 2  # from -8 to 8, and one for a previous word that the search lacks as yet
_OUTPUT_PARTS = 2  # a word's output vector sums only two embeddings: its own, and its shorter suffix's

_BATCH_TOKENS = 1024
_MIN_UPDATES = 500  # a tiny corpus gets smaller batches, so that it gives this many
_ONE_EPOCH_TOKENS = 20_000_000  # by default a corpus with so many target words gets one epoch, and not two


@dataclass(frozen=True)
class Sizes:
    """The widths of the embeddings and of the hidden layer, and the number of epochs if it is given."""

    embedding: int
    hidden: int
    epochs: int | None


def train_joint_model(corpus: JointCorpus, sizes: Sizes, seed: int, jobs: int) -> dict[str, Any]:
    """Train the network, and return its arrays by name."""
    random = np.random.default_rng(seed)
    weights = _initial_weights(corpus, sizes, random)
    noise_seed = int(random.integers(1 << 63))
    trainer = _features.JointTrainer(weights | _noise(corpus), KERNELS, noise_seed)

    tokens = corpus.target.counts.sum()
    epochs = sizes.epochs or (2 if tokens < _ONE_EPOCH_TOKENS else 1)
    batch_count = max(tokens // _BATCH_TOKENS, math.ceil(_MIN_UPDATES / epochs))
    batch_size = math.ceil(len(corpus) / batch_count)  # in sentence pairs
    batch_starts = np.r_[0 : len(corpus) : batch_size, len(corpus)]
    with one_thread():
        for group in scheduled_batches(batch_starts, epochs):
            begin = group.batch_starts[0]
            if begin == 0:  # a new epoch
                order = random.permutation(len(corpus))
            pairs = order[begin : group.batch_starts[-1]]
            reads = [partial(file.read, pairs) for file in (corpus.sources, corpus.targets)]
            source, target = call_together(reads, jobs)
            trainer.train(
                group.batch_starts - begin,
                group.rate_factors,
                source.values,
                source.starts,
                target.values,
                target.starts,
                jobs,
            )

    del weights["source dropout"]
    del weights["target dropout"]
    # Each previous word has a matrix. Training keeps them side by side, and the search one below the other.
    weights["history map"] = np.vstack(np.hsplit(weights["history map"], _HISTORY))
    weights["position output"] = weights["position output"][0]
    return weights


def _initial_weights(corpus: JointCorpus, sizes: Sizes, random: np.random.Generator) -> dict[str, Any]:
    weights = initial_lexicon("source", corpus.source, sizes.embedding, random)
    weights |= initial_lexicon("target", corpus.target, sizes.embedding, random)
    history_map = random_weights(_HISTORY * sizes.embedding, sizes.hidden, random)
    output_rows = weights["target parts"][:, :_OUTPUT_PARTS].max() + 1
    return weights | {
        "layers": random_layers(sizes.embedding, random),
        "source map": random_weights(sizes.embedding, 2 * sizes.hidden, random),
        "history map": np.hstack(np.vsplit(history_map, _HISTORY)),
        "distances": zero_embeddings(_HISTORY * _DISTANCES, sizes.hidden),
        "position output": np.zeros((1, sizes.hidden), np.float32),
        "word outputs": zero_embeddings(output_rows, sizes.hidden),
    }


def _noise(corpus: JointCorpus) -> dict[str, Any]:
    """Make the arrays from which noise words and noise jumps are drawn."""
    sources, targets, counts = corpus.translations
    order = np.lexsort((-counts, sources))  # the sampler is quickest with the commonest first
    arrays = {
        "translation starts": np.searchsorted(sources, np.arange(len(corpus.source.words) + 1)),
        "cumulative translations": np.r_[0, np.cumsum(counts[order])],
        "translations": targets[order],
        "jump starts": np.array([0, len(corpus.jumps)]),
        "cumulative jumps": np.r_[0, np.cumsum(corpus.jumps)],
    }
    return {name: array.astype(np.int32) for name, array in arrays.items()}
