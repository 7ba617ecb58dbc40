from collections import Counter

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.moses.output import parse_nbest, parse_segmentation, parse_trace
from mtfeat.config.moses_ini import read_moses_config
from mtfeat.config.segments import Segment, read_segments
from mtfeat.config.weights import read_weights
from mtfeat.errors import InputError
from mtfeat.nbest.derivation import AppliedRule
from mtfeat.textio import read_lines
from mtfeat.tuning.loop import TuningSettings, tune
from tests.replay.run_directly import run_cdec, run_moses

MODES = ["moses-phrase", "moses-hier"]
INI = """[input-factors]
0
[mapping]
0 T 0
[distortion-limit]
0
[feature]
UnknownWordPenalty
WordPenalty
Distortion
PhraseDictionaryMemory name=TM num-features=2 path=table input-factor=0 output-factor=0
[weight]
UnknownWordPenalty0= 1
WordPenalty0= 0.1
Distortion0= 1
TM= 1 0.5
"""
TABLE = (
    "hier ||| here ||| 0.5 0.5 ||| 0-0 ||| ||| flag 1\nhier ||| there ||| 0.4 0.5\n&#124; ||| bar ||| 1 1\n"
)


def values(kbest, row=0):
    return {
        name: value for name, value in zip(kbest.names, kbest.features[row].tolist(), strict=True) if value
    }


@pytest.fixture
def small(tmp_path):
    def start(more="", table=TABLE, ini=INI, folder=tmp_path, **settings):
        (folder / "table").write_text(table)
        (folder / "moses.ini").write_text(ini + more)
        return open_decoder("moses", folder / "moses.ini", DecoderSettings(**{"jobs": 1, **settings}))

    return start


@pytest.mark.parametrize("mode", MODES)
def test_reading_moses_lists(golden, mode):
    config = read_moses_config(golden / mode / "moses.ini")
    lists = list(parse_nbest(read_lines(golden / mode / "20best.txt"), config))
    assert [kbest.texts[0] for kbest in lists] == [
        line.strip() for line in read_lines(golden / mode / "output.es")
    ]
    assert any("TranslationModel0_comp" in kbest.names for kbest in lists)
    for kbest in lists:  # what is left of the score is the hidden -100 for each copied word
        copied = (kbest.features @ [config.weights()[name] for name in kbest.names] - kbest.scores) / 100
        assert copied == pytest.approx(copied.round(), abs=2e-5)


def test_reading_a_segmentation():
    assert parse_segmentation("0 ||| C A B  ||| F= 1 ||| -1 ||| 2=0 0-1=1-2", ["a", "b", "c"]) == (
        AppliedRule((2, 3), (), "c ||| C"),
        AppliedRule((0, 2), (), "a b ||| A B"),
    )


def test_reading_a_chart_trace():
    spans = ["0..4", "0..3", "0..0", "1..3", "3..3", "1..1"]
    assert parse_trace([f"Trans Opt 0 [{span}]: the rule" for span in spans], [3]) == {
        0: (
            AppliedRule((0, 3), ((0, 3),)),
            AppliedRule((0, 3), ((0, 1), (2, 3))),
            AppliedRule((2, 3)),
            AppliedRule((0, 1)),
        )
    }


def test_weights_by_name_and_as_a_moses_ini(small, tmp_path):
    (tmp_path / "sparse").write_text("TM_flag 0.25\n")
    (tmp_path / "some").write_text("TM_1 2\n")
    (tmp_path / "wrong").write_text("LanguageModel 2\n")
    with small("[weight-file]\nsparse\n", program="false") as decoder:
        weights = decoder.read_weights(tmp_path / "some")
        assert weights == {**decoder.read_weights(None), "TM_0": 1, "TM_1": 2, "TM_flag": 0.25}
        decoder.config.write_weights(tmp_path / "tuned.ini", weights)
        assert "TM= 1.0 2.0" in read_lines(tmp_path / "tuned.ini")
        assert decoder.read_weights(tmp_path / "tuned.ini") == weights
        with pytest.raises(InputError, match="wrong: unknown weight 'LanguageModel'"):
            decoder.read_weights(tmp_path / "wrong")


@pytest.mark.parametrize("tuner", ["mert", "moses-mert"])
def test_mert_with_sparse_features_is_refused(small, tmp_path, tuner):
    with (
        small("TM_flag= 1\n", program="false") as decoder,
        pytest.raises(InputError, match=r"TM_flag.*mira or pro"),
    ):
        tune(
            decoder,
            [Segment(0, "hier")],
            [["here"]],
            decoder.read_weights(None),
            tmp_path / "run",
            TuningSettings(tuner),
        )


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"table": TABLE + "a|||b ||| c ||| 1 1\n"}, "table, line 4.*&#124;"),
        ({"table": "a ||| b ||| 1 1 1\n"}, "num-features=2, but its rules have 3"),
        ({"more": "[weight-overwrite]\nTM= 1 1\n"}, "weight-overwrite"),
        ({"ini": INI.replace("path=table", "path=gone")}, "gone: no such file"),
        ({"ini": INI.replace("0\n[mapping]", "0\n1\n[mapping]")}, "line 1 of the input has 'hier'"),
        ({"ini": "formalism=scfg\ngrammar=table\nbeam_prune=3\n"}, "beam_prune has no counterpart"),
    ],
)
def test_faults_are_caught_before_decoding(small, how, message):
    with pytest.raises(InputError, match=message), small(program="false", **how) as decoder:
        list(decoder.decode([Segment(0, "hier")], {}))


def test_input_traps_in_phrase_mode(small, program, tmp_path):
    program("moses")
    (folder := tmp_path / "más datos").mkdir()
    texts = [
        "siehe [sic] hier",
        "",
        "preis | menge",
        "a|||b [ ] [] [X]",
        "<seg id=1> <s> a\rb < </seg>",
        "<dlt x> hier",
    ]
    with small(
        table="\ufeff" + TABLE.replace("\n", "\r\n\n"), folder=folder, workdir=folder / "work"
    ) as decoder:
        lists = list(decoder.decode([Segment(4, text) for text in texts], decoder.read_weights(None)))
    assert [k.texts[0] for k in lists] == [t.replace("hier", "here").replace(" | ", " bar ") for t in texts]
    assert values(lists[0])["UnknownWordPenalty0"] == -200


def test_input_traps_in_chart_mode(tmp_path, program):
    program("moses")
    (tmp_path / "rules").write_text("[X] ||| hier ||| here ||| F=1\n")
    (tmp_path / "cdec.ini").write_text("formalism=scfg\ngrammar=rules\nadd_pass_through_rules=true\n")
    texts = ["siehe [sic] hier", "", "a | b <b> c < d </s>", "[X][X] hier"]
    with open_decoder("moses", tmp_path / "cdec.ini") as decoder:
        lists = decoder.decode([Segment(0, text) for text in texts], {"F": 1})
        assert [kbest.texts[0] for kbest in lists] == [text.replace("hier", "here") for text in texts]


def test_limits_reach_moses(small, program):
    program("moses")
    for settings, count in (({}, 2), ({"rule_limit": 1}, 1), ({"pop_limit": 1}, 1)):
        with small(**settings) as decoder:
            (kbest,) = decoder.decode([Segment(0, "hier")], decoder.read_weights(None), k=5)
        assert kbest.texts == ["here", "there"][:count]


def test_tuning_writes_a_moses_ini_that_gives_the_tuned_output(small, program, tmp_path):
    program("moses")
    segments, references = [Segment(0, "a b hier c d hier")], [["a b there c d there"]]
    with small() as decoder:
        result = tune(
            decoder,
            segments,
            references,
            decoder.read_weights(None),
            tmp_path / "run",
            TuningSettings(iterations=2),
        )
    assert result.bleu == pytest.approx(100) and result.weights["TM_flag"] < 0
    assert result.weights["UnknownWordPenalty0"] == 1
    with open_decoder("moses", tmp_path / "run/moses.ini") as decoder:
        assert next(decoder.decode(segments, decoder.read_weights(None))).texts == references[0]


@pytest.mark.parametrize("limit", [0, 2])
@pytest.mark.parametrize("mode", MODES)
def test_the_lists_are_moses_own(small_systems, program, monkeypatch, tmp_path, mode, limit):
    """A large table is filtered, unless its sparse weights would then change its pruning."""
    config = read_moses_config(small_systems / mode / "moses.ini")
    config = config.with_feature(config.table.with_arguments({"table-limit": limit}))
    options = ["-feature-overwrite", f"{config.table.name} table-limit={limit}"]
    options += ["-n-best-list", tmp_path / "nbest", 20, "distinct"]
    run_moses(program("moses"), small_systems / mode, [8, 9], *options)
    expected = list(parse_nbest(read_lines(tmp_path / "nbest"), config))
    monkeypatch.setattr("mtfeat.rules.table_file.LARGE_BYTES", 0)
    k = 20 if limit else 1  # filtering changes the estimates that guide Moses's search
    with open_decoder("moses", config, DecoderSettings(workdir=tmp_path / "work")) as decoder:
        weights = decoder.read_weights(None)
        lists = list(
            decoder.decode(read_segments(small_systems / "input.en")[8:10], weights, k=k, unique=True)
        )
    assert any(tmp_path.glob("work/calls/*/table.0")) == (limit == 0)
    for ours, theirs in zip(lists, expected, strict=True):
        assert (ours.id, ours.texts) == (8 + theirs.id, theirs.texts[:k])
        assert values(theirs).items() <= values(ours).items()
        assert ours.features @ [weights[name] for name in ours.names] == pytest.approx(ours.scores, abs=2e-3)


def test_a_cdec_system_gives_cdecs_translations_and_values(small_systems, program):
    program("moses")
    folder = small_systems / "cdec"
    with open_decoder("moses", folder / "cdec.ini") as decoder:
        lists = list(
            decoder.decode(read_segments(folder / "input.sgm")[:2], read_weights(folder / "weights"))
        )
    for kbest, line in zip(lists, run_cdec(program("cdec"), small_systems, [0, 1], "-k", 1), strict=True):
        _, text, features, score = line.split(" ||| ")
        expected = Counter({name: float(value) for name, value in (f.split("=") for f in features.split())})
        assert (kbest.texts[0], kbest.scores[0]) == (text, pytest.approx(float(score), abs=1e-3))
        found = Counter(values(kbest))
        assert all(found[name] == pytest.approx(expected[name], abs=1e-3) for name in {*found, *expected})


def test_a_sentences_grammar_comes_on_top_of_the_cdec_configs(tmp_path, program):
    program("moses")
    (tmp_path / "static").write_text("[X] ||| a ||| A ||| F=1\n[X] ||| b ||| B ||| F=1\n")
    (tmp_path / "own").write_text("[X] ||| b ||| OWN ||| G=3\n")
    (tmp_path / "cdec.ini").write_text("formalism=scfg\ngrammar=static\nadd_pass_through_rules=true\n")
    segments = [Segment(0, "a b", (tmp_path / "own",)), Segment(1, "a b")]
    for kind in ("builtin", "moses"):
        with open_decoder(kind, tmp_path / "cdec.ini") as decoder:
            lists = list(decoder.decode(segments, {"F": 1, "G": 1}))
        assert [(k.texts[0], k.scores[0]) for k in lists] == [
            ("A OWN", pytest.approx(4)),
            ("A B", pytest.approx(2)),
        ]


@pytest.mark.parametrize(("name", "mode"), [("phrase.ini", "moses-phrase"), ("chart.ini", "moses-hier")])
def test_the_configs_that_come_with_mtfeat(root, small_systems, program, tmp_path, monkeypatch, name, mode):
    (expected,) = run_moses(program("moses"), small_systems / mode, [0])
    monkeypatch.chdir(tmp_path)
    for table in (small_systems / mode).glob("*.gz"):
        (tmp_path / table.name).symlink_to(table)
    (tmp_path / "lm.arpa.gz").symlink_to(small_systems / "lm.arpa.gz")
    with open_decoder("moses", root / "decoders/moses" / name) as decoder:
        (kbest,) = decoder.decode(read_segments(small_systems / "input.en")[:1], decoder.read_weights(None))
    assert kbest.texts == [expected.strip()]


def test_a_marked_word_with_a_no_break_space_and_a_rule_is_not_passed_through(small, program, write):
    program("moses")
    word = "10\N{NO-BREAK SPACE}000"
    table = write("own", [f"{word}␟0 ||| many ||| 0.5 0.5"])
    with small() as decoder:
        weights = decoder.read_weights(None) | {"UnknownWordPenalty0": 0}
        (kbest,) = decoder.decode([Segment(0, f"{word}␟0 x␟1", (table,))], weights, k=5)
    assert kbest.texts == ["many x"]
