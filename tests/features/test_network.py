"""The network's training, against the same steps in plain NumPy."""

import math

import numpy as np
import pytest
from scipy import sparse

from mtfeat.features import Task, network_inputs, train_network
from mtfeat.features.convolution import KERNELS
from mtfeat.features.initial_weights import random_layers


class AdaGrad:
    def __init__(self, vectors, start):
        self.vectors = vectors
        self.sums = np.full(len(vectors), start)

    def descend(self, rows, gradients, rate):
        for row, gradient in zip(rows, gradients, strict=True):
            self.sums[row] += np.mean(gradient**2)
            self.vectors[row] -= rate * gradient / math.sqrt(self.sums[row])


def plain_training(words, labels, seed):
    """Train on one sentence, for four epochs. Every word and label is frequent, so the softmax is exact."""
    random = np.random.default_rng(seed)
    rows = words + 2
    inputs = AdaGrad(random.standard_normal((rows.max() + 1, 64), np.float32) * 0.05, 1e-4)
    topics = AdaGrad(np.zeros_like(inputs.vectors), 1e-3)
    outputs = AdaGrad(np.zeros((3, 64)), 0.1)
    layers = random_layers(64, random).astype(float)
    mean_squares = np.zeros(layers.shape[:2])
    for step, rate in enumerate([1, 1, 1, 0.5]):
        states = inputs.vectors[rows]
        windows = []
        for offsets, weights in zip(KERNELS, layers, strict=True):
            windows.append(np.hstack([np.roll(states, -offset, axis=0) for offset in offsets]))
            states = states + np.maximum(windows[-1] @ weights, 0)
        states += topics.vectors[rows].sum(axis=0) / math.sqrt(len(rows))

        gradient = np.zeros_like(states)
        for token, state in enumerate(states):
            odds = np.bincount(labels) * np.exp(outputs.vectors @ state)
            errors = odds / odds.sum() - np.eye(3)[labels[token]]
            gradient[token] = errors @ outputs.vectors
            outputs.descend(range(3), np.outer(errors, state), 0.04 * rate)
        topics.descend(rows, [gradient.sum(axis=0) / math.sqrt(len(rows))] * len(rows), 0.05 * rate)
        for layer in 1, 0:
            errors = gradient * (windows[layer] @ layers[layer] > 0)
            for offset, share in zip(KERNELS[layer], np.hsplit(errors @ layers[layer].T, 3), strict=True):
                gradient += np.roll(share, offset, axis=0)
            slope = windows[layer].T @ errors
            mean_squares[layer] += (np.mean(slope**2, axis=1) - mean_squares[layer]) / (step + 1)
            layers[layer] -= 0.002 * rate * slope / np.sqrt(mean_squares[layer] + 1e-12)[:, None]
        inputs.descend(rows, gradient, 0.15 * rate)
    return {
        "inputs": inputs.vectors,
        "topics": topics.vectors,
        "layers": layers,
        "tag vectors": outputs.vectors,
    }


def train_on_sentence(words, labels, seed=0):
    task = Task(np.zeros(len(words), int), sparse.csr_array(np.eye(3, dtype=np.uint8)[labels]))
    return train_network([words], np.array([0, len(words)]), {"tag": task}, seed)


@pytest.mark.parametrize("length", [30, 99])
def test_the_steps_are_those_of_plain_numpy(length):
    random = np.random.default_rng(length)
    words = random.permutation(length) % 7
    labels = random.permutation(length) % 3
    learned = train_on_sentence(words, labels, seed=5)
    for name, expected in plain_training(words, labels, seed=5).items():
        np.testing.assert_allclose(learned[name], expected, rtol=2e-3, atol=1e-4, err_msg=name)


def test_a_large_text_keeps_only_its_commonest_features(monkeypatch):
    words = np.repeat([70, 10, 50, 30, 60, 20], [9, 2, 4, 8, 4, 3])
    assert train_on_sentence(words, words % 3)["cues"].tolist() == [-1, 20, 30, 50, 60, 70]
    monkeypatch.setattr(network_inputs, "_MOST_OF_A_KIND", 3)
    assert train_on_sentence(words, words % 3)["cues"].tolist() == [-1, 30, 70]
