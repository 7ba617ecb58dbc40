import numpy as np
import pytest
import sacrebleu
from scipy import optimize, sparse, special

from mtfeat.metrics.bleu import Bleu
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.tuning.expected_bleu import ExpectedBleu, inverse_temperature, smooth_bleu, softmax


@pytest.fixture
def lists(task):
    problem = task()
    lists = list(problem.decoder.decode(problem.arguments[1], problem.weights, k=7))
    pairs = zip(lists, problem.references, strict=True)
    # Shorter references for some, so that the brevity penalty has a slope.
    counts = [Bleu().count([t.removesuffix(" x") for t in nbest.texts], [line]) for nbest, line in pairs]
    return lists, counts


def test_smooth_bleu_is_sacrebleus_away_from_the_corner():
    for length in (9000, 11000):
        matches, totals = [6000, 3500, 2000, 1200], [length - 300 * n for n in range(4)]
        theirs = sacrebleu.BLEU.compute_bleu(matches, totals, length, 10000).score
        value, _ = smooth_bleu(np.array([length, 10000, *matches, *totals], dtype=float))
        assert 100 * np.exp(value) == pytest.approx(theirs, abs=0.005)


def test_expected_counts_and_the_gradient(lists):
    lists, counts = lists
    matrix, random = FeatureMatrix.of_lists(lists), np.random.default_rng(0)
    moves = sparse.csr_array(random.normal(size=(3, 2)) / matrix.deviations[:, None])
    scores = np.concatenate([nbest.scores for nbest in lists])
    objective, point = (
        ExpectedBleu(matrix, np.vstack(counts, dtype=float), scores, moves),
        random.normal(size=2),
    )
    shares = [special.softmax(nbest.scores + nbest.features @ (moves @ point)) for nbest in lists]
    assert objective.counts(point) == pytest.approx(np.array(list(map(np.dot, shares, counts))))
    weights = random.random(len(lists))
    numeric = optimize.approx_fprime(point, lambda at: objective.loss(at, weights, 0.5)[0], 1e-6)
    assert objective.loss(point, weights, 0.5)[1] == pytest.approx(numeric, rel=1e-3)


def test_the_scale_of_the_weights_does_not_matter(lists):
    matrix, scores = FeatureMatrix.of_lists(lists[0]), np.concatenate([nbest.scores for nbest in lists[0]])
    small, large = (
        softmax(matrix, s * inverse_temperature(matrix, s)) for s in (scores / 1000, scores * 1000)
    )
    assert small == pytest.approx(large, abs=1e-5)
    assert inverse_temperature(matrix, 0 * scores) == 1
