"""The built-in decoder on Moses's own configs, against the lists that Moses made from them."""

import gzip
import re
from dataclasses import replace

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.moses.output import parse_nbest
from mtfeat.config.moses_ini import read_moses_config
from mtfeat.config.segments import Segment, read_segments
from mtfeat.errors import InputError
from mtfeat.textio import read_lines

ONE_JOB = DecoderSettings(jobs=1)
INI = """\
[mapping]
0 T 0
[feature]
UnknownWordPenalty
WordPenalty
PhraseDictionaryMemory name=T num-features=1 path=table
[weight]
T= 1
"""


@pytest.fixture
def ini(tmp_path):
    (tmp_path / "table").write_text("a ||| x ||| 0.5\na ||| y y ||| 0.25\nb c ||| z ||| 1\n")

    def write(text=INI):
        (tmp_path / "moses.ini").write_text(text)
        return tmp_path / "moses.ini"

    return write


@pytest.mark.parametrize("system", ["moses-phrase", "moses-hier"])
def test_scores_and_values_are_those_of_moses(system, golden):
    config = read_moses_config(golden / system / "moses.ini")
    with open_decoder("builtin", config, ONE_JOB) as decoder:
        lists = list(decoder.decode(read_segments(golden / "input.en"), config.weights(), k=40, unique=True))
    compared = 0
    for ours, theirs in zip(
        lists, parse_nbest(read_lines(golden / system / "20best.txt"), config), strict=True
    ):
        assert ours.scores[0] > theirs.scores[0] - 1e-3
        columns = [ours.names.index(name) for name in theirs.used_names]
        for text, score, row in zip(theirs.texts, theirs.scores, theirs.features, strict=True):
            if text in ours.texts and abs(ours.scores[rank := ours.texts.index(text)] - score) < 1e-3:
                assert ours.features[rank, columns] == pytest.approx(
                    row[theirs.features.any(axis=0)], abs=1e-3
                )
                compared += 1
    assert compared > 350


@pytest.mark.parametrize("system", ["moses-phrase", "moses-hier"])
def test_derivations_are_those_of_moses(system, small_systems, program):
    program("moses")
    segments, found = read_segments(small_systems / "input.en")[:3], []
    for kind in ("builtin", "moses"):
        with open_decoder(kind, small_systems / system / "moses.ini", ONE_JOB) as decoder:
            lists = decoder.decode(segments, decoder.read_weights(None), derivation=True)
            found.append([rule for kbest in lists for rule in kbest.derivation])
    ours, theirs = found
    if system == "moses-hier":  # Moses does not tell its rules, and has gaps in the order of the target
        ours, theirs = ({replace(rule, text="") for rule in rules} for rules in found)
    assert ours == theirs


def test_it_keeps_up_with_moses_under_weights_that_favour_the_language_model(small_systems, program):
    """The table then says little of a phrase, and most of its score comes from its context."""
    program("moses")
    config = read_moses_config(small_systems / "moses-phrase/moses.ini")
    weights = {name: 0.0 if name.startswith("Trans") else 0.05 for name in config.weights()}
    weights |= {"LM0": 0.17, "WordPenalty0": -0.3, "Distortion0": 0, "UnknownWordPenalty0": 1}
    best = []
    for kind in ("builtin", "moses"):
        with open_decoder(kind, config, ONE_JOB) as decoder:
            lists = decoder.decode(read_segments(small_systems / "input.en"), weights)
            best.append([kbest.scores[0] for kbest in lists])
    assert sum(ours > theirs - 1e-3 for ours, theirs in zip(*best, strict=True)) >= 19


def test_a_written_pop_limit_gives_the_search_of_the_setting(golden):
    config, found = read_moses_config(golden / "moses-phrase/moses.ini"), []
    for each, limit in ((config, 2), (config.with_search(2, None), None), (config, None)):
        with open_decoder("builtin", each, replace(ONE_JOB, pop_limit=limit)) as decoder:
            lists = decoder.decode(read_segments(golden / "input.en"), config.weights())
            found.append([kbest.texts for kbest in lists])
    assert found[0] == found[1] != found[2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"a ||| x ||| 0.5 0.25\n", None),
        (b"\xef\xbb\xbfa ||| x ||| 0.5 0.25\r\n\r\n", None),
        (gzip.compress(b"a ||| x ||| 0.5 0.25"), None),
        (b"a ||| x ||| 0.5 0.25\nb ||| y ||| 0.5\n", "order.*2.*has 1 scores"),
        (b"a ||| x ||| 0.5 much\n", "order.*1.*'much'"),
    ],
)
def test_reordering_tables_as_they_come(content, message, ini, cli, tmp_path):
    (tmp_path / "order").write_bytes(content)
    line = "LexicalReordering name=R num-features=2 type=monotonicity-backward-fe path=order\n[weight]"
    command = "decode", "-c", ini(INI.replace("[weight]", line)), "-i", "-", "-k", 1
    if message:
        assert re.search(message, cli(*command, stdin="a\n", status=2).stderr)
    else:
        assert "R_0=-0.693147" in cli(*command, stdin="a\n").stdout


def test_only_a_word_with_no_phrase_of_its_own_is_copied(ini, cli):
    monotone = ini("[distortion-limit]\n0\n[beam-threshold]\n0\n" + INI)
    result = cli("decode", "-c", monotone, "-i", "-", "-k", 9, "--rule-limit", 1, stdin="a\n\nb c\n")
    assert result.stdout.split("\n") == [
        "0 ||| x ||| WordPenalty0=-1 T=-0.693147 ||| -1.69315",
        "1 |||  |||  ||| 0",
        "2 ||| z ||| WordPenalty0=-1 ||| -1",
        "2 ||| b c ||| WordPenalty0=-2 UnknownWordPenalty0=-200 ||| -202",
        "",
    ]


def test_per_sentence_tables_take_the_place_of_the_main_one(ini, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/grammar.3.gz").write_bytes(gzip.compress(b"a ||| own ||| 1\n"))
    folder = INI.replace("Memory", "ALSuffixArray").replace("path=table", "path=own")
    for text, segment in [
        (INI, Segment(0, "a", (tmp_path / "own/grammar.3.gz",))),
        (folder, Segment(3, "a")),
    ]:
        with open_decoder("builtin", ini(text), ONE_JOB) as decoder:
            assert next(decoder.decode([segment], {}, k=5)).texts == ["own"]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("[mapping]", "[input-factors]\n0\n1\n[mapping]", "factors"),
        ("path=table", "path=table output-factor=0,1", "output-factor=0,1"),
        ("PhraseDictionaryMemory", "PhraseDictionaryCompact", "binarised .* PhraseDictionaryCompact"),
        ("\nWordPenalty", "\nOpSequenceModel", "OpSequenceModel"),
        (
            "\nWordPenalty",
            "\nLexicalReordering num-features=6 type=hier-msd-bidirectional-fe path=table",
            "'hier'",
        ),
        (
            "\nWordPenalty",
            "\nLexicalReordering num-features=3 type=msd-bidirectional-fe path=table",
            "has 6 scores",
        ),
        ("[mapping]", "[mark-unknown]\n1\n[mapping]", "mark-unknown"),
        ("[mapping]", "[xml-input]\nsometimes\n[mapping]", "xml-input"),
        ("[mapping]", "[stack]\nlarge\n[mapping]", r"\[stack\] is 'large'"),
        ("[mapping]", "[search-algorithm]\n3\n[mapping]", "glue"),
        ("0 T 0", "0 T 0\n0 G 0", "0 G 0"),
        ("0 T 0", "0 T 1", "names no table"),
    ],
)
def test_what_it_lacks_is_refused_by_name(old, new, named, ini):
    with pytest.raises(InputError, match=named):
        open_decoder("builtin", ini(INI.replace(old, new)), ONE_JOB)
