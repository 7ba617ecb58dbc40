import bz2

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.cdec.output import parse_derivations
from mtfeat.config.segments import Segment, read_segments
from mtfeat.config.weights import read_weights
from mtfeat.errors import InputError
from mtfeat.nbest.derivation import AppliedRule
from mtfeat.nbest.lines import parse_kbest
from mtfeat.textio import read_lines
from tests.replay.run_directly import run_cdec


def values(kbest, row=0):
    return dict(zip(kbest.names, kbest.features[row].tolist(), strict=True))


def test_reading_cdecs_lists(golden):
    lists = list(parse_kbest(read_lines(golden / "cdec-decode/20best.pop200.txt")))
    weights = read_weights(golden / "cdec-decode/weights")
    assert [kbest.texts[0] for kbest in lists] == read_lines(golden / "cdec-decode/output.pop200.es")
    for kbest in lists:
        assert kbest.features @ [weights[name] for name in kbest.names] == pytest.approx(
            kbest.scores, abs=2e-4
        )


def test_reading_empty_fields_and_bars():
    (kbest,) = parse_kbest(["4 |||  |||  ||| 0", "4 ||| a|||b | ||| F=-1e-05 ||| -1"])
    assert (kbest.id, kbest.texts, kbest.features.tolist()) == (4, ["", "a|||b |"], [[0], [-1e-05]])


def test_reading_a_derivation():
    tree = ["({<0,3> [Goal] ||| [S] ||| [1]}", " ({<0,3> [S] ||| [X] } [X] ||| [2] [1]}"]
    tree += ["  ({<0,1> [X] ||| a ||| A}", "  )", "  ({<2,3> [X] ||| b ||| B}", "  )", " )", ")"]
    first, second = parse_derivations(["", "sent_id=0.0 ||| -1", *tree, "", "sent_id=0.1 ||| -2", *tree])
    assert (
        first
        == second
        == (
            AppliedRule((0, 3), ((0, 1), (2, 3)), "[S] ||| [X] } [X] ||| [2] [1]"),
            AppliedRule((0, 1), (), "[X] ||| a ||| A"),
            AppliedRule((2, 3), (), "[X] ||| b ||| B"),
        )
    )


@pytest.fixture
def small(tmp_path):
    def start(rules, options="add_pass_through_rules=true", **settings):
        (tmp_path / "rules").write_text(rules)
        (tmp_path / "cdec.ini").write_text(f"formalism=scfg\ngrammar=rules\n{options}\n")
        return open_decoder("cdec", tmp_path / "cdec.ini", DecoderSettings(**settings))

    return start


def test_a_bracketed_word_in_a_rule_is_caught_before_decoding(small):
    rules = "[X] ||| [ ||| [ ||| F=1\n[X] ||| [sic] ||| [sic] ||| F=1\n"
    with (
        small(rules, program="false") as decoder,
        pytest.raises(InputError, match=r"rules, line 2.*\[sic\].*&#91;"),
    ):
        list(decoder.decode([Segment(0, "siehe hier")], {"F": 1}))


def test_a_rule_limit_is_refused(small):
    with pytest.raises(InputError, match="cdec has no rule_limit"):
        small("", program="false", rule_limit=20)


def test_input_traps(small, program):
    program("cdec")
    texts = [
        "siehe [sic] hier",
        "",
        "[1] [X] [X,1] [ ] []",
        "hier ||| hier|||x | <s>",
        "((('a </seg> a\rb",
        "<seg hier",
    ]
    with small("[X] ||| hier ||| here ||| F=1\n") as decoder:
        lists = decoder.decode([Segment(0, text) for text in texts], {"F": 1})
        assert [k.texts[0] for k in lists] == [
            " ".join({"hier": "here"}.get(w, w) for w in t.split(" ")) for t in texts
        ]


def test_a_failed_parse_is_refused_by_its_line(small, program):
    program("cdec")
    with small("[X] ||| a ||| A ||| F=1\n", "quiet=true\nk_best=5", jobs=1) as decoder:
        lists = decoder.decode([Segment(i, t) for i, t in enumerate("aabab")], {}, derivation=True)
        with pytest.raises(InputError, match=r"line 3 .* no parse. Set add_pass_through_rules"):
            next(lists)


def test_untidy_files_under_awkward_paths(tmp_path, program, small_systems):
    program("cdec")
    folder = tmp_path / "más 'datos'"
    folder.mkdir()
    (folder / "my lm.gz").symlink_to(small_systems / "lm.arpa.gz")
    (folder / 'g "1">').write_bytes(
        bz2.compress(b"\xef\xbb\xbf[X] ||| a ||| un ||| F=1\r\n\r\n[X] ||| b ||| dos ||| F=1")
    )
    (folder / "cdec.ini").write_text("formalism=scfg\nfeature_function=KLanguageModel my lm.gz\n")
    with open_decoder("cdec", folder / "cdec.ini", DecoderSettings(workdir=folder / "work")) as decoder:
        (kbest,) = decoder.decode([Segment(5, "a b", (folder / 'g "1">',))], {"F": 1})
    assert kbest.texts == ["un dos"] and values(kbest)["LanguageModel"] < 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_lists_are_cdecs_own(small_systems, program, jobs):
    cdec = program("cdec")
    folder = small_systems / "cdec"
    with open_decoder("cdec", folder / "cdec.ini", DecoderSettings(jobs=jobs)) as decoder:
        segments = read_segments(folder / "input.sgm")[3:7]
        lists = list(decoder.decode(segments, read_weights(folder / "weights"), k=20, unique=True))
    expected = list(parse_kbest(run_cdec(cdec, small_systems, range(3, 7), "-k", 20, "-r")))
    assert len(expected) == 4
    assert [(k.id, k.texts, values(k)) for k in lists] == [(k.id, k.texts, values(k)) for k in expected]


def test_the_config_that_comes_with_mtfeat(root, small_systems, program, tmp_path, monkeypatch):
    cdec = program("cdec")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lm.arpa.gz").symlink_to(small_systems / "lm.arpa.gz")
    with open_decoder("cdec", root / "decoders/cdec/cdec.ini") as decoder:
        (kbest,) = decoder.decode(
            read_segments(small_systems / "cdec/input.sgm")[:1], decoder.read_weights(None)
        )
    (expected,) = parse_kbest(run_cdec(cdec, small_systems, [0], "-k", 1))
    assert kbest.texts == expected.texts
