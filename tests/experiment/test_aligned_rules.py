import random
from itertools import pairwise

import pytest

from mtfeat.experiment.derivations import Derivation
from mtfeat.experiment.reporting.advice import tuning_advice
from mtfeat.experiment.reporting.aligned_rules import align, joined_targets
from mtfeat.experiment.reporting.decisions import judged_change
from mtfeat.experiment.reporting.part_scores import Pair
from mtfeat.experiment.reporting.rule_texts import RuleTexts
from mtfeat.nbest.derivation import AppliedRule
from mtfeat.report.details import Contribution, Decision
from mtfeat.text.subwords import Subwords


def rule(start, end, target, *gaps):
    return AppliedRule((start, end), gaps, f"[X] ||| source ||| {target}", 0)


def shown(before, after, source, texts=None):
    return [(texts or RuleTexts()).part(part, source.split(), {}, {}) for part in align(before, after)]


def random_tree(chance, start, end):
    """Rules, parents first, and their translation, which has a word for each source word."""
    first, last = sorted(chance.sample(range(start, end + 1), 2))
    words = [f"{at}{chance.choice('aab')}" for at in range(start, end)]
    if last - first == end - start:
        return [rule(start, end, " ".join(words))], words
    rules, inner = random_tree(chance, first, last)
    del words[first - start : last - start]
    at = chance.randint(0, len(words))
    parent = rule(start, end, " ".join([*words[:at], "[X,1]", *words[at:]]), (first, last))
    return [parent, *rules], [*words[:at], *inner, *words[at:]]


def random_derivation(chance, length, is_hierarchical):
    cuts = sorted({0, length, *chance.sample(range(length), 2)})
    trees = [random_tree(chance, start, end) for start, end in pairwise(cuts)]
    if not is_hierarchical:
        chance.shuffle(trees)
    glue = [AppliedRule((0, length), ((0, length),))] * is_hierarchical
    return glue + [each for rules, _ in trees for each in rules], [w for _, words in trees for w in words]


@pytest.mark.parametrize("is_hierarchical", [True, False])
def test_any_choice_of_the_parts_is_a_derivation(is_hierarchical):
    chance = random.Random(0)
    for _ in range(200):
        (before, old), (after, new) = (random_derivation(chance, 7, is_hierarchical) for _ in "ab")
        parts = align(before, after)

        def translation(choose, parts=parts):
            return [word for word, _ in joined_targets([r for part in parts for r in choose(part)], [])]

        assert (translation(lambda part: part.before), translation(lambda part: part.after)) == (old, new)
        mixed = translation(lambda part: chance.choice([part.before, part.after]))
        assert sorted(int(word[0]) for word in mixed) == list(range(7))


def test_a_shared_rule_is_apart_from_what_differs_under_it():
    def derivation(*inner):
        top = AppliedRule((0, 4), ((0, 1), (2, 4)), "[X] ||| [X,1] &apos;s [X,2] ||| [2] de [X,1] ||| F=1", 3)
        return [AppliedRule((0, 4), ((0, 4),), "[S] ||| [X,1] ||| [1]"), top, *inner, rule(0, 1, "ana")]

    before = derivation(rule(2, 4, "[X,1] roja", (3, 4)), rule(3, 4, "cinta"))
    parts = shown(before, derivation(rule(2, 4, "burocracia")), "ana &apos;s red tape")
    assert [part[:4] for part in parts] == [
        (0, "[1] 's [2]", "[2] de [1]", "[2] de [1]"),
        (1, "ana", "ana", "ana"),
        (1, "red tape", "cinta roja", "burocracia"),
    ]
    assert [each[:2] for each in parts[2].before] == [("red [1]", "[1] roja"), ("tape", "cinta")]


def test_phrases_that_only_change_places_are_one_part():
    a, b, c = (
        AppliedRule((at, at + 1), (), f"x ||| {word}", at) for at, word in enumerate(["A", "B", "[1]"])
    )
    assert [part[1:4] for part in shown([a, c, b], [c, a, b], "a b c")] == [
        ("a … c", "A [1]", "[1] A"),
        ("b", "B", "B"),
    ]


def test_pieces_are_joined():
    texts = RuleTexts(Subwords.UNSEGMENTED, Subwords.SENTENCEPIECE)
    before = [rule(0, 1, "▁"), rule(1, 2, "▁ky o"), rule(2, 3, "to")]
    [part] = shown(before, [rule(0, 3, "▁in ▁ky o to")], "▁ 京都 に", texts)
    assert part[1:4] == ("京都に", "kyoto", "in kyoto")
    assert [each[:2] for each in part.before] == [("␣", "␣"), ("京都", "kyo"), ("に", "‑to")]


def judged(new, language_model, same_words=0.0):
    """One part keeps its words, one is short, and one is long."""
    before = [rule(0, 1, "a"), rule(1, 2, "b"), rule(2, 3, "c"), rule(3, 6, "d e f"), rule(6, 9, "g h i")]
    after = [rule(0, 2, "a b"), rule(2, 3, "C"), rule(3, 5, "d e"), rule(5, 9, "f g H i")]
    source = "0 1 2 3 4 5 6 7 8"
    empty = Derivation([], {})
    pair = Pair(0, source.split(), empty, empty, align(before, after))
    pair.rule_values = {each: {} for each in before + after}
    pair.contributions = [
        Contribution("New", 0, new + same_words, 1, is_new=True),
        Contribution("LM", 0, language_model, 1),
        Contribution("Count", 0, -2, 1),
    ]
    gains = [{"New": same_words}, {"New": new, "Count": -2}, {"LM": language_model}]
    parts = [part._replace(gains=own) for part, own in zip(shown(before, after, source), gains, strict=True)]
    return judged_change(pair, parts)


def test_what_decided():
    assert judged(new=1, language_model=1.5).decision == Decision("New", 1, True, 1)
    assert judged(new=1, language_model=3).decision == Decision("LM", 3, False, 2, (1, 1))
    assert judged(new=1, language_model=3, same_words=9).decision.feature == "LM"
    error = judged(new=1, language_model=0.5)
    assert error.is_search_error and error.decision is None


def test_advice_on_tuning():
    iterations, runs = tuning_advice({"Flat": [[10, 17.8, 17.81]], "Rising": [[10, 17, 17.8]]})
    assert iterations.startswith("Rising: dev BLEU was still rising") and "runs" in runs
    assert tuning_advice({"A": [[10, 18, 17], [10, 18, 18]], "B": [[10], [10]]}) == ()
