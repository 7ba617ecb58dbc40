"""Each transform, followed by its inverse, gives the text back."""

import io
import random
import re
import unicodedata

import pytest
import sentencepiece

from mtfeat.migrate.step_keys import first_release_erred
from mtfeat.text.escapes import escape, unescape
from mtfeat.text.prepare import Preparation, line_preparer, restore_lines
from mtfeat.text.spelling import Sentence, Spelling
from mtfeat.text.subwords import Subwords, join_lines, join_pieces, split_text
from mtfeat.textio import read_lines

ODD = ["&", "amp;", "&lt;", "|", "[x]", "é", "漢", "🙂", "▁", "@", "<0x41>", "a", "b", "ab", "\xa0", "½"]
WORDS = {
    "en": "harbour it's don’t café cafe\u0301s ❤️ 3.5",
    "ca": "col·lecció l'aigua d'ahir novel·la mar",
    "ga": "d'ith b'fhéidir teach",
    "fi": "EU:n USA:ssa talo",
    "so": "go'aan lo'da guri",
    "cs": "rok 2010 město 7",
    "th": "น้ำ ไม่ได้ เก้าอี้",
    "yo": "ọ̀rọ̀ ẹ̀kọ́ ilé",
    "my": "မြန်မာ ကျောင်း",
    "ar": "مُدَرِّس كتاب",
    "fa": "می\u200cخواهم کتاب",
}
QUOTES = {"cs": ["„{}“", "‚{}‘", "»{}«"], "fi": ["”{}”", "»{}»"], "en": ["“{}”", "‘{}’"]}


def odd_lines(count=150):
    draw = random.Random(0)
    return [
        " ".join("".join(draw.choices(ODD, k=draw.randint(1, 4))) for _ in range(5)) for _ in range(count)
    ]


def test_escapes():
    assert [unescape(escape(line)) for line in odd_lines()] == odd_lines()


@pytest.mark.parametrize("byte_fallback", [False, True])
def test_sentencepiece(write, tmp_path, byte_fallback):
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["a ab b abab ba"] * 5),
        model_writer=model,
        vocab_size=300,
        hard_vocab_limit=False,
        byte_fallback=byte_fallback,
        normalization_rule_name="identity",
        minloglevel=2,
    )
    (tmp_path / "model").write_bytes(model.getvalue())
    lines = [escape(line) for line in odd_lines()]
    split_text(write("text", lines), tmp_path / "pieces", tmp_path / "model", jobs=1)
    pieces = read_lines(tmp_path / "pieces")
    assert any("<0xC3>" in line for line in pieces) == byte_fallback
    assert list(join_lines(pieces, "auto")) == lines
    spelling = Spelling(Subwords.SENTENCEPIECE)
    assert [" ".join(Sentence(line, spelling).words) for line in pieces] == odd_lines()


def test_broken_bytes_neither_fail_nor_break_the_line():
    assert join_pieces("▁a <0xC3> ▁b <0x0A> c", Subwords.SENTENCEPIECE) == "a\ufffd b c"


def test_bpe():
    draw = random.Random(1)
    lines = [line.replace("@", "a").replace("▁", "b") for line in odd_lines()]
    pieces = [re.sub("(?<=[^ ])(?=[^ ])", lambda _: draw.choice(["", "@@ "]), line) for line in lines]
    assert list(join_lines(pieces, "auto")) == lines


def test_the_scheme_is_found_or_checked(cli):
    assert cli("subwords", "join", "-", stdin="a light@@ house\n").stdout == "a lighthouse\n"
    assert cli("detokenize", "-", "-l", "en", stdin="a ▁ marks it .\n").stdout == "a ▁ marks it.\n"
    assert list(join_lines(["▁ 漢 " + "字 " * 30], "auto")) == ["漢" + "字" * 30]
    for text, cure in (("a light@@ house", "--subwords bpe"), ("a lighthouse", "Leave out")):
        assert (
            cure in cli("subwords", "join", "-", "--subwords", "sentencepiece", stdin=text, status=2).stderr
        )


@pytest.mark.parametrize("language", WORDS)
def test_tokenising(language):
    draw, words = random.Random(2), WORDS[language].split()
    shapes = ["{}", "{}", "{},", "({})", *QUOTES.get(language, ["«{}»", "“{}”"])]
    lines = [
        " ".join(draw.choice(shapes).format(draw.choice(words)) for _ in range(4))
        + f" {draw.choice(words)}{end}"
        for end in ".?!" * 15
    ]
    tokens = [*map(line_preparer(Preparation(language, normalize=False, lowercase=False)), lines)]
    assert not any(unicodedata.category(token[0])[0] == "M" for line in tokens for token in line.split())
    assert list(restore_lines(tokens, language)) == lines


@pytest.mark.parametrize(
    ("language", "raw", "tokens", "revision"),
    [
        ("tr", "İZMİR'E IRMAK", "izmir &apos; e ırmak", 2),
        ("az", "I\u0307lham", "ilham", 2),
        ("ca", "L'il·lusió · 3", "l&apos; il·lusió · 3", 2),
        ("sv", "S:t Erik: EU:s", "s:t erik : eu:s", 2),
        ("th", "น้ำ\u200bเย็น", "น้ำ เย็น", 2),
        ("pt-BR", "Olá, Sr. Silva.", "olá , sr. silva .", 1),
        ("en", "Cafe\u0301: I", "café : i", 1),
    ],
)
def test_what_a_language_needs(write, language, raw, tokens, revision):
    assert line_preparer(Preparation(language))(raw) == tokens
    assert first_release_erred(write("raw", [raw]), Preparation(language)) == (revision == 2)
