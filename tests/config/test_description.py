"""What a config means is decided once, and is the same in every command."""

import math
import random

import pytest

from mtfeat.config.check import check
from mtfeat.config.convert import convert
from mtfeat.config.convert_config import cdec_equivalent, for_decoder, weights_from_cdec
from mtfeat.config.rule_files import read_config
from mtfeat.errors import InputError

GLUE = (
    "<s> [X] ||| <s> [S] ||| 1 ||| 0-0\n[X][S] </s> [X] ||| [X][S] </s> [S] ||| 1 ||| 0-0 1-1\n"
    "[X][S] [X][X] [X] ||| [X][S] [X][X] [S] ||| 2 ||| 0-0 1-1\n"
)
RULES = (
    "der [X] ||| the [X] ||| 0.5 ||| 0-0\nhund [X] ||| dog [X] ||| 0.5 ||| 0-0\n"
    "bellt [X] ||| barks [X] ||| 0.5 ||| 0-0\n[X][X] bellt [X] ||| loudly [X][X] [X] ||| 0.9 ||| 0-1\n"
)
SPANS = "[max-chart-span]\n2\n1000\n"
INI = f"""[search-algorithm]\n3\n[mapping]\n0 T 0\n1 T 1\n{SPANS}[feature]
UnknownWordPenalty
WordPenalty
PhrasePenalty
PhraseDictionaryMemory name=TM num-features=1 path=rules
PhraseDictionaryMemory name=Joins num-features=1 path=glue
KENLM name=LM factor=0 path=lm.arpa
[weight]\nWordPenalty0= 0\nPhrasePenalty0= 0\nTM= 1\nJoins= 0\nLM= 0.1
"""
EXPERIMENT = """
[dev]
source = "input"
references = "reference"
[test]
source = "input"
references = "reference"
[tuning]
runs = 1
iterations = 0
[compare]
trials = 10
[decoder]
name = "builtin"
config = "chart.ini"
[sets]
Baseline = []
"""


@pytest.fixture
def chart(system):
    files = {
        "glue": GLUE,
        "rules": RULES,
        "chart.ini": INI,
        "e.toml": EXPERIMENT,
        "reference": "the dog barks\n",
    }
    for name, text in files.items():
        system.write(name, text)
    return system


@pytest.fixture
def decode(chart, cli):
    return lambda status=0: cli("decode", "-c", chart / "chart.ini", "-i", chart / "input", status=status)


@pytest.mark.parametrize(
    ("spans", "mapping", "limit"),
    [
        (SPANS, "0 T 0\n1 T 1", 2),
        (SPANS, "0 T 1\n1 T 0", 2),
        ("[max-phrase-length]\n2\n", "0 T 0\n1 T 1", 20),
        ("[max-chart-span]\n0\n0\n", "0 T 0\n1 T 1", None),
    ],
)
def test_the_span_limit_is_the_same_for_features_decoding_and_conversion(
    chart, decode, spans, mapping, limit
):
    chart.write("chart.ini", INI.replace(SPANS, spans).replace("0 T 0\n1 T 1", mapping))
    chart.add("rules", "der hund [X] ||| hound [X] ||| 1 ||| 1-0\n")
    config = read_config(chart / "chart.ini")
    assert config.span_limit == limit
    assert cdec_equivalent(config).config.span_limit == (limit or 1000)
    assert decode().stdout == ("hound barks\n" if limit == 2 else "loudly hound\n")


@pytest.mark.parametrize("name", ['name = "builtin"', ""])
def test_every_command_runs_a_chart_system_alike(chart, decode, cli, monkeypatch, name):
    """cdec, to which the system could be converted, knows neither of these settings."""
    monkeypatch.setenv("PATH", str(chart.path))  # without Moses, the built-in decoder is the default
    chart.edit("e.toml", 'name = "builtin"', name)
    chart.write("chart.ini", "[drop-unknown]\n1\n" + INI.replace("path=rules", "path=rules table-limit=1"))
    chart.write("input", "der katze bellt\n")
    cli("run", chart / "e.toml", "-o", chart / "run", "-j", 1)
    (output,) = (chart / "run/outputs").glob("*.test.txt")
    assert output.read_text() == decode().stdout == "the loudly\n"
    files = ["-c", chart / "chart.ini", "-i", chart / "input", "--ref", output]
    cli("tune", *files, "-o", chart / "tuned", "--iterations", 1)
    assert read_config(chart / "tuned/moses.ini").description == read_config(chart / "chart.ini").description


@pytest.mark.parametrize("decoder", ["builtin", "cdec"])
def test_an_experiment_does_not_drop_a_language_model(chart, cli, decoder):
    chart.edit("chart.ini", "KENLM", "SRILM")
    chart.edit("e.toml", '"builtin"', '"cdec"\nprogram = "true"' if decoder == "cdec" else '"builtin"')
    complaint = cli("run", chart / "e.toml", "-o", chart / "run", status=2).stderr
    assert "chart.ini, line 15" in complaint and "(SRILM)" in complaint and "Write KENLM" in complaint
    assert not list(chart.path.glob("run/outputs/*"))


@pytest.mark.parametrize(
    ("ini", "old", "new", "named"),
    [
        ("chart.ini", "KENLM", "SRILM", "SRILM"),
        ("chart.ini", "factor=0", "factor=1", "factor=1"),
        ("chart.ini", "path=glue", "path=rules", "Joins"),
        ("moses.ini", "[distortion-limit]\n0", "[distortion-limit]\n6", "Distortion0"),
        ("cdec.ini", "formalism=scfg", "formalism=scfg\nfeature_function=ArityPenalty", "ArityPenalty"),
        ("cdec.ini", "KLanguageModel", "KLanguageModel -x", "KLanguageModel -x"),
    ],
)
def test_a_conversion_that_would_lose_a_feature_is_refused(chart, ini, old, new, named):
    convert(chart / ini, chart / "before", jobs=1)
    chart.edit(ini, old, new)
    with pytest.raises(InputError, match=f"{named}.* has no counterpart"):
        convert(chart / ini, chart / "after", jobs=1)
    assert not (chart / "after").exists()


def test_a_lost_setting_is_noted_by_convert_and_refused_where_no_note_is_seen(chart):
    chart.write("chart.ini", "[drop-unknown]\n1\n" + INI)
    assert "[drop-unknown] has no counterpart" in convert(chart / "chart.ini", chart / "out", jobs=1).notes
    with pytest.raises(InputError, match="drop-unknown"):
        for_decoder("cdec", read_config(chart / "chart.ini"), None)


def test_converted_weights_map_back(chart):
    chart.edit("chart.ini", "path=lm.arpa", "path=lm.arpa oov-feature=1")
    chart.edit("chart.ini", "LM= 0.1", "LM= 0.1 0\nTM_to_;= 1")
    config = read_config(chart / "chart.ini")
    rng = random.Random(0)
    weights = {name: rng.uniform(-1, 1) for name in config.weights()}
    converted = cdec_equivalent(config.with_weights(weights)).weights
    assert converted["Glue"] == pytest.approx(weights["Joins"] * math.log(2) + weights["PhrasePenalty0"])
    assert weights_from_cdec(config, converted | {"SegOn": 2}) == pytest.approx(weights | {"SegOn": 2})


@pytest.mark.parametrize(
    ("name", "old", "new", "named"),
    [
        ("chart.ini", "[feature]", "[rule-limit]\n1\n[feature]", "[rule-limit] 1"),
        ("chart.ini", "[feature]", "[placeholder-factor]\n0\n[feature]", "[placeholder-factor]"),
        ("chart.ini", "[feature]", "[factor-delimiter]\no\n[feature]", "'dog' at the o"),
        ("chart.ini", "[mapping]\n0 T 0\n1 T 1\n", "", "Write: 0 T 0, 1 T 1"),
        ("rules", "dog", "dog|NN", "'dog|NN'"),
        ("rules", "[X][X]", "[NP][X]", "source labels other than X, as in [NP][X]"),
        ("rules", "dog [X]", "dog [S]", "label S in other rules"),
        ("rules", RULES, "[X] ||| der ||| the ||| F=1\n", "cdec's syntax in TM"),
        (
            "glue",
            "[X][S] [X][X] [S] ||| 2 ||| 0-0 1-1",
            "[X][X] [X][S] [S] ||| 2 ||| 0-1 1-0",
            "glue, line 3",
        ),
    ],
)
def test_what_the_built_in_decoder_would_do_otherwise_than_moses_is_refused(
    chart, decode, name, old, new, named
):
    chart.edit(name, old, new)
    assert named in decode(status=2).stderr


@pytest.mark.parametrize(
    ("sections", "named"),
    [
        ("[max-trans-opt-per-coverage]\n30\n[mapping]\n1 T 1\n", "over several tables"),
        ("[max-phrase-length]\n0\n", "[max-phrase-length] 0"),
        ("[max-partial-trans-opt]\n5\n", "[max-partial-trans-opt] 5"),
    ],
)
def test_limits_on_options_that_the_phrase_search_lacks_are_refused(system, cli, sections, named):
    second = "PhraseDictionaryMemory name=Other num-features=2 path=table\n"
    system.edit("moses.ini", "[weight]", f"{second}{sections}[weight]")
    assert named in cli("decode", "-c", system / "moses.ini", "-i", system / "input", status=2).stderr


def test_a_sentence_too_long_for_the_glue_table_is_refused_with_the_setting(chart, decode):
    chart.edit("chart.ini", "2\n1000\n", "2\n")
    chart.write("input", "der " * 18 + "\n" + "der " * 19)
    result = decode(status=2)
    assert "line 2 of the input" in result.stderr and "[max-chart-span] is 20" in result.stderr


def test_decoding_takes_several_tables_and_leaves_a_binary_one_to_moses(system, cli):
    system.edit(
        "moses.ini", "[weight]", "PhraseDictionaryMemory name=More num-features=2 path=table\n[weight]"
    )
    command = ["decode", "-c", system / "moses.ini", "-i", system / "input"]
    assert cli(*command).stderr == ""
    system.edit("moses.ini", "Memory name=TM", "Compact name=TM")
    assert "exit status 1" in cli(*command, "--decoder", "moses", "--program", "false", status=1).stderr


def test_an_empty_config_is_refused(chart, decode):
    chart.write("chart.ini", "# a failed export\n")
    assert "holds no settings" in decode(status=2).stderr


def test_check_reports_a_glue_table_without_its_span(chart):
    assert not [problem for problem in check(chart / "chart.ini") if "span" in problem.message]
    chart.edit("chart.ini", "2\n1000\n", "2\n")
    assert any("Joins has a [max-chart-span] of 20" in each.message for each in check(chart / "chart.ini"))
