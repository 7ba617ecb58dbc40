import gzip
import random
import re

import pytest
from sacrebleu.metrics import TER

from mtfeat.errors import InputError
from mtfeat.significance.compare import compare

RAW = ["It's here, at last.", 'She said "yes" to Tom & Ann.', "They unpacked the boxes."]


@pytest.fixture
def refusal(run):
    """Return the message with which a comparison is refused."""

    def message(*arguments, **settings):
        with pytest.raises(InputError) as error:
            run(*arguments, **settings)
        return str(error.value)

    return message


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


@pytest.mark.parametrize(
    "listing",
    [
        [f"{n} ||| {text} ||| F=1 ||| -1" for n, line in enumerate(RAW) for text in (line, "second best")],
        [f"H-{n}\t-0.4\t{RAW[n]}" for n in (2, 0, 1)],
        [
            "2026-01-01 | INFO | loaded",
            *(f"{k}-{n}\t-1\t{RAW[n] * (k == 'D')}" for n in (1, 2, 0) for k in "SHDP"),
        ],
    ],
)
def test_a_decoders_listing_is_read_by_sentence_number(run, listing):
    found = run({"a": [listing]}, [RAW])
    assert found.baseline.outputs == [RAW]
    assert "has a decoder's columns" in found.warnings[0]


def test_a_listing_with_a_gap_is_refused(run):
    with pytest.raises(InputError, match="no translation of sentence 1"):
        run({"a": [[f"D-{n}\t-1\ttext" for n in (0, 2, 3)]]}, [RAW])


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ("{}\t-0.5", "no column is chosen"),
        ("{} |0-3|", "each line has Moses's spans"),
        ("<pad> {}</s>", "each line has a token such as </s>"),
    ],
)
def test_what_is_no_part_of_a_translation_is_refused(refusal, form, message):
    marked = list(map(form.format, RAW))
    assert re.search(f"system0.run0: .*{message}", refusal({"a": [marked]}, [RAW]))
    assert re.search(f"reference0: .*{message}", refusal({"a": [RAW]}, [marked]))


@pytest.mark.parametrize("form", ["0.{}", "-{}e-3", "out.txt\tSegment 0\tscore: 0.{}"])
def test_scores_are_no_translations(refusal, form):
    numbers = [form.format(n) for n in range(3)]
    assert "add --scores" in refusal({"a": [numbers]}, [RAW])
    assert "add --scores" in refusal({"a": [numbers]}, [["0.1", "0.2", "0.3"]])


def test_blank_output_is_refused_for_that_alone(run, refusal, reference):
    fault, override = refusal({"a": [["", " ", ""]]}, [RAW]).splitlines()
    assert "the output is blank." in fault
    assert "--as-is" in override
    assert "on 20 of 80 lines, first on line 61" in refusal({"a": [reference[:60] + [""] * 20]})
    assert not run({"a": [["", *reference[1:]]]}).warnings


def test_as_is_scores_the_text_and_keeps_the_fault_as_a_warning(run):
    found = run({"a": [["", "", ""]]}, [RAW], as_is=True)
    assert found.baseline.bleu == 0
    assert "the output is blank." in found.warnings[0]


def test_lines_out_of_step(run, refusal):
    chance = random.Random(0)
    reference = [" ".join(f"w{int(chance.paretovariate(0.3))}" for _ in range(12)) for _ in range(300)]
    output = [" ".join(word for word in line.split() if chance.random() < 0.7) for line in reference]
    assert not run({"a": [output]}, [reference]).warnings
    for wrong in (sorted(output, key=len), [*output[:288], *output[289:], "the end"]):
        assert "out of step" in refusal({"a": [wrong]}, [reference])
    foreign = [re.sub(r"\bw(\d\d?)\b", r"v\1", line) for line in output]  # rare words, like names, stay
    assert "same language" in refusal({"a": [foreign]}, [reference])
    other = [line.replace("w", "v") for line in output]
    assert "hardly a line is like" in refusal({"a": [other]}, [reference])


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("我们明天一起去山上看日出。", "zh"),
        ("明日は山へ日の出を見に行きます。", "ja-mecab"),
        ("พรุ่งนี้เราจะไปดูพระอาทิตย์ขึ้น", "char"),
    ],
)
def test_text_without_spaces_is_given_its_tokeniser(run, refusal, line, name):
    assert f"Add --tokenize {name}" in refusal({"a": [[line]]}, [[line]])
    assert not run({"a": [[line]]}, [[line]], tokenize="char").warnings
    segmented = " ".join(line[start : start + 2] for start in range(0, len(line), 2))
    assert not run({"a": [[segmented]]}, [[segmented]], tokenize="none").warnings


def test_ter_splits_chinese_and_japanese(run):
    output, reference = ["我们明天去看日出。"], ["我们明天一起去山上看日出。"]
    found = run({"a": [output]}, [reference], primary="TER", tokenize="char")
    peer = TER(normalized=True, asian_support=True)
    assert found.score(found.baseline).mean == pytest.approx(peer.corpus_score(output, [reference]).score)
    assert str(peer.get_signature()) in found.signature


def wmt_set(kind, documents):
    lines = [f"<{kind}>"]
    for name, sentences in documents.items():
        lines += [
            f'<doc docid="{name}">',
            *(f'<seg id="{n}">{s}</seg>' for n, s in enumerate(sentences)),
            "</doc>",
        ]
    return [*lines, f"</{kind}>"]


def test_sets_are_matched_by_document(run):
    references = [wmt_set("refset", {"a": RAW[:2], "b": RAW[2:]})]
    found = run({"a": [wmt_set("tstset", {"b": RAW[2:], "a": RAW[:2]}), RAW]}, references)
    assert (found.baseline.outputs, found.documents) == ([RAW, RAW], 2)
    with pytest.raises(InputError, match="lacks segment 1 of the document 'a'"):
        run({"a": [wmt_set("tstset", {"a": RAW[:1], "b": RAW[1:]})]}, references)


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


def test_tokenised_output_is_refused_with_an_example_and_the_cure(refusal):
    message = refusal({"a": [["it &apos;s here ."]], "b": [["it &apos;s there ."]]}, [["It's here."]])
    for part in ('"it &apos;s here ."', '"It\'s here."', "and 1 more", "--detokenize", "--lowercase"):
        assert part in message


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
def test_the_advised_option_cures_it_and_is_in_the_signature(run, refusal, output):
    assert "--detokenize" in refusal({"a": [output]}, [RAW])
    cured = run({"a": [output]}, [RAW], detokenize="en")
    assert cured.baseline.outputs == [RAW]
    assert not cured.warnings
    assert "|detok:moses-en|" in cured.signature


def test_decomposed_accents_are_refused(refusal):
    assert "decomposed Unicode" in refusal({"a": [["Esta\u0301 aqui\u0301."]]}, [["Está aquí."]])


def test_tokenised_references_are_refused_too(refusal):
    assert "give the raw references" in refusal({"a": [["It is here."]]}, [["It is here ."]])


@pytest.mark.parametrize("text", [RAW, ["it &apos;s here ."], ["猫 在 这里 。"]])
def test_sides_in_one_style_get_no_warning(run, text):
    assert not run({"a": [text]}, [text]).warnings


def test_the_callers_own_postprocessing_is_recorded(run):
    signature = run({"a": [RAW]}, [RAW], postprocessing="unescaped", lowercase=True).signature
    assert "|post:unescaped|" in signature and "|case:lc|" in signature
