"""JointLM: what it learns, and what decides its weights."""

import random

import numpy as np
import pytest

from mtfeat.api import InputError
from mtfeat.corpus import bitext
from mtfeat.features import JointLM
from mtfeat.features.joint_lm_words import word_numbering
from tests.features.joint_truth import PAIRS, PlainScorer, trained


def test_it_learns_the_true_odds_of_words_and_jumps(tmp_path):
    """An adjective agrees with its noun's translation, which the source leaves open. Red comes second."""
    rng = random.Random(0)
    pairs = []
    for _ in range(750):
        noun, ending = rng.choice([("coche", "o"), ("nave", "a")])
        if rng.random() < 0.5:
            pairs.append(("red car", f"{noun} roj{ending}", "0-1 1-0"))
        else:
            pairs.append(("old car", f"viej{ending} {noun}", "0-0 1-1"))
    scorer = PlainScorer(trained(tmp_path, pairs).learned, pairs, ["red", "car"])

    def probability(value, word, position, *history):
        values = scorer.word_values(word, position, (*history, *[("start ", 0)] * 3)[:3])
        return 10 ** (values[value] + values[value + "Prior"])

    assert probability("JointLM", "coche", 2) == pytest.approx(0.5, abs=0.12)
    for noun, right, wrong in ("coche", "rojo", "roja"), ("nave", "roja", "rojo"):
        assert probability("JointLM", right, 1, (noun, 2)) == pytest.approx(1, abs=0.2)
        assert probability("JointLM", wrong, 1, (noun, 2)) < 0.1
    assert probability("JointLMJump", "coche", 2) == pytest.approx(1, abs=0.2)
    assert probability("JointLMJump", "rojo", 1) < 0.1


def test_the_seed_alone_decides_the_weights(tmp_path, monkeypatch):
    def weights(cores, seed, pairs=PAIRS):
        return trained(tmp_path, pairs, cores, seed=seed).learned["word outputs"]

    expected = weights(1, seed=0)
    assert np.array_equal(weights(2, seed=0), expected)
    assert not np.array_equal(weights(1, seed=1), expected)
    # Neither do the parts in which the corpus is read, nor pairs with no alignment.
    monkeypatch.setattr(bitext, "_SENTENCES_PER_PART", 7)
    assert np.array_equal(
        weights(1, 0, [*PAIRS[:9], *[("a", "p", ""), ("", "", "")] * 8, *PAIRS[9:]]), expected
    )


def test_an_unseen_word_has_the_parts_of_its_known_suffixes(tmp_path):
    feature = trained(tmp_path, PAIRS, epochs=1)
    number_of = word_numbering(feature.learned, "target")
    talking, parking, sing, z = (
        feature.learned["target parts"][number_of(word)].tolist()
        for word in ("talking", "parking", "sing", "z")
    )
    assert min(talking) > 2
    assert [parking, sing, z] == [[0, *talking[1:]], [0, talking[1], 2], [0, 1, 2]]


@pytest.mark.parametrize(("points", "message"), [("0-5", "0-5"), ("0_0", "0_0")])
def test_a_bad_alignment_is_refused_with_its_line(tmp_path, monkeypatch, points, message):
    monkeypatch.setattr(bitext, "_SENTENCES_PER_PART", 4)
    with pytest.raises(InputError, match=rf"links\D+10\b.*{message}"):
        trained(tmp_path, [("a", "p", "0-0")] * 9 + [("a", "p", points)])


@pytest.mark.parametrize("setting", [{"seed": -1}, {"epochs": 0}, {"hidden": 100}, {"embedding": 0}])
def test_a_bad_setting_is_refused(setting):
    with pytest.raises(InputError, match=f"the setting {next(iter(setting))} of JointLM"):
        JointLM(**setting)
