import itertools

import numpy as np
import pytest
import sacrebleu
from sklearn.linear_model import LinearRegression

from mtfeat.metrics.bleu import Bleu
from mtfeat.nbest.feature_matrix import FeatureMatrix
from mtfeat.nbest.nbest_list import KBest
from mtfeat.tuning.diagnostics import diagnose, oracle_bleu


def nbest(**columns):
    table = np.column_stack(list(columns.values())).astype(float)
    return KBest(0, [""] * len(table), tuple(columns), table, table[:, 0])


def diagnose_lists(lists, names, weights):
    matrix = FeatureMatrix.of_lists(lists)
    return diagnose(matrix.only(names), matrix.without(names), weights)


def test_spread_and_explained_share_are_within_lists():
    random = np.random.default_rng(0)
    a, b, noise = random.normal(size=(3, 30, 10))
    new = 2 * a - b + noise + random.normal(0, 50, (30, 1))
    lists = [nbest(New=new[i], A=a[i] + 100 * i, B=b[i], Twin=-b[i]) for i in range(30)]
    found = diagnose_lists(lists, ["New"], {"New": 0.5, "A": 9})
    x, y, z = ((table - table.mean(axis=1, keepdims=True)).ravel() for table in (a, b, new))
    assert found.spread == pytest.approx(z.std())
    assert found.explained == pytest.approx(
        LinearRegression().fit(np.c_[x, y], z).score(np.c_[x, y], z), 1e-3
    )
    assert found.weights == {"New": 0.5}


def test_shares_of_a_sparse_feature():
    lists = [nbest(A=[1, 2], x=[0, 1]), nbest(A=[1, 2], y=[3, 3]), nbest(A=[1, 2], y=[3, 3]), nbest(A=[1, 2])]
    found = diagnose_lists(lists, ["x", "y", "z"], {"x": -1, "y": 5})
    assert (found.names, found.in_output, found.in_lists) == (2, 0.5, 0.25)
    assert next(iter(found.weights)) == "x"  # y has the larger weight, but no effect
    assert diagnose_lists(lists, ["y"], {}).explained is None


@pytest.mark.parametrize("seed", range(3))
def test_the_oracle_equals_brute_force(seed):
    random = np.random.default_rng(seed)
    rows = [[" ".join(random.choice(list("ab"), random.integers(8, 12))) for _ in range(4)] for _ in range(4)]
    references, lists = [row[0] for row in rows], [row[1:] for row in rows]
    metric = sacrebleu.BLEU(references=[references])
    best = max(metric.corpus_score(choice, None).score for choice in itertools.product(*lists))
    assert oracle_bleu([Bleu().count(row[1:], row[:1]) for row in rows]) == pytest.approx(best)
