"""What the built-in decoder does with awkward and bad files."""

import gzip
import json
import os
import re
from pathlib import Path
from unittest.mock import Mock

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.builtin import grammars
from mtfeat.config.cdec_ini import read_cdec_config
from mtfeat.config.segments import Segment
from mtfeat.errors import InputError

RULES = "[X] ||| the [X,1] house ||| la casa [1] ||| F=1\n[X] ||| red ||| roja ||| F=2 ||| 0-0\n"
ARPA = "\\data\\\nngram 1=4\n\n\\1-grams:\n-1 <unk>\n0 <s>\n-1 </s>\n-0.5 casa\n\n\\end\\\n"
INI = "formalism=scfg\nadd_pass_through_rules=true\ngrammar=rules\nfeature_function=KLanguageModel my lm\n"
WEIGHTS = {"F": 1, "PassThrough": -1, "LanguageModel": 0.1}


@pytest.fixture
def system(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {
        "rules": RULES,
        "my lm": ARPA,
        "cdec.ini": INI,
        "w": "F 1\nPassThrough -1\nLanguageModel 0\n",
    }.items():
        Path(name).write_text(text)


def translate(text="the red house", **settings):
    with open_decoder("builtin", "cdec.ini", DecoderSettings(**settings)) as decoder:
        (kbest,) = decoder.decode([Segment(0, text)], WEIGHTS)
    return kbest.texts[0], dict(zip(kbest.names, kbest.features[0], strict=True))


def test_line_i_is_the_translation_of_line_i(system, cli):
    text = "\ufeffthe red house\r\n\r\n[sic] ||| <s> red\r\nred"
    result = cli("decode", "-c", "cdec.ini", "-w", "w", "-i", "-", "--derivations", "d.jsonl", stdin=text)
    assert result.stdout.split("\n") == ["la casa roja", "", "[sic] ||| <s> roja", "roja", ""]
    assert json.loads(Path("d.jsonl").read_text().split("\n")[0])["rules"][1:] == [
        {"span": [0, 3], "gaps": [[1, 2]], "text": "[X] ||| the [X,1] house ||| la casa [X,1]"},
        {"span": [1, 2], "gaps": [], "text": "[X] ||| red ||| roja"},
    ]


def test_the_longest_sentence_is_translated(system):
    assert translate(" ".join(["red"] * 1000))[0] == " ".join(["roja"] * 1000)
    with pytest.raises(InputError, match=r"line 1 .* over 1,000 words"):
        translate(" ".join(["red"] * 1001))


@pytest.mark.parametrize("name", ["rules", "my lm", "cdec.ini"])
def test_a_file_from_windows_reads_as_the_clean_one(system, name):
    clean = translate()
    text = "\ufeff" + Path(name).read_text().replace("\n", "\r\n").removesuffix("\r\n")
    Path(name).write_bytes(gzip.compress(text.encode()))
    assert translate() == clean


def test_feature_syntax_is_cdecs(system):
    Path("rules").write_text("[X] ||| a ||| x|||y [X] ||| F=1 0.5;G=1e-02\tF=+3. 2\n\n")
    text, values = translate("a")
    assert text == "x|||y [X]"
    del values["LanguageModel"], values["LanguageModel_OOV"]
    assert values == pytest.approx({"F": 3, "PhraseModel_1": 0.5, "G": 0.01, "PhraseModel_4": 2})


@pytest.mark.parametrize("rest", ["F=.5", "F=1 ||| zz", "F=1 ||| 0-0 ||| ||| x", "F=1e39"])
def test_decoding_annotating_and_converting_read_alike(system, cli, rest):
    Path("rules").write_text(f"[X] ||| a ||| b ||| {rest}\n")
    assert translate("a")[1]["F"] == float(rest.split()[0][2:])
    assert "NoSeg=1" in cli("annotate", "rules", "-o", "-", "--feature", "NoSeg").stdout
    cli("convert", "rules", "-o", "table")
    cli("check", "rules", status=0 if "e39" in rest else 2)  # it speaks for cdec


def test_a_sentence_with_no_parse_is_refused(system):
    Path("cdec.ini").write_text("grammar=rules\n")
    with pytest.raises(InputError, match=r"'red herring'.* no parse. Set add_pass_through_rules"):
        translate("red herring")


def test_the_rule_limit_keeps_the_best_targets(system):
    Path("rules").write_text("".join(f"[X] ||| a ||| t{n} ||| F={n}\n" for n in (1, 3, 2)))
    with open_decoder("builtin", "cdec.ini", DecoderSettings(rule_limit=2)) as decoder:
        assert next(decoder.decode([Segment(0, "a")], WEIGHTS, k=9)).texts == ["t3", "t2", "a"]


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        ("[X] ||| [sic] ||| [sic] ||| F=1", "write its brackets"),
        ("[X] ||| a [X,2] ||| [1]", "out of order"),
        ("[X] ||| a [X] ||| [1] [1]", "twice"),
        ("[X] ||| a [X] ||| [Y,1]", "another label"),
        ("[X] ||| [X] a [X] b [X] ||| [1] [2] [3]", "at most two nonterminals"),
        ("[X] ||| a ||| b ||| F=nan", "finite number"),
        ("[X] ||| a ||| b ||| F=1e999", "finite number"),
        ("[X] ||| a ||| b ||| F=1,5", "finite number"),
        ("[X] ||| a ||| b ||| F=1 ||| 0-0 G=1", "features in their own field"),
        ("a ||| b ||| 0.5", "mtfeat convert"),
        (" [X] ||| a ||| b", "indented"),
    ],
)
def test_a_bad_rule_is_named_by_file_and_line(system, rule, complaint):
    Path("rules").write_text(f"{RULES}{rule}\n")
    with pytest.raises(InputError, match=f"rules, line 3: .*{complaint}"):
        translate()


def test_a_cycle_of_unary_rules_is_refused(system):
    Path("rules").write_text("[X] ||| [X,1] ||| very [1]\n")
    with pytest.raises(InputError, match=r"rules: .*cycle"):
        translate()


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("density_prune=100", "density_prune"),
        ("intersection_strategy=full", "intersection_strategy=full"),
        ("feature_function=RuleShape", "RuleShape"),
        ("feature_function=KLanguageModel my lm", "two language models are called"),
        ("feature_function=KLanguageModel -x lm", "-x"),
        ("scfg_max_span_limit=ten", "whole number"),
        ("formalism=pb", "set twice"),
    ],
)
def test_no_option_is_ignored(system, line, complaint):
    Path("cdec.ini").write_text(f"{INI}{line}\n")
    with pytest.raises(InputError, match=f"cdec.ini, line 5: .*{complaint}"):
        translate()


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("\\end\\\n", "", "stops before"),
        ("1=4", "1=5", "promises 5 1-grams"),
        ("-0.5", "half", "line 8: cannot read"),
        ("\\data\\", "hello", "line 1: an ARPA model starts"),
        ("ngram 1=4", "\n".join(f"ngram {n}=4" for n in range(1, 10)), "order is above 8"),
    ],
)
def test_a_bad_language_model_is_explained(system, old, new, complaint):
    Path("my lm").write_text(ARPA.replace(old, new))
    with pytest.raises(InputError, match=complaint):
        translate()


def test_the_cached_model_follows_its_file_and_survives_damage(system, tmp_path, monkeypatch):
    monkeypatch.setenv("MTFEAT_CACHE", "cache")
    assert translate()[1]["LanguageModel"] == -3.5
    Path("my lm").write_text(ARPA.replace("-0.5", "-0.25"))
    assert translate()[1]["LanguageModel"] == -3.25
    (cached,) = (tmp_path / "cache").rglob("parsed.lm")
    os.truncate(cached, cached.stat().st_size // 2)
    assert translate()[1]["LanguageModel"] == -3.25


def test_a_grammar_is_parsed_once(system, monkeypatch):
    read_grammars = Mock(wraps=grammars.read_grammars)
    monkeypatch.setattr(grammars, "read_grammars", read_grammars)
    Path("own").write_text("[X] ||| a ||| b ||| F=1\n[X] ||| a ||| c ||| F=2\n")
    segments = [Segment(0, "a", (Path("own"),))]
    with open_decoder("builtin", "cdec.ini") as decoder:
        assert next(decoder.decode(segments, {"F": 1})).texts == ["c"]
        assert next(decoder.decode(segments, {"F": -1, "PassThrough": -9})).texts == ["b"]
    assert read_grammars.call_count == 1


@pytest.mark.parametrize("name", ["rules", "my lm"])
def test_no_file_of_the_config_is_overwritten(system, cli, name):
    before = Path(name).read_text()
    cli("decode", "-c", "cdec.ini", "-w", "w", "-i", "-", "--derivations", name, stdin="red", status=2)
    assert Path(name).read_text() == before


@pytest.mark.parametrize(
    ("weights", "status", "message"),
    [
        ("Languagemodel 0.1", 2, "weight Languagemodel, and LanguageModel has none"),
        ("LM0 0.1", 2, "leave out the language model"),
        ("LanguageModel 0\nIsSingeltonFE 1", 2, "IsSingeltonFE, and IsSingletonFE has none"),
        ("LanguageModel 0\nPassThrough_2 -1\nRare 1", 0, "has Rare, so"),
    ],
)
def test_a_misspelt_weight_is_refused_before_any_output(system, cli, weights, status, message):
    Path("rules").write_text("[X] ||| red ||| roja ||| IsSingletonFE=1\n")
    Path("w").write_text(f"{weights}\n")
    result = cli("decode", "-c", "cdec.ini", "-w", "w", "-i", "-", stdin="red", status=status)
    assert message in result.stderr
    assert bool(result.stdout) == (status == 0)


def test_a_rare_feature_is_no_misspelling_of_a_common_one(system, cli):
    Path("common").write_text("[X] ||| red ||| roja ||| IsSingletonF=1\n")
    Path("rare").write_text("[X] ||| hat ||| gorra ||| IsSingletonFE=1\n")
    Path("cdec.ini").write_text("grammar=common\ngrammar=rare\n")
    Path("w").write_text("IsSingletonFE 1\n")
    assert cli("decode", "-c", "cdec.ini", "-w", "w", "-i", "-", stdin="red").stdout == "roja\n"


def test_a_sentence_without_a_grammar_is_not_copied_unseen(system, cli):
    Path("cdec.ini").write_text(INI.replace("grammar=rules\n", ""))
    Path("input").write_text('<seg grammar="rules"> red </seg>\n \n<seg gramar="rules"> red </seg>\n')
    for command in (["decode", "-c", "cdec.ini", "-w", "w", "-i"], ["annotate", "-o", "out"], ["check"]):
        result = cli(*command, "input", status=2)
        assert re.search("line 3.* names no grammar", result.stdout + result.stderr)


def test_a_path_with_two_meanings_is_refused(system):
    Path("other").mkdir()
    for name in ("cdec.ini", "rules"):
        Path("other", name).write_text(Path(name).read_text())
    assert read_cdec_config("other/cdec.ini").grammars == [Path("rules").absolute()]
    Path("other/rules").write_text("[X] ||| red ||| rojo\n")
    with pytest.raises(InputError, match="rules is both beside it and in the working directory"):
        read_cdec_config("other/cdec.ini")
