"""Lists with a known truth: errors are the sum of two causes, of which the baseline knows one."""

import numpy as np
import pytest
from scipy import sparse

from mtfeat.errors import InputError
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.tuning.screening import Proposal, screen

LISTS, SIZE = 300, 10
BLOCK = 20
ROWS = LISTS * SIZE
known, unknown = np.random.default_rng(0).binomial(6, 0.4, (2, ROWS))


def matrix(table, prefix="New"):
    table = sparse.csr_array(table.reshape(ROWS, -1), dtype=float)
    return FeatureMatrix(np.full(LISTS, SIZE), [f"{prefix}{n}" for n in range(table.shape[1])], table)


def trials(*tables, dev=LISTS, weight=-1.0, unit="block"):
    right = 20 - known - unknown
    totals = np.tile([20, 19, 18, 17], (ROWS, 1))
    counts = np.c_[np.full((ROWS, 2), 20), right[:, None] - np.arange(4), totals]
    proposals = [Proposal("New", matrix(table), "Old", matrix(known, "Old")) for table in tables]
    blocks = np.r_[np.arange(dev), np.arange(LISTS - dev)] // BLOCK if unit == "block" else None
    return screen(proposals, np.split(counts, LISTS), {"Old0": weight}, dev, blocks).features


def test_a_real_cause_is_promising_at_any_scale():
    plain, tiny = trials(unknown, unknown / 1e4 + 3)
    assert plain.promising and plain.diagnosis.weights["New0"] < 0
    assert tiny.interval == pytest.approx(plain.interval, rel=0.01)
    assert trials(unknown, weight=-1000)[0].interval == pytest.approx(plain.interval, rel=0.01)


def test_noise_is_not_promising_however_many_weights_it_has():
    random = np.random.default_rng(1)
    dense = list(random.normal(size=(10, ROWS)))
    indicators = [np.eye(500)[random.integers(500, size=ROWS)] for _ in range(10)]
    found = trials(*dense, *indicators)
    assert sum(trial.promising for trial in found) <= 1
    assert np.mean([trial.gain for trial in found]) < 0.02


def test_a_copy_and_a_constant_gain_nothing_and_are_explained():
    copy, constant = trials(3 * known, np.arange(LISTS).repeat(SIZE))
    assert (copy.gain, constant.gain) == pytest.approx((0, 0), abs=1e-3)
    assert not copy.promising and not constant.promising
    assert "already predict 100%" in copy.notes[0] and "changes no choice" in constant.notes[0]


def test_a_gain_that_the_select_set_does_not_share_is_named():
    (trial,) = trials(np.where(np.arange(ROWS) < 200 * SIZE, unknown, unknown[::-1]), dev=200)
    assert trial.dev.promising and trial.select.points < 0
    assert not trial.promising and "does not carry over" in trial.notes[0]


def test_a_feature_that_suits_a_few_documents_is_promising_only_by_sentence():
    # Each fold has a block on which the feature helps, one on which it harms less, and one without it.
    effects = np.tile([1, -0.4, 0], 5).repeat(BLOCK * SIZE)
    (by_sentence,) = trials(effects * unknown, unit="sentence")
    (by_block,) = trials(effects * unknown)
    assert by_block.gain == by_sentence.gain
    assert by_sentence.promising and not by_block.promising


def test_blocks_cost_little_where_sentences_are_independent():
    (by_sentence,) = trials(unknown, unit="sentence")
    (by_block,) = trials(unknown)
    assert np.ptp(by_block.interval) == pytest.approx(np.ptp(by_sentence.interval), rel=0.35)


def test_too_few_sentences_are_refused():
    with pytest.raises(InputError, match="only 5 dev sentences"):
        trials(unknown, dev=5)
