"""The truth for JointLM: a plain NumPy scorer, and a small corpus to train on."""

import functools
import itertools
import math
import random
from collections import Counter
from statistics import median_low

import numpy as np

from mtfeat.features import JointLM
from mtfeat.features.convolution import forward
from mtfeat.features.joint_lm_words import word_numbering
from tests.features.test_trained import corpus_of


class PlainScorer:
    """The network as its description has it, a word at a time. The priors are counted from the pairs."""

    def __init__(self, learned, pairs, source):
        self.learned = learned
        self.source = ["start ", *source, "end "]
        self.translations = Counter()
        self.jumps = Counter()
        for words, target, points in pairs:
            words = ["start ", *words.split(), "end "]
            points = [tuple(map(int, point.split("-"))) for point in points.split()]
            positions = [0, *(at + 1 for at in affiliate(points, range(len(target.split())))), len(words) - 1]
            self.translations.update(
                zip([words[at] for at in positions[1:]], [*target.split(), "end "], strict=True)
            )
            self.jumps.update(after - before for before, after in itertools.pairwise(positions))
        self.number = {side: word_numbering(learned, side) for side in ("source", "target")}
        states = forward(np.array([self.embed("source", word) for word in self.source]), learned["layers"])
        self.here, self.before = np.hsplit(states @ learned["source map"], 2)
        self.word_values = functools.cache(self.word_values)

    def parts(self, side, word):
        return self.learned[f"{side} parts"][self.number[side](word)]

    def embed(self, side, word):
        return self.learned[f"{side} embeddings"][self.parts(side, word)].sum(axis=0)

    def word_values(self, word, position, history):
        """`history` has three words with their positions, nearest first. Positions count the start."""
        learned = self.learned
        total = self.here[position] + self.before[history[0][1]]
        total += np.concatenate([self.embed("target", each) for each, _ in history]) @ learned["history map"]
        for vectors, (_, earlier) in zip(np.split(learned["distances"], 3), history, strict=True):
            total += vectors[8 + np.clip(position - earlier, -8, 8)]
        hidden = np.maximum(total, 0)
        values = {
            "JointLMJump": hidden @ learned["position output"] / math.log(10),
            "JointLMJumpPrior": math.log10((self.jumps[position - history[0][1]] + 0.1) / self.jumps.total()),
        }
        if seen := sum(n for (each, _), n in self.translations.items() if each == self.source[position]):
            output = learned["word outputs"][self.parts("target", word)[:2]].sum(axis=0)
            values["JointLM"] = hidden @ output / math.log(10)
            count = self.translations[self.source[position], word]
            values["JointLMPrior"] = math.log10((count + 0.1) / (seen + 0.5))
        values["JointLMJumpPrior"] -= math.log10(1 + 61 * 0.1 / self.jumps.total())
        return values

    def values(self, target):
        """Sum the values of a translation, whose words are written as word@position."""
        placed = [(word, int(at) + 1) for word, at in (each.split("@") for each in target)]
        history = (("start ", 0),) * 3
        sums = Counter()
        for word, position in [*placed, ("end ", len(self.source) - 1)]:
            sums.update(
                {name: float(value) for name, value in self.word_values(word, position, history).items()}
            )
            history = ((word, position), *history[:2])
        return dict(sums)


def affiliate(points, target_positions):
    """Devlin's rule, for a whole sentence."""
    aligned = {j for _, j in points}
    for position in target_positions:
        nearest = min((j for j in aligned if j >= position), default=max(aligned))
        yield median_low(i for i, j in points if j == nearest)


def trained(folder, pairs, jobs=1, **settings):
    feature = JointLM(embedding=16, hidden=32, **settings)
    corpus = corpus_of(folder, pairs)
    corpus.jobs = jobs
    feature.learned = feature.train(corpus)
    return feature


def random_points(rng, source_positions, target_positions):
    return [(i, j) for j in target_positions for i in source_positions if rng.random() < 0.45]


def written(points):
    return " ".join(f"{i}-{j}" for i, j in points)


def random_pairs():
    """Make pairs with every kind of alignment. The source word c, and the target word z, are never seen."""
    rng = random.Random(0)
    pairs = []
    for _ in range(40):
        source = rng.choices(["a", "b", "walking"], k=rng.randint(1, 5))
        target = rng.choices([*"pqrs", "talking"], k=rng.randint(1, 6))
        if points := random_points(rng, range(len(source)), range(len(target))):
            pairs.append((" ".join(source), " ".join(target), written(points)))
    return pairs


PAIRS = random_pairs()
