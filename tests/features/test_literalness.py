import pytest

from mtfeat.features import Literalness
from tests.features.test_trained import values
from tests.phrases.bitext import make_pairs, write_corpus


def found(tmp_path, sides, text):
    corpus = write_corpus(tmp_path, make_pairs())
    rules = [(side, side, "0-0") for side in sides]
    return dict(zip(sides, values(tmp_path, Literalness(), corpus, rules, text).values(), strict=True))


def test_a_derivation_pays_once_for_splitting_an_idiom_and_not_for_a_literal_phrase(tmp_path):
    kept = ["the red tape", "red tape [X,1] black"]
    split = ["red", "the red", "red [X,1] of"]
    unmarked = ["tape", "tape of", "black", "market"]
    rules = found(tmp_path, [*kept, *split, *unmarked, "black market"], "the red tape of black market")
    assert [side for side, each in rules.items() if "SplitIdiom" in each] == split
    assert rules["red"]["SplitIdiom"] > 0.8
    assert [rules[side] for side in unmarked] == [{}] * len(unmarked)
    assert rules["the red tape"]["Literalness"] < 0 < rules["black market"]["Literalness"]
    # The literal phrase is at 1, so the two scores lie as far apart as the penalty says.
    distance = rules["black market"]["Literalness"] - rules["the red tape"]["Literalness"]
    assert distance == pytest.approx(rules["red"]["SplitIdiom"], abs=0.06)


@pytest.mark.parametrize("text", ["the red market", None])
def test_nothing_is_split_in_a_sentence_without_the_idiom_or_with_no_sentence(tmp_path, text):
    assert found(tmp_path, ["red"], text) == {"red": {}}


def test_an_idiom_can_be_split_inside_a_word(tmp_path):
    rules = found(tmp_path, ["re@@", "re@@ d", "re@@ d ta@@", "re@@ d ta@@ pe", "d"], "re@@ d ta@@ pe")
    assert ["SplitIdiom" in each for each in rules.values()] == [True, True, True, False, False]
