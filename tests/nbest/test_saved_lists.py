from dataclasses import replace

import numpy as np
import pytest

from mtfeat.nbest.derivation import AppliedRule
from mtfeat.nbest.feature_matrix import FeatureMatrix, hstack, vstack
from mtfeat.nbest.nbest_list import KBest, with_derivations
from mtfeat.nbest.saved_lists import load_lists, save_lists

RULES = [
    AppliedRule((0, 5), ((1, 3), (4, 5)), "año\u2028", 7),
    AppliedRule((1, 3)),
    AppliedRule((4, 5), index=0),
]


def random_lists(seed):
    random = np.random.default_rng(seed)
    lists = []
    for number in range(6):
        size = random.integers(1, 5)
        names = tuple(random.permutation(["a", "b", "ñ"])[: number % 4].tolist())
        features = random.normal(size=(size, len(names))) * random.integers(2, size=(size, len(names)))
        counts = random.integers(20, size=(size, 10), dtype=np.int32)
        texts = [f"text\r{rank}" for rank in range(size)]
        nbest = KBest(number, texts, names, np.asfortranarray(features), random.normal(size=size))
        if number:
            nbest = with_derivations(nbest, [tuple(RULES[random.integers(4) :]) for _ in texts])
        lists.append(replace(nbest, metric_counts=counts))
    return lists


def plain(nbest):
    arrays = [array.tolist() for array in (nbest.features, nbest.scores, nbest.counts)]
    derivations = nbest.derivations and list(nbest.derivations)
    return nbest.id, nbest.texts, nbest.names, arrays, nbest.derivation, derivations


@pytest.mark.parametrize("seed", range(5))
def test_lists_come_back_as_they_were_saved(tmp_path, seed):
    lists = random_lists(seed)
    save_lists(lists, tmp_path / "lists")
    assert list(map(plain, load_lists(tmp_path / "lists"))) == list(map(plain, lists))


@pytest.mark.parametrize("seed", range(5))
def test_stacked_matrices_keep_every_value_under_its_name(seed):
    lists = random_lists(seed)
    joined = vstack([FeatureMatrix.of_lists(lists[:2]), FeatureMatrix.of_lists(lists[2:])])
    matrix = hstack([joined.only(["ñ", "absent"]), joined.without(["ñ"])])
    expected = []
    for nbest in lists:
        for row in nbest.features:
            values = dict(zip(nbest.names, row, strict=True))
            expected.append([values.get(name, 0) for name in matrix.names])
    assert sorted(matrix.names) == ["a", "absent", "b", "ñ"]
    assert matrix.values.toarray().tolist() == expected


def test_a_nonterminal_is_one_source_symbol():
    assert [rule.positions for rule in RULES] == [[0, -1, 3, -1], [1, 2], [4]]
