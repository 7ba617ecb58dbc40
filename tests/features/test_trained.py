"""Features that see the training corpus: the interface, and the ones that come with mtfeat."""

import math
import random
import subprocess
import sys

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from mtfeat.api import InputError, annotate
from mtfeat.corpus import bitext
from mtfeat.corpus.phrase_table import PhraseTableSettings, extract_phrase_tables
from mtfeat.features import (
    Backward,
    Context,
    CountBins,
    Feature,
    RuleShape,
    TrainingCorpus,
    batch_schedule,
    network_outputs,
)
from mtfeat.features.network import Network
from mtfeat.features.word_table import WordTable
from mtfeat.textio import read_lines, write_lines


def corpus_of(folder, pairs):
    for name, lines in zip(("f", "e", "links"), zip(*pairs, strict=True), strict=True):
        write_lines(folder / name, lines)
    return TrainingCorpus(folder / "f", folder / "e", folder / "links")


def values(folder, feature, corpus, rules, text=None, **options):
    """{"source ||| target": values}. Each rule is source, target and links."""
    write_lines(folder / "rules", (f"[X] ||| {s} ||| {t} ||| F=1 ||| {links}" for s, t, links in rules))
    write_lines(folder / "text", [text or ""])
    out = folder / ("out" if text else "table")
    annotate(
        folder / "rules", out, [feature], source=text and folder / "text", corpus=corpus, jobs=1, **options
    )
    rows = (line.split(" ||| ") for line in read_lines(out / "grammar.0.gz" if text else out))
    return {
        f"{row[1]} ||| {row[2]}": {n: float(v) for n, v in (each.split("=") for each in row[3].split()[1:])}
        for row in rows
    }


def test_backward_and_count_bins(tmp_path):
    corpus = corpus_of(
        tmp_path, [("a", "x", "0-0")] * 5 + [("b", "x", "0-0")] * 2 + [("a b", "y x", "0-0 1-1")]
    )
    rules = [("a", "x", "0-0"), ("b", "x", "0-0"), ("a [X,1]", "y [X,1]", "0-0"), ("new", "nuevo", "0-0")]
    found = [each.get("Backward", 0) for each in values(tmp_path, Backward(), corpus, rules).values()]
    assert found == pytest.approx([math.log10(8 / 5), math.log10(8 / 3), 0, 0], abs=1e-5)
    found = values(tmp_path, CountBins(), corpus, rules).values()
    assert list(found) == [{"Count4to6": 1}, {"Count3": 1}, {"Count1": 1}, {"Count1": 1}]


class Count(Feature):
    names, needs_corpus = ("Count",), True

    def rule_arrays(self, batch):
        return {"Count": self.corpus.pair_counts(batch)}


def test_a_phrase_tables_pairs_get_the_counts_that_it_states(tmp_path):
    draw, pairs = random.Random(0), []
    for _ in range(30):
        links = " ".join(f"{at}-{at}" for at in range(5) if draw.random() < 0.7)
        pairs.append((" ".join(draw.choices("ab", k=5)), " ".join(draw.choices("xy", k=6)), links))
    corpus = corpus_of(tmp_path, pairs)
    extract_phrase_tables(corpus.paths, [(tmp_path / "f", tmp_path / "made")], PhraseTableSettings(), jobs=1)
    annotate(tmp_path / "made/phrase-table.gz", tmp_path / "out", [Count()], corpus=corpus, jobs=1)
    rows = [line.split("|||") for line in read_lines(tmp_path / "out")]
    found = [round(math.log(float(row[2].split()[-1]))) for row in rows]
    assert found == [int(row[4].split()[2]) for row in rows] and max(found) > 5


def test_rule_shape(tmp_path):
    expected = {
        ("a b", "x y z", "0-1"): {"NoGap": 1, "LooseSource": 1, "LooseTarget": 2},
        ("a", "x", ""): {"NoGap": 1},
        ("[X,1] a", "x [X,1]", "1-0"): {"OneGap": 1, "GapCrosses": 1},
        ("[X,1] a [X,2]", "[X,2] x [X,1]", "1-1"): {"TwoGaps": 1, "GapsSwap": 1},
        ("[X,1] a [X,2]", "[X,1] x [X,2]", "1-1"): {"TwoGaps": 1},
    }
    assert list(values(tmp_path, RuleShape(), None, expected).values()) == list(expected.values())


@pytest.fixture(scope="module")
def riverside(tmp_path_factory):
    """The word two before "bank" tells its sense. Only "red" is translated after the word that follows it."""
    draw, pairs = random.Random(0), []
    for _ in range(1500):
        (cue, sense), filler = draw.choice([("river", "orilla"), ("money", "banco")]), draw.choice("pqrs")
        adjective, lead = draw.choice(["red", "big"]), draw.choices("pqrs", k=draw.randint(0, 3))
        source, target = (
            [*lead, cue, filler, "bank", adjective, "car"],
            [*lead, cue, filler, sense, adjective, "car"],
        )
        links = list(range(len(source)))
        if adjective == "red":
            target[-2:], links[-2:] = target[:-3:-1], links[:-3:-1]
        pairs.append((" ".join(source), " ".join(target), " ".join(f"{i}-{j}" for i, j in enumerate(links))))
    return corpus_of(tmp_path_factory.mktemp("riverside"), pairs)


def test_context_learns_the_true_odds_of_each_place(tmp_path, riverside):
    rules = [("bank", "orilla", "0-0"), ("bank", "banco", "0-0"), ("new", "nuevo", "0-0")]
    rules += [("[X,1] car", "car [X,1]", "1-0"), ("[X,1] car", "[X,1] car", "1-1")]
    found = values(tmp_path, Context(), riverside, rules, "river p bank red car money q bank big car new")
    for right, wrong in ("bank ||| orilla", "bank ||| banco"), ("bank␟7 ||| banco", "bank␟7 ||| orilla"):
        assert found[right]["Context"] == pytest.approx(math.log10(2), abs=0.06)  # from a half to certain
        assert found[wrong]["Context"] < -0.7
    assert not any(found["new ||| nuevo"].values())
    assert (
        found["[X,1] car ||| car [X,1]"]["ContextOrder"]
        > 0.5 + found["[X,1] car␟9 ||| car [X,1]"]["ContextOrder"]
    )
    assert [found[f"[X,1] car ||| {each}"].get("ContextSwaps", 0) for each in ("car [X,1]", "[X,1] car")] == [
        1,
        0,
    ]


def test_context_learns_where_a_word_is_inserted_and_hears_distant_words(tmp_path):
    draw, pairs = random.Random(0), []
    for _ in range(1500):
        (cue, sense), who = draw.choice([("river", "orilla"), ("money", "banco")]), draw.choice(["ana", "it"])
        source = [cue, *draw.choices("pqrs", k=6), "bank", "saw", "p", who]
        target = [*source[:7], sense, "vio", *["a"] * (who == "ana"), "p", who]
        links = (f"{i}-{i + (i > 8 and who == 'ana')}" for i in range(len(source)))
        pairs.append((" ".join(source), " ".join(target), " ".join(links)))
    corpus = corpus_of(tmp_path, pairs)
    rules = [("bank", "orilla", "0-0"), ("saw [X,1]", "vio a [X,1]", "0-0"), ("saw p", "vio a p", "0-0 1-2")]
    suited, unsuited = (
        [*values(tmp_path, Context(), corpus, rules, f"{cue} p q r s p q bank saw p {who}").values()]
        for cue, who in (("river", "ana"), ("money", "it"))
    )
    assert suited[0]["Context"] > 0.15 > -0.3 > unsuited[0]["Context"]
    for rule in 1, 2:
        assert suited[rule]["ContextInsert"] > 1 + unsuited[rule]["ContextInsert"]


def test_a_score_does_not_depend_on_the_other_items():
    vectors, states = (np.random.default_rng(n).normal(size=(n, 96)).astype(np.float32) for n in (301, 9))
    network = Network({"words vectors": vectors})
    alone = np.hstack([network.scores("words", states, np.array([item])) for item in range(301)])
    assert np.array_equal(alone, network.scores("words", states, np.arange(301)))


def test_the_seed_alone_decides_contexts_weights(riverside, monkeypatch):
    def weights(cores, seed):
        monkeypatch.setattr(riverside, "jobs", cores)
        with threadpool_limits(cores):
            return Context(seed).train(riverside)

    expected = weights(1, seed=0)
    assert not np.array_equal(weights(1, seed=1)["layers"], expected["layers"])
    monkeypatch.setattr(bitext, "_SENTENCES_PER_PART", 333)
    monkeypatch.setattr(network_outputs, "_BLOCK_LABELS", 5)
    monkeypatch.setattr(batch_schedule, "_GROUP_BATCHES", 7)
    assert all(np.array_equal(value, expected[name]) for name, value in weights(3, seed=0).items())
    assert list(WordTable(expected, "source")) == riverside.source.tokens
    assert list(WordTable(expected, "target")) == riverside.target.tokens


def test_what_is_missing_is_named(tmp_path, riverside):
    with pytest.raises(InputError, match="Backward needs the training corpus"):
        values(tmp_path, Backward(), None, [("a", "x", "0-0")])
    with pytest.raises(InputError, match="word alignment"):
        values(tmp_path, Context(), riverside, [("bank", "banco", "")], "bank")


FEATURE = """
import numpy as np
from mtfeat.features import Feature

class Size(Feature):
    names, needs_corpus = ("Size",), True
    files = []

    def __init__(self, scale=1, word="a"):
        self.scale, self.word = scale, word

    def train(self, corpus):
        open("trained", "a").write("x")
        return {"pairs": np.array([len(corpus)]), "seen": {self.word: corpus.count(self.word)}}

    def source_values(self, source, sentence):
        return {"Size": self.scale * (self.learned["pairs"][0] + self.learned["seen"][self.word])}
"""


def test_the_command_trains_once_for_each_corpus_and_setting(cli, tmp_path):
    (tmp_path / "size.py").write_text(FEATURE)
    (tmp_path / "rules").write_text("[X] ||| a ||| x ||| F=1\n")

    def run(pairs, *options, status=0):
        corpus_of(tmp_path, [("a 7 7", "x", "0-0")] * pairs)
        command = [
            "annotate",
            "rules",
            "-o",
            "out",
            "--feature",
            "size.py",
            "--train",
            "f",
            "e",
            "links",
            "-j",
            1,
        ]
        result = cli(*command, *options, cwd=tmp_path, status=status)
        return (
            result.stderr
            if status
            else (read_lines(tmp_path / "out")[0].split()[-1], (tmp_path / "trained").read_text())
        )

    assert run(1) == run(1) == ("Size=2", "x")
    assert run(2) == ("Size=4", "xx")
    assert run(2, "--set", "scale=.5", "--set", "Size.word=7") == ("Size=3", "xxx")
    assert "scale" in run(2, "--set", "scael=2", status=2)
    assert "NAME=VALUE" in run(2, "--set", "scale", status=2)


@pytest.mark.parametrize("learned", [None, {"a": {1: 2}}, {"a": {"b"}}, {"a": np.array([None])}])
def test_what_would_not_come_back_as_it_was_is_refused(tmp_path, riverside, learned):
    class Odd(Feature):
        names, needs_corpus = ("Odd",), True

        def train(self, corpus):
            return learned

        def source_values(self, source, sentence):
            return {}

    with pytest.raises(InputError, match=r"the feature Odd: (what )?train returned"):
        values(tmp_path, Odd(), riverside, [("a", "x", "0-0")])


@pytest.mark.parametrize(("declaration", "trainings"), [('files = ["extra"]', 2), ("", 3)])
def test_training_follows_a_features_data_file(cli, tmp_path, declaration, trainings):
    reading = 'np.array([int(open("extra").read())])'
    source = FEATURE.replace("files = []", declaration).replace("np.array([len(corpus)])", reading)
    (tmp_path / "size.py").write_text(source)
    (tmp_path / "rules").write_text("[X] ||| a ||| x ||| F=1\n")
    corpus_of(tmp_path, [("a", "x", "0-0")])
    for extra in (10, 20, 20):
        (tmp_path / "extra").write_text(str(extra))
        options = ["--feature", "size.py", "--train", "f", "e", "links", "-j", 1]
        assert f"Size={extra + 1}" in cli("annotate", "rules", "-o", "-", *options, cwd=tmp_path).stdout
    assert len((tmp_path / "trained").read_text()) == trainings


def test_scoring_with_the_trained_features_imports_no_heavy_library():
    program = "import sys; from mtfeat.features import ClassLM, Context, JointLM; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert {"numpy", "scipy", "pydantic"} & set(modules.split()) == {"numpy"}
