"""A system reaches its decoder as the user wrote it, or is refused by name."""

import gzip
import subprocess

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.rule_files import read_config
from mtfeat.config.segments import Segment, format_segment, read_segments
from mtfeat.config.weights import write_weights
from mtfeat.errors import InputError
from mtfeat.features.seg_on import SegOn
from mtfeat.system.annotate import annotate


@pytest.fixture
def decode(system, cli, program):
    def run(decoder, ini, *more, status=0):
        if decoder != "builtin":
            program(decoder)
        arguments = ["--decoder", decoder, "-c", system / ini, "-i", system / "input", "-j", 1, *more]
        return cli("-q", "decode", *arguments, status=status)

    return run


def moses_itself(program, system):
    command = [program("moses"), "-f", "moses.ini", "-i", "input"]
    return subprocess.run(command, cwd=system.path, capture_output=True, text=True).stdout.replace(
        " \n", "\n"
    )


@pytest.mark.parametrize("name", ["TM_to_#1", "TM_to_="])
def test_a_weight_file_holds_any_name(system, decode, program, name):
    system.write("sparse", f"{name} 5\n")
    system.edit("moses.ini", "[feature]", "[weight-file]\nsparse\n[feature]")
    annotate(system / "moses.ini", system / "out", [], jobs=1)
    assert read_config(system / "out/moses.ini").weights()[name] == 5
    assert read_config(system / "moses.ini").read_weights(system / "sparse")[name] == 5
    assert decode("moses", "moses.ini").stdout == moses_itself(program, system) == "the dog barks loudly\n"


def test_components_that_are_not_tuneable_are_shown_and_held(system, program):
    system.edit("moses.ini", "path=table", "path=table tuneable-components=1,0")
    annotate(system / "moses.ini", system / "out", [SegOn()], jobs=1)
    config = read_config(system / "out/moses.ini")
    assert config.untunable == {"TM_1", "UnknownWordPenalty0"}
    with open_decoder("moses", config, DecoderSettings(jobs=1, program=program("moses"))) as decoder:
        (kbest,) = decoder.decode(read_segments(system / "input"), config.weights())
    assert kbest.features[0, kbest.names.index("TM_1")] == pytest.approx(-1.38629, abs=1e-4)


@pytest.mark.parametrize(
    ("sections", "line"),
    [
        ("[xml-input]\nexclusive\n", '<zone>der hund</zone> <n translation="hound">bellt</n>'),
        ("", 'der <dlt type="x" id="y"/> hund bellt'),
        ("[xml-input]\ninclusive\n", "der<wall/>hund bellt"),
        ("[xml-input]\nignore\n[xml-brackets]\n{{ }}\n", "der {{zone}} hund bellt {{/zone}}"),
    ],
)
def test_markup_is_no_part_of_the_words(system, decode, program, monkeypatch, sections, line):
    system.edit("moses.ini", "[feature]", f"{sections}[feature]")
    system.write("input", f"{line}\n")
    annotate(system / "moses.ini", system / "out", [], source=system / "input", jobs=1)
    assert gzip.decompress((system / "out/grammar.0.gz").read_bytes()) == (system / "table").read_bytes()
    monkeypatch.setattr("mtfeat.rules.table_file.LARGE_BYTES", 0)
    expected = moses_itself(program, system)
    assert decode("moses", "moses.ini").stdout == expected != ""
    system.write("input", (system / "out/input.sgm").read_text())
    assert decode("moses", "out/moses.ini").stdout == expected


@pytest.mark.parametrize("tag", ["tree", "node"])
def test_tree_markup_is_no_part_of_the_words(system, tag):
    system.edit("moses.ini", "[feature]", "[inputtype]\n3\n[feature]")
    line = '<tree label="S"> <tree label="NP"> der hund </tree> bellt </tree>'.replace("tree", tag)
    trees, plain = read_config(system / "moses.ini").read_input([Segment(0, line), Segment(1, "a < b > c")])
    assert read_config(system / "moses.ini").read_input([trees]) == [trees]
    assert (trees.text, trees.line, plain.text) == ("der hund bellt", line, "a < b > c")


@pytest.mark.parametrize(
    ("decoder", "line", "complaint"),
    [
        ("cdec", "weights2=weights", "weights2 would rank"),
        ("builtin", "weights3=weights", "weights3 would rank"),
        ("cdec", "aligner=true", "with aligner"),
        ("moses", "feature_function=KLanguageModel -x -n Other lm.arpa", "KLanguageModel -x has no"),
        ("moses", "feature_function=KLanguageModel -n Other -m weights lm.arpa", "KLanguageModel -m has no"),
        ("moses", "intersection_strategy=full", "intersection_strategy=full has no"),
    ],
)
def test_a_cdec_setting_is_refused_by_name(system, decode, decoder, line, complaint):
    system.add("cdec.ini", f"{line}\n")
    assert complaint in decode(decoder, "cdec.ini", status=2).stderr


@pytest.mark.parametrize(
    ("decoder", "lines"),
    [
        ("cdec", "feature_function2=WordPenalty\nfeature_function2=SourceWordPenalty\n"),
        ("moses", "intersection_strategy=Cube_Pruning\ngoal=S\nscfg_default_nt=X\n"),
    ],
)
def test_a_harmless_cdec_setting_is_taken(system, decode, decoder, lines):
    system.add("cdec.ini", lines)
    assert decode(decoder, "cdec.ini").stdout == "the dog barks\n"


@pytest.mark.parametrize("decoder", ["builtin", "moses"])
def test_rules_that_carry_the_decoders_features_score_as_in_cdec(system, decode, decoder):
    system.edit("grammar", "F=1 Rare=0", "F=1 PassThrough=0.25 Glue=2 WordPenalty=7 LanguageModel=3")
    system.add("cdec.ini", "feature_function=WordPenalty\n")
    system.add("weights", "Glue 0.5\nWordPenalty -1\n")
    score = float(decode(decoder, "cdec.ini", "-k", 1).stdout.split()[-1])
    assert score == pytest.approx(2.20288, abs=1e-4)  # cdec's
    system.edit("grammar", "LanguageModel=", "LanguageModel_OOV=")
    assert "have LanguageModel_OOV, which" in decode(decoder, "cdec.ini", status=2).stderr


@pytest.mark.parametrize("decoder", ["builtin", "cdec"])
@pytest.mark.parametrize(
    ("rule", "best"),
    [
        ("[X] ||| der hund [S,1] ||| [1] loudly ||| F=5", "barks loudly"),
        ("[X] ||| der [S,1] ||| [1] loudly ||| F=50", "hund loudly barks"),
    ],
)
def test_unary_glue_applies_inside_a_sentence(system, decode, decoder, rule, best):
    system.add("grammar", f"{rule}\n")
    assert decode(decoder, "cdec.ini").stdout == f"{best}\n"


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("[feature]", "[factor-delimiter]\n_\n[feature]", r"\[factor-delimiter\] _"),
        ("[weight]", "[lmodel-file]\n8 0 3 lm.arpa\n[weight]", "old ini format"),
        ("LM= 0.1", "LM= 1e39", "line 16: the weight of LM is 1e39"),
    ],
)
def test_a_moses_setting_is_refused_by_name(system, old, new, complaint):
    system.edit("moses.ini", old, new)
    system.write("input", "der_ART hund_NN\n")
    with pytest.raises(InputError, match=complaint):
        annotate(system / "moses.ini", system / "out", [], source=system / "input", jobs=1)


def test_the_built_in_decoder_refuses_markup(system, decode):
    system.write("input", 'der hund\n<dlt id="y"/> bellt\n')
    assert "line 2 of the input has tree or XML markup" in decode("builtin", "moses.ini", status=2).stderr


def test_a_segments_other_attributes_reach_cdec(system, decode):
    system.add("cdec.ini", "feature_function=SoftSyntaxFeatures NP+\n")
    system.write("tree", "(S (NP (D der) (N hund)) (V bellt))\n")
    system.write("input", '<seg src_tree="tree" genre="news"> der hund bellt </seg>\n')
    annotate(system / "cdec.ini", system / "out", [], source=system / "input", jobs=1)
    system.write("input", (system / "out/input.sgm").read_text())
    assert "SOFT:NP_conform=2" in decode("cdec", "out/cdec.ini", "-k", 1).stdout


def test_a_unary_rule_that_cdec_would_drop_is_refused(system, decode):
    system.add("grammar", "[Y] ||| [S,1] ||| [1] loudly\n")
    assert "only the goal 'S'" in decode("builtin", "cdec.ini", status=2).stderr


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("weights", "F 1\nF 2", "line 5: F has another weight"),
        ("moses.ini", "LM= 0.1\nLM= 3", "line 19: LM has another weight"),
        ("weights", "G -1e308", "line 4: the weight of G is -1e308"),
        ("moses.ini", "[weight-file]\nweights", "Moses would ignore the weight of F"),
    ],
)
def test_a_weight_that_would_be_lost_or_overflow_is_refused(system, name, line, message):
    system.add(name, f"{line}\n")
    with pytest.raises(InputError, match=message):
        read_config(system / "moses.ini").read_weights(system / name)


def test_a_weight_is_not_written_as_a_comment(tmp_path):
    with pytest.raises(InputError, match="#words would be read as a comment"):
        write_weights(tmp_path / "weights", {"#words": 1})


def test_the_search_limits_survive_in_a_written_config(system):
    read_config(system / "cdec.ini").with_search(7, 3).write(system / "new.ini")
    config = read_config(system / "new.ini")
    assert (config.get("cubepruning_pop_limit"), config.rule_limit) == ("7", 3)


def test_references_and_lattices_are_not_translated(system, decode):
    system.write("input", "der hund ||| a dog ||| the hound\n\nbellt ||| barks\n")
    assert decode("builtin", "cdec.ini").stdout == "the dog\n\nbarks\n"
    system.write("input", "bellt\nder hund ||| bellt\n")
    assert decode("builtin", "cdec.ini").stdout == "barks\nthe dog ||| barks\n"
    system.write("input", "bellt |||\nder hund ||| a dog\nbellt\n")
    assert "line 3: this line has no reference" in decode("builtin", "cdec.ini", status=2).stderr
    system.write("input", "bellt\n<seg id=\"1\"> ((('der',0,1),('ein',-1,1)),(('hund',0,1),),) </seg>\n")
    assert "line 2: this is a lattice" in decode("builtin", "cdec.ini", status=2).stderr


@pytest.mark.parametrize("trailer", ["", " ||| a </seg> b"])
def test_a_closing_tag_can_be_a_word(system, trailer):
    segment = Segment(0, "der </seg> hund", trailer=trailer)
    system.write("input", format_segment(segment) + "\n")
    assert read_segments(system / "input") == [segment]


def test_decode_tells_of_weights_that_do_nothing(system, decode):
    system.add("weights", "Rare 1\nGlue 1\nLanguageModel_OOV -1\nUnused 0\n")
    assert decode("builtin", "cdec.ini").stderr == ""
    system.add("weights", "are 1\nWordPenalty 1\n")
    assert "has are, WordPenalty, so their weights do nothing" in decode("builtin", "cdec.ini").stderr
    system.edit("cdec.ini", "feature_function", "#")
    assert "has no language model" in decode("builtin", "cdec.ini").stderr


def test_of_many_sparse_weights_only_an_absent_family_counts(system, decode):
    system.add("weights", "".join(f"Drop_{number} 1\n" for number in range(60)))
    assert "has Drop_*, so" in decode("builtin", "cdec.ini").stderr
    system.add("grammar", "[X] ||| katze ||| cat ||| Drop_other=1\n")
    assert decode("builtin", "cdec.ini").stderr == ""


def test_decode_tells_of_a_sparse_weight_that_no_moses_rule_has(system, decode):
    system.add("moses.ini", "TM_gone= 1\n")
    assert "has TM_gone, so" in decode("moses", "moses.ini").stderr


def test_moses_gets_a_cdec_value_that_no_dense_score_can_hold(system, program):
    program("moses")
    system.add("grammar", "[X] ||| bellt ||| loudly ||| F=99\n")
    with open_decoder("moses", system / "cdec.ini", DecoderSettings(jobs=1)) as decoder:
        (nbest,) = decoder.decode([Segment(0, "bellt")], {"F": 1})
    assert (nbest.texts, nbest.scores[0]) == (["loudly"], 99)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("grammar", "barks", "barks|VBZ", "Write it as barks&#124;VBZ"),
        ("cdec.ini", "add_pass_through_rules=true", "", "Set add_pass_through_rules=true"),
    ],
)
def test_a_cdec_system_that_moses_would_change_is_refused(system, cli, name, old, new, message):
    system.edit(name, old, new)
    files = ["-c", system / "cdec.ini", "-i", system / "input"]
    assert message in cli("decode", "--decoder", "moses", "--program", "false", *files, status=2).stderr
