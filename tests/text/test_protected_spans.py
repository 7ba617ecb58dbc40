"""Spans are found, and put back wherever a decoder moves them. The sentences are model-written."""

import pytest

from mtfeat.system.text_pipeline import TextPipeline
from mtfeat.text.prepare import Preparation

PIPELINE = TextPipeline(Preparation("en", lowercase=False), "en")


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("See (https://a.org/Go_(game)), or www.a.org.", ["https://a.org/Go_(game)", "www.a.org"]),
        ("Ask <o'neil@a.co.uk> at example.com, a.de/x.", ["o'neil@a.co.uk", "example.com", "a.de/x"]),
        ('<a href="x y">%s</a> %1$d {{ n }}', ['<a href="x y">', "%s", "</a>", "%1$d", "{{ n }}"]),
        ("At 10:30, on 03/04/2025.", ["10:30", "03/04/2025"]),
        ("If a < b or c > d, 5% do, 5%de, $5, 3/4, R&D; e.g. {in short} end.Next", []),
    ],
)
def test_what_is_protected(line, wanted):
    assert [span.text for span in PIPELINE.spans(line)] == wanted


def test_an_address_ends_where_japanese_goes_on():
    spans = TextPipeline(Preparation("ja"), "en").spans("詳細はhttps://a.jp/xを、連絡はdesk@a.jpへ。")
    assert [span.text for span in spans] == ["https://a.jp/x", "desk@a.jp"]


@pytest.mark.parametrize(
    "line",
    [
        'Open the <b>file</b>, <i>"now"</i>.',
        "<p><b>Note:</b> Mr. {name}'s %d%% is {a}:{b}, or %dpx.</p>",
        "One<br/>two <br> three</td><td>four",
        "AT&amp;T wrote to <desk@a.org> (see https://a.org/?q=1).",
        "<br/>",
        "Ⰰ {a}  {b} ⟦ x ⟧",
    ],
)
def test_a_line_that_is_copied_comes_back(line):
    assert PIPELINE.text(PIPELINE.words(PIPELINE.tokens(line)), line) == line


@pytest.mark.parametrize(
    ("source", "order", "wanted"),
    [
        ("a <b>c</b> d", [4, 3, 2, 1, 0], "d <b>c</b> a"),
        ("<p>a %s b %d</p>", [4, 5, 3, 2, 0, 1], "<p>%s b %d a</p>"),
        ("a {x} b {y}", [3, 2, 1, 0], "{y} b {x} a"),
        ("a <b>c</b>.", [1, 2, 3, 0, 4], "<b>c</b> a."),
        ("a {x} b", [0, 2], "a b {x}"),
    ],
)
def test_reordering_leaves_markup_sound(source, order, wanted):
    tokens = PIPELINE.tokens(source).split()
    assert PIPELINE.text(PIPELINE.words(" ".join(tokens[index] for index in order)), source) == wanted
