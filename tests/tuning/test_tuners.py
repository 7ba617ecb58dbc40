import itertools
from contextlib import closing

import numpy as np
import pytest

from mtfeat.backends.base import KBest
from mtfeat.backends.workspace import Workspace
from mtfeat.metrics.bleu import Bleu, corpus_bleu
from mtfeat.tuning.mert import mert
from mtfeat.tuning.mira import mira
from mtfeat.tuning.moses_tuners import MosesTuner, write_lists
from mtfeat.tuning.pool import Pool
from mtfeat.tuning.settings import TuningSettings


def bleu(pool, weights):
    return corpus_bleu(pool.native().best_counts(weights.tolist()))


def test_the_pool_scores_moses_weights_as_moses_does(moses_pool, golden):
    pool, start = moses_pool()
    assert bleu(pool, start) == pytest.approx(15.1956, abs=1e-3)
    tuned = np.array((golden / "moses-tune/mert.weights.txt").read_text().split(), dtype=float)
    assert bleu(moses_pool(sparse=False)[0], tuned) == pytest.approx(19.4859, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_mira_reaches_kbmira(moses_pool, seed):
    pool, start = moses_pool()
    assert bleu(pool, mira(pool, start, np.random.default_rng(seed))) >= 16.97 - 0.3


@pytest.mark.parametrize("seed", range(3))
def test_mert_reaches_moses_mert(moses_pool, seed):
    pool, start = moses_pool(sparse=False)
    assert bleu(pool, mert(pool, start, np.random.default_rng(seed))) >= 19.49 - 0.3


def test_mert_does_not_depend_on_the_number_of_cores(moses_pool):
    pool, start = moses_pool()
    one, two = (mert(pool, start, np.random.default_rng(0), restarts=4, jobs=jobs) for jobs in (1, 2))
    assert one.tolist() == two.tolist()


def random_pool(random):
    """Small whole numbers, so that lines are often parallel, equal, or cross at one point."""
    pool = Pool("abc", {"d": 0.5})
    for number in range(4):
        reference, *texts = (" ".join(random.choice(list("xyz"), random.integers(4, 9))) for _ in range(9))
        features = random.integers(-2, 3, (8, 4)).astype(float)
        kbest = KBest(number, texts, tuple("abcd"), features, features[:, 0])
        pool.add(number, kbest, Bleu().count(texts, [reference]))
    return pool


@pytest.mark.parametrize("seed", range(40))
def test_the_line_search_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    pool = random_pool(random)
    weights = random.integers(-2, 3, 3).astype(float) if seed % 2 else random.normal(size=3)
    direction = random.integers(-2, 3, 3).astype(float)
    crossings = {-1e3, 1e3}
    for part in pool.sentences:
        lines = zip(
            weights[part.columns] @ part.features + part.fixed,
            direction[part.columns] @ part.features,
            strict=True,
        )
        crossings |= {
            round((a - c) / (d - b), 9) for (a, b), (c, d) in itertools.combinations(lines, 2) if b != d
        }
    # A power of two in the denominator keeps ties between equal lines exact.
    middles = [round((a + b) * 2**19) / 2**20 for a, b in itertools.pairwise(sorted(crossings))]
    best = max(bleu(pool, weights + step * direction) for step in middles)
    step, found = pool.native().line_search(weights.tolist(), direction.tolist(), 1e3)
    assert 100 * found == pytest.approx(best)
    assert bleu(pool, weights + round(step * 2**20) / 2**20 * direction) == pytest.approx(best)


def test_the_pool_drops_repeats_and_takes_new_features():
    pool, counts = Pool(["a"], grow=True), Bleu().count(["x", "y"], ["x"])
    pool.add(0, KBest(0, ["x", "y"], ("a",), np.array([[1.0], [2.0]]), np.zeros(2)), counts)
    pool.add(
        0, KBest(0, ["x", "y"], ("b", "a"), np.array([[-0.0, 1 + 1e-12], [3.0, 2.0]]), np.zeros(2)), counts
    )
    assert pool.names == ["a", "b"]
    assert pool.sentences[0].features.tolist() == [[1, 2, 2], [0, 0, 3]]


def test_lists_are_written_as_moses_extractor_writes_them(moses_pool, golden, tmp_path):
    write_lists(tmp_path, moses_pool(sparse=False)[0])
    assert (tmp_path / "scores.dat").read_text() == (golden / "moses-tune/scores.dat").read_text()
    ours, theirs = (
        (folder / "features.dat").read_text().split("\n") for folder in (tmp_path, golden / "moses-tune")
    )
    assert ours[0].startswith("FEATURES_TXT_BEGIN_0 0 20 15 ")
    assert ours[1].split() == [*theirs[1].split(), "0"]


@pytest.mark.parametrize(("name", "least"), [("kbmira", 16.6), ("mert", 19.1)])
def test_moses_own_tuners(moses_pool, program, name, least):
    pool, start = moses_pool(sparse=name == "kbmira")
    with closing(Workspace()) as workspace:
        tuner = MosesTuner(program(name), TuningSettings(f"moses-{name}"), workspace)
        first, again = (tuner(pool, start, np.random.default_rng(1)) for _ in range(2))
    assert bleu(pool, first) >= least
    assert first.tolist() == again.tolist()
