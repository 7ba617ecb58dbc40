import pytest

from mtfeat.errors import InputError
from mtfeat.text.prepare import Preparation, line_preparer, prepare_corpus, prepare_text, restore_lines
from mtfeat.text.subwords import Subwords, group_pieces, join_pieces, split_text, train_subword_model
from mtfeat.textio import read_lines

ENGLISH, SPANISH = Preparation("en"), Preparation("es")


@pytest.mark.parametrize(
    ("preparation", "raw", "expected"),
    [
        (
            ENGLISH,
            "It’s Mr. Li’s [sic] | R&D now.",
            "it &apos;s mr. li &apos;s &#91; sic &#93; &#124; r &amp; d now .",
        ),
        (Preparation("es", lowercase=False), "¿Que\u0301 pasó?", "¿ Qué pasó ?"),
        (Preparation(tokenize=False), "It &apos;s a|b .", "it &apos;s a&#124;b ."),
        (Preparation("de"), "Wirt\u00adschafts\u200bkrise", "wirtschaftskrise"),
        (Preparation("fa"), "می\u200cخواهم.", "می\u200cخواهم ."),
        (ENGLISH, "one\rtwo\u2028three", "one two three"),
    ],
)
def test_a_line(write, tmp_path, preparation, raw, expected):
    prepare_text(write("raw", [raw, ""]), tmp_path / "out", preparation, jobs=1)
    assert read_lines(tmp_path / "out") == [expected, ""]


def test_pairs_are_dropped_together(write, tmp_path, caplog):
    inputs = write("en", ["A b.", "Hi", "a b c d", "End"]), write("es", ["Uno", " ", "Dos", "Fin"])
    outputs = tmp_path / "out.en", tmp_path / "out.es.gz"
    summary = prepare_corpus(inputs, outputs, [ENGLISH, SPANISH], max_words=3, jobs=2)
    assert (summary.read, summary.written) == (4, 2)
    assert list(map(read_lines, outputs)) == [["a b .", "end"], ["uno", "fin"]]
    assert "es, line 2: the line is empty" in caplog.text and "en, line 3: the line has over 3" in caplog.text


def test_tokenised_text_is_not_tokenised_again(write, tmp_path, caplog):
    tokens = write("tokens", ["the boat .", "it &apos;s &quot; red &quot; ."])
    with pytest.raises(InputError, match=r"line 2: .* --no-tokenize"):
        prepare_text(tokens, tmp_path / "out", ENGLISH, jobs=1)
    assert not (tmp_path / "out").exists()
    for raw in (["He said &quot;no&quot;."], ["It's raw.", "A stray &quot; from the web."]):
        assert prepare_text(write("raw", raw), tmp_path / "out", ENGLISH, jobs=1).written == len(raw)
    assert caplog.text.count("an HTML entity") == 2


def test_unequal_files_leave_nothing(write, tmp_path):
    inputs = write("en", ["a"] * 5), write("es", ["b"] * 2)
    with pytest.raises(InputError, match=r"es: has 2 lines, but .*en has 5"):
        prepare_corpus(inputs, [tmp_path / "x", tmp_path / "y"], [ENGLISH, SPANISH], jobs=1)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["en", "es"]


def test_the_commands_undo_each_other(cli):
    text = '¿Dijo "sí" (a las 3.30) a Pérez & Cía?\n\nNo, gracias.\n'
    tokens = cli("prepare", "-", "-l", "es", "--no-lowercase", "-j", 1, stdin=text).stdout
    assert tokens.startswith("¿ Dijo &quot; sí &quot; (")
    assert cli("detokenize", "-", "-l", "es", stdin=tokens).stdout == text


def test_pieces_are_joined_before_detokenising():
    assert list(restore_lines(["▁it ▁ &apos; s ▁fi ne ▁."], "en", "sentencepiece")) == ["it's fine."]
    assert list(restore_lines(["it &ap@@ os;s fi@@ ne ."], "en", "bpe")) == ["it's fine."]


def test_each_piece_knows_its_word():
    words = group_pieces(["ing", "▁", "x", "▁a", "b"], Subwords.SENTENCEPIECE)
    assert words == [("ing", (0, 1)), ("x", (1, 3)), ("ab", (3, 5))]
    assert group_pieces(["a@@", "b", "c", "d@@"], Subwords.BPE) == [
        ("ab", (0, 2)),
        ("c", (2, 3)),
        ("d", (3, 4)),
    ]


def test_pieces_give_the_text_back(example, write, tmp_path):
    assert train_subword_model([example / "dev.es"], tmp_path / "model", 90, jobs=1) == 90
    lines = [*read_lines(example / "test.es"), "", "½ ﬁn 漢字 a\xa0b &quot; &#124;"]
    split_text(write("text", lines), tmp_path / "pieces", tmp_path / "model")
    pieces = read_lines(tmp_path / "pieces")
    assert len(pieces[0].split()) > len(lines[0].split()) and "&quot;" in pieces[-1].split()
    assert [join_pieces(line, Subwords.SENTENCEPIECE) for line in pieces] == lines


def test_bad_subword_input(example, write, tmp_path):
    with pytest.raises(InputError, match=r"Give \d+ or more"):
        train_subword_model([example / "dev.es"], tmp_path / "model", 20)
    for content in ([], ["not a model"]):
        with pytest.raises(InputError, match="not a SentencePiece model"):
            split_text(example / "dev.es", tmp_path / "pieces", write("model", content))


def test_the_full_stop_that_ends_a_line_is_split_off(cli):
    text = "Vive en EE.UU.\nEl Sr. Paz mide 30 cm.\nBueno...\n"
    command = ["prepare", "-", "-l", "es", "--no-lowercase"]
    assert cli(*command, stdin=text).stdout == "Vive en EE.UU .\nEl Sr. Paz mide 30 cm .\nBueno ...\n"
    assert cli(*command, "--no-split-final-stop", stdin=text).stdout.startswith("Vive en EE.UU.\n")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_no_break_space_in_a_number_is_no_decimal_mark(write, language):
    preparation = Preparation(language)
    assert line_preparer(preparation)("1\xa0500\xa0000 euros") == "1 500 000 euros"
