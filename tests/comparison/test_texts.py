import gzip

import pytest

from mtfeat.comparison.compare import compare
from mtfeat.errors import InputError

RAW = ["It's here, at last.", 'She said "yes" to Tom & Ann.', "They unpacked the boxes."]


def test_unequal_files_are_refused_with_both_counts(run):
    with pytest.raises(InputError, match=r"system0.run0: has 2 lines, but .*reference0 has 1\."):
        run({"a": [["a b c d", "x y z w"]]}, [["a b c d"]])


def test_a_stray_blank_line_is_named(run):
    with pytest.raises(InputError, match=r"has 3 lines, but .* has 4\..*first in .*reference0 is line 2"):
        run({"a": [RAW]}, [[RAW[0], "", *RAW[1:]]])


def test_a_blank_reference_is_kept_and_warned_of(run):
    found = run({"a": [RAW]}, [[RAW[0], "", RAW[2]]])
    assert found.sentences == 3 and found.baseline.bleu < 100
    assert "first on line 2" in found.warnings[0]


def test_a_k_best_list_is_recognised(run):
    with pytest.raises(InputError, match="k-best list"):
        run({"a": [["0 ||| a b ||| F=1 ||| -1"] * 2]}, [["a b"]])


@pytest.mark.parametrize("lines", [[], [""]])
def test_an_empty_reference_is_refused(run, lines):
    with pytest.raises(InputError, match="has no text"):
        run({"a": [lines]}, [lines])


@pytest.mark.parametrize("inside", ["\r", "\u2028", "\x85", "\f", "\v"])
def test_only_a_line_feed_ends_a_line(run, inside):
    found = run({"a": [[f"a b c d{inside}e f"]]}, [["a b c d e f"]])
    assert (found.sentences, round(found.baseline.bleu)) == (1, 100)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.rstrip().encode(),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_files_as_people_save_them(write, tmp_path, save):
    clean, saved = write("clean", RAW), tmp_path / "mi traducción"
    saved.write_bytes(save(clean.read_text()))
    found = compare({"clean": [clean], "saved": [saved]}, [saved])
    assert found.systems[1].identical and found.systems[1].bleu == pytest.approx(100)


def test_tokenised_output_gets_one_warning_with_an_example_and_the_cure(run, caplog):
    run({"a": [["it &apos;s here ."]], "b": [["it &apos;s there ."]]}, [["It's here."]])
    [warning] = caplog.messages
    for part in ('"it &apos;s here ."', '"It\'s here."', "and 1 more", "--detokenize", "--lowercase"):
        assert part in warning


@pytest.mark.parametrize(
    "output",
    [
        [
            "It &apos;s here , at last .",
            "She said &quot; yes &quot; to Tom &amp; Ann .",
            "They unpacked the boxes .",
        ],
        ["It's he@@ re, at last.", RAW[1], "They un@@ pack@@ ed the boxes."],
        [
            "▁It ' s ▁here , ▁at ▁last .",
            '▁She ▁said ▁" yes " ▁to ▁Tom ▁& ▁Ann .',
            "▁They ▁un packed ▁the ▁boxes .",
        ],
    ],
)
def test_the_advised_option_cures_it_and_is_in_the_signature(run, output):
    assert "--detokenize" in run({"a": [output]}, [RAW]).warnings[0]
    cured = run({"a": [output]}, [RAW], detokenize="en")
    assert cured.baseline.outputs == [RAW]
    assert not cured.warnings
    assert "|detok:moses-en|" in cured.signature


def test_decomposed_accents_are_warned_of(run):
    assert "decomposed Unicode" in run({"a": [["Esta\u0301 aqui\u0301."]]}, [["Está aquí."]]).warnings[0]


def test_tokenised_references_are_warned_of_too(run):
    assert "give the raw references" in run({"a": [["It is here."]]}, [["It is here ."]]).warnings[0]


@pytest.mark.parametrize("text", [RAW, ["it &apos;s here ."], ["猫在这里。"]])
def test_sides_in_one_style_get_no_warning(run, text):
    assert not run({"a": [text]}, [text]).warnings


def test_the_callers_own_postprocessing_is_recorded(run):
    signature = run({"a": [RAW]}, [RAW], postprocessing="unescaped", lowercase=True).signature
    assert "|post:unescaped|" in signature and "|case:lc|" in signature
