from types import SimpleNamespace

import numpy as np
import pytest

from mtfeat.backends.base import Decoder
from mtfeat.config.segments import Segment
from mtfeat.nbest.nbest_list import KBest
from mtfeat.tuning.pool import Pool


class Reranker(Decoder):
    """A decoder whose whole search space is a list for each sentence."""

    def __init__(self, spaces):
        self.spaces = spaces
        self.calls = 0

    def decode(self, segments, weights, *, k=1, unique=False, derivation=False):
        self.calls += 1
        for segment in segments:
            texts, columns = self.spaces[segment.id]
            scores = sum(weights.get(name, 0) * columns[name] for name in sorted(columns))
            best = np.argsort(-scores, kind="stable")[:k]
            features = np.column_stack(list(columns.values()))[best]
            yield KBest(segment.id, [texts[i] for i in best], tuple(columns), features, scores[best])


@pytest.fixture(scope="session")
def task():
    """A task with a known answer: Errors counts the wrong words, on a tiny scale, and the others mislead."""

    def make(sentences=25, seed=0, extra=()):
        random = np.random.default_rng(seed)
        spaces, references = [], []
        for _ in range(sentences):
            words = np.array([f"w{n}" for n in random.permutation(12)])
            wrong = random.random((60, 12)) < random.uniform(0.1, 0.5, (60, 1))
            columns = {
                "Big": random.normal(0, 100, 60),
                "Errors": 0.01 * (wrong.sum(axis=1) + random.normal(0, 0.3, 60)),
                "Small": random.normal(0, 1, 60),
            }
            spaces.append(([" ".join(np.where(row, "x", words)) for row in wrong], columns))
            references.append(" ".join(words))
        spaces = [(texts, {name: random.normal(size=60) for name in extra} | old) for texts, old in spaces]
        segments = [Segment(number, "source") for number in range(sentences)]
        weights = {"Big": 0.002, "Small": 0.2}
        decoder = Reranker(spaces)
        arguments = (decoder, segments, [references], weights)
        return SimpleNamespace(decoder=decoder, references=references, weights=weights, arguments=arguments)

    return make


@pytest.fixture(scope="session")
def moses_pool(golden):
    """The lists on which Moses's own tuners were run, and their starting weights."""

    def blocks(name):
        text = (golden / "moses-tune" / name).read_text()
        return [[row.split() for row in block.splitlines()[1:-1]] for block in text.split("TXT_BEGIN_0")[1:]]

    def make(sparse=True):
        names = (*(f"F{i}" for i in range(14)), "comp")
        pool = Pool(names if sparse else names[:-1])
        for number, (rows, scores) in enumerate(
            zip(blocks("features.dat"), blocks("scores.dat"), strict=True)
        ):
            rows = [[*row, "0"][:15] for row in rows if len(row) > 1]
            features = np.array([[float(value.split("=")[-1]) for value in row] for row in rows])
            counts = np.array(scores[: len(rows)], dtype=np.int32)[:, [1, 8, 0, 2, 4, 6, 1, 3, 5, 7]]
            pool.add(number, KBest(number, [], names, features, features[:, 0], metric_counts=counts))
        start = (golden / "moses-tune" / "init.opt").read_text().split("\n")[0].split()
        return pool, np.array([*start, "0.3"][: len(pool.names)], dtype=float)

    return make
