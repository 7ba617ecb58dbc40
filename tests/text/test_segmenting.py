import pytest

from mtfeat.cache import as_recorded
from mtfeat.text.prepare import Preparation, line_preparer, prepare_corpus, restore_text
from mtfeat.text.segmenting import segmenter_for
from mtfeat.text.spelling import Sentence, Spelling


@pytest.mark.parametrize(
    ("language", "line", "tokens"),
    [
        ("ja", "私は1,200円でWi-Fiを買った。", "私 は 1,200 円 で wi-fi を 買っ た 。"),
        ("zh", "我们明天去北京。", "我们 明天 去 北京 。"),
        ("th", "ฉันรักแมว เขารักหมา", "ฉัน รัก แมว ␣ เขา รัก หมา"),
    ],
)
def test_words_are_found_and_numbers_stay_whole(language, line, tokens):
    segmenter = segmenter_for(language)
    if not segmenter.is_installed:
        pytest.skip(f"needs {segmenter.install_command}")
    assert line_preparer(Preparation(language, segmenter=segmenter.name))(line) == tokens


def test_a_segmenter_is_part_of_a_key_only_if_there_is_one():
    assert "segmenter" not in as_recorded(Preparation("ja"))
    assert as_recorded(Preparation("ja", segmenter="mecab"))["segmenter"] == "mecab"


def test_pieces_of_unsegmented_text_are_its_words():
    line = "▁私は 毎朝 NH K の ニュースを 見ています ▁。"
    spelling = Spelling.of("auto", [line])
    assert Sentence(line, spelling).words == ["私は", "毎朝", "NHK", "の", "ニュースを", "見ています", "。"]
    assert [word for word, _ in spelling.whole_words(["K", "の", "ニュースを"])] == ["の", "ニュースを"]
    assert Sentence("▁the ▁ne ws", spelling).words == ["the", "news"]


def test_pieces_of_segmented_text_are_joined_into_its_words():
    line = "▁私 ▁は ▁毎 朝 ▁見る"
    assert Sentence(line, Spelling.of("auto", [line])).words == ["私", "は", "毎朝", "見る"]


@pytest.mark.parametrize("tokens", ["ฉัน รัก แมว มาก ␣ เขา รัก หมา 2 ตัว", "ฉันรักแมวมาก เขารักหมาของเขา"])
def test_thai_keeps_only_the_spaces_between_clauses(tokens):
    expected = "ฉันรักแมวมาก เขารักหมา 2 ตัว" if "␣" in tokens else tokens
    assert list(restore_text([tokens], "th", "auto", "-")) == [expected]


@pytest.mark.skipif(not segmenter_for("th").is_installed, reason="needs the extra th")
@pytest.mark.parametrize("line", ["ฉัน รัก แมว มาก", "ฉันรักแมวมาก", "ฉัน\u200bรัก\u200bแมว\u200bมาก"])
def test_text_that_is_segmented_already_keeps_its_words(write, tmp_path, line):
    preparation = Preparation("th", segmenter="newmm")
    prepare_corpus(
        [write("raw", [line])], [tmp_path / "words"], [preparation], keep_segmentation=True, jobs=1
    )
    assert (tmp_path / "words").read_text() == "ฉัน รัก แมว มาก\n"
