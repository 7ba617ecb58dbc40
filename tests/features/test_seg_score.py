import itertools
import math
import random

import numpy as np
import pytest

from mtfeat.errors import InputError
from mtfeat.features import NoSeg, Placebo, SegOn, SegScore, create_feature
from mtfeat.system.annotate import annotate

SENTENCE = "the old man kicked the bucket and then the old herring swam away"


def defaults(model):
    return [SegScore(model), SegOn(model), NoSeg(model)]


def score(model, sentence, *spans, **settings):
    return pytest.approx(model.scorer(**settings).score_spans(sentence.split(), spans).mean(), abs=2e-5)


def test_phrases_are_scored_where_the_rule_matches(model, grammars, added, tmp_path):
    sides = [
        "kicked the bucket",
        "the old",
        "the old [X,1] bucket",
        "[X,1] the old",
        "old man [X,1] swam away",
    ]
    annotate(
        grammars({SENTENCE: [*sides, "man", "the [X,1] man"]}), tmp_path / "out", defaults(model), jobs=1
    )
    assert added(tmp_path / "out/grammar.0.gz") == {
        "kicked the bucket": {"SegScore": score(model, SENTENCE, (3, 6)), "SegOn": 1},
        "the old": {"SegScore": score(model, SENTENCE, (0, 2), (8, 10)), "SegOn": 1},
        "the old [X,1] bucket": {"SegScore": score(model, SENTENCE, (0, 2)), "SegOn": 1},
        "[X,1] the old": {"SegScore": score(model, SENTENCE, (8, 10)), "SegOn": 1},
        "old man [X,1] swam away": {"SegScore": score(model, SENTENCE, (1, 3), (11, 13)), "SegOn": 1},
        "man": {"NoSeg": 1},
        "the [X,1] man": {"NoSeg": 1},
    }


def brute_force(model, words, runs, before, after):
    """The mean over the runs of the mean over their places, from every placement of the rule."""
    starts = [[at for at in range(len(words)) if words[at : at + len(run)] == run] for run in runs]
    placements = [
        chosen
        for chosen in itertools.product(*starts)
        if chosen[0] >= before
        and chosen[-1] + len(runs[-1]) + after <= len(words)
        and all(a + len(run) < b for a, run, b in zip(chosen, runs, chosen[1:], strict=False))
    ]
    places = [[(at, at + len(run)) for at in {p[i] for p in placements}] for i, run in enumerate(runs)]
    means = [model.scorer().score_spans(words, s).mean() for s in places if s and s[0][1] - s[0][0] > 1]
    return np.mean(means) if means else None


def test_random_rules_get_what_brute_force_gives(model, grammars, added, tmp_path):
    rng, vocabulary = random.Random(3), ["old", "man", "red"]
    words, expected = rng.choices(vocabulary, k=18), {}
    for _ in range(300):
        runs = [rng.choices(vocabulary, k=rng.randint(1, 3)) for _ in range(rng.randint(1, 3))]
        before, after = rng.randint(0, 1), rng.randint(0, 1)
        parts = " # ".join([*[""] * before, *map(" ".join, runs), *[""] * after]).split()
        gaps = itertools.count(1)
        side = " ".join(f"[X,{next(gaps)}]" if part == "#" else part for part in parts)
        if (value := brute_force(model, words, runs, before, after)) is not None:
            expected[side] = value
    annotate(grammars({" ".join(words): expected}), tmp_path / "out", [SegScore(model)], jobs=1)
    found = {side: values["SegScore"] for side, values in added(tmp_path / "out/grammar.0.gz").items()}
    assert len(expected) > 40
    assert found == pytest.approx(expected, abs=2e-5)


@pytest.mark.parametrize("scorer", ["token", "type", "best"])
def test_the_control_marks_just_the_scored_rules(model, grammars, added, tmp_path, scorer):
    sentence = "old man zzz herring void oil up down swam"
    sides = ["old man", "man zzz", "void oil", "up down", "old man [X,1] void oil", "swam", "red herring"]
    features = [SegScore(model, scorer), SegOn(model), NoSeg(model), create_feature(SegOn, rename="Free")]
    summary = annotate(grammars({sentence: sides}), tmp_path / "out", features, jobs=1)
    found = added(tmp_path / "out/grammar.0.gz")
    for side, values in found.items():
        assert ("SegScore" in values) == ("SegOn" in values) != ("NoSeg" in values)
        assert all(map(math.isfinite, values.values()))
        assert ("Free" in values) == (side != "swam")
    assert [side for side in found if "NoSeg" in found[side]] == [
        "man zzz",
        "void oil",
        "swam",
        "red herring",
    ]
    assert summary.features[2].counts == {"NoSeg": 4}
    assert set(summary.features[0].findings.unknown) == {"zzz", "void"}
    assert summary.unmatched_rules == 1


def test_words_are_unescaped_and_folded_for_look_up_only(model, grammars, added, tmp_path):
    annotate(
        grammars({"It &apos;s Old &amp; red": ["It &apos;s"]}), tmp_path / "out", [SegScore(model)], jobs=1
    )
    expected = score(model, "it 's old & red", (0, 2))
    assert added(tmp_path / "out/grammar.0.gz") == {"It &apos;s": {"SegScore": expected}}


@pytest.mark.parametrize(
    ("pieces", "whole", "broken_edges", "one_word"),
    [
        (
            "▁old ▁man ▁kick ed ▁ the ▁buck et ▁away",
            "▁kick ed ▁ the ▁buck et",
            "ed ▁ the ▁buck et ▁away",
            "▁ the ▁buck",
        ),
        (
            "old man kick@@ ed the buck@@ et away",
            "kick@@ ed the buck@@ et",
            "ed the buck@@ et away",
            "the buck@@",
        ),
    ],
)
def test_pieces_are_scored_as_whole_words(
    model, grammars, added, tmp_path, pieces, whole, broken_edges, one_word
):
    sentence = "old man kicked the bucket away"
    annotate(
        grammars({pieces: [whole, broken_edges, one_word]}),
        tmp_path / "out",
        [*defaults(model), create_feature(SegOn, rename="Free")],
        jobs=1,
    )
    assert added(tmp_path / "out/grammar.0.gz") == {
        whole: {"SegScore": score(model, sentence, (2, 5)), "SegOn": 1, "Free": 1},
        broken_edges: {"SegScore": score(model, sentence, (3, 6)), "SegOn": 1, "Free": 1},
        one_word: {"NoSeg": 1},
    }
    phrase = next(p for p in SegScore(model).scored_phrases(pieces) if p.text == "kicked the bucket")
    assert pieces.split()[slice(*phrase.span)] == whole.split()


def test_a_table_without_text_gets_the_type_score_and_says_so(model, added, tmp_path, caplog):
    (tmp_path / "g").write_text("[X] ||| ing ▁red ▁herr ing [X,1] ||| [X,1] ||| F=1\n")
    annotate(tmp_path / "g", tmp_path / "out", [SegScore(model)], jobs=1)
    expected = score(model, "red herring", (0, 2), kind="type")
    assert list(added(tmp_path / "out").values()) == [{"SegScore": expected}]
    assert "type score" in caplog.text


def test_several_scores_in_one_pass(model, grammars, added, tmp_path):
    settings = {"Wide": {"window": 8}, "Raw": {"scale": "raw"}, "Ppl": {"scale": "perplexity"}}
    features = [
        create_feature("SegScore", rename=name, model=model.path, **s) for name, s in settings.items()
    ]
    summary = annotate(grammars({SENTENCE: ["the bucket"]}), tmp_path / "out", features, jobs=1)
    expected = {name: score(model, SENTENCE, (4, 6), **s) for name, s in settings.items()}
    assert added(tmp_path / "out/grammar.0.gz")["the bucket"] == expected
    assert summary.columns == [["Wide"], ["Raw"], ["Ppl"]]


def test_the_placebo_shuffles_the_scores_by_seed(model, grammars, added, tmp_path):
    sides = [" ".join(pair) for pair in itertools.pairwise("old man kicked the bucket and then zzz".split())]  # noqa: SIM905
    features = [
        SegScore(model),
        *(
            create_feature(Placebo, rename=n, model=model, seed=seed)
            for n, seed in {"A": 1, "B": 1, "C": 2}.items()
        ),
    ]
    annotate(grammars({"old man kicked the bucket and then zzz": sides}), tmp_path / "out", features, jobs=1)
    *scored, unscored = added(tmp_path / "out/grammar.0.gz").values()
    real, a, b, c = ([values[name] for values in scored] for name in ("SegScore", "A", "B", "C"))
    assert sorted(real) == sorted(a) == sorted(c)
    assert real != a == b != c
    assert unscored == {}


def test_scored_phrases_are_those_of_the_grammar(model, grammars, tmp_path):
    grammars({SENTENCE: ["the old", "man", "[X,1] the bucket"]})
    found = SegScore(model).scored_phrases(SENTENCE, tmp_path / "in/grammar.0.gz")
    expected = {(0, 2): "the old", (4, 6): "the bucket", (8, 10): "the old"}
    assert found == [(span, text, score(model, SENTENCE, span)) for span, text in expected.items()]


def test_perplexity_does_not_overflow_a_dense_column(model, tmp_path):
    class Huge(SegScore):
        def phrase_scores(self, batch):
            return 1e4 * super().phrase_scores(batch)

    (tmp_path / "table").write_text("red herring ||| x ||| 0.5\n")
    with pytest.raises(InputError, match=r"(?s)line 1: .*sparse.*red herring"):
        annotate(tmp_path / "table", tmp_path / "out", [Huge(model, scale="perplexity")], jobs=1)
    assert not (tmp_path / "out").exists()


def test_the_command_sums_up(cli, model, grammars, added, tmp_path):
    input = grammars({SENTENCE: ["the bucket", "man"], "red zzz": ["red zzz"]})
    result = cli("annotate", input, "-o", tmp_path / "out", "--model", model.path, "--window", 2, "-j", 2)
    for part in (
        "3 rules",
        "SegScore: on 1 rules (33.3%)",
        "without vectors: 1, most often: zzz",
        "the bucket",
    ):
        assert part in result.stdout
    expected = {"SegScore": score(model, SENTENCE, (4, 6), window=2), "SegOn": 1}
    assert added(tmp_path / "out/grammar.0.gz")["the bucket"] == expected
