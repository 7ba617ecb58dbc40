import pytest

from mtfeat.corpus.alignment_text import count_alignment_lines
from mtfeat.corpus.pivot import pivot_paraphrases
from mtfeat.errors import InputError
from mtfeat.textio import read_lines

PAIRS = [
    *[("young people", "jóvenes", "0-0 1-0")] * 3,
    ("young people", "gente joven", "0-1 1-0"),
    *[("youth", "jóvenes", "0-0")] * 2,
    ("young", "jóvenes", "0-0"),
    *[("&quot; youth", "jóvenes", "0-0 1-0")] * 4,
]


def pivot(write, pairs, **settings):
    paths = [write(f"side{side}", lines) for side, lines in enumerate(zip(*pairs, strict=True))]
    pivot_paraphrases(*paths, paths[0].with_name("out"), **settings)
    return read_lines(paths[0].with_name("out"))


def test_probabilities_worked_by_hand(write):
    # p(jóvenes | young people) = 3/4; p(youth | jóvenes) = 2/10; p(young | jóvenes) = 1/10.
    assert pivot(write, PAIRS, min_probability=0.01) == [
        "word1\tword2\ttarget\tprobability\tcount",
        "young\tpeople\tyouth\t0.15\t4",
        "young\tpeople\tyoung\t0.075\t4",
    ]


def test_filters(write, caplog):
    assert len(pivot(write, PAIRS)) == len(pivot(write, PAIRS, min_probability=0.01, keep_repeats=False)) == 2
    assert len(pivot(write, PAIRS, min_count=5)) == 1 and "no paraphrase" in caplog.text


def test_pieces_give_the_paraphrases_of_their_words(write):
    pieces = [*[("▁you ng ▁people", "▁jóven es", "1-0 2-0 2-1")] * 3, ("▁you th", "▁jóven es", "0-0 1-1")]
    assert pivot(write, pieces, subwords="sentencepiece")[1:] == ["young\tpeople\tyouth\t0.25\t3"]
    with pytest.raises(InputError, match="side2, line 5: the alignment point 2-0 is outside"):
        pivot(write, [*pieces, ("▁a b", "▁c", "2-0")], subwords="sentencepiece")


def test_the_example_has_paraphrases(cli, example):
    source, target, links = (example / f"train.{name}" for name in ("en", "es", "align"))
    result = cli("pivot", "--source", source, "--target", target, "--alignment", links, "-o", "-")
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    assert ["young", "dog", "puppy"] in [row[:3] for row in rows] and {len(row) for row in rows} == {5}


@pytest.mark.parametrize("subwords", [None, "sentencepiece"])
def test_links_may_end_in_blank_lines(write, tmp_path, subwords):
    mark = "▁" if subwords else ""
    texts = (
        write("f", [f"{mark}young {mark}people", f"{mark}youth", f"{mark}so"]),
        write("e", ["j", "j", "x"]),
    )
    links = ["0-0 1-0", "0-0", "", " ", ""]
    assert (
        count_alignment_lines(write("links", links), 3) == 3
        and count_alignment_lines(write("more", [*links, "0-0"]), 3) == 6
    )
    assert (
        pivot_paraphrases(*texts, tmp_path / "links", tmp_path / "out", min_count=1, subwords=subwords) == 1
    )
    with pytest.raises(InputError, match="has 6 lines"):
        pivot_paraphrases(*texts, tmp_path / "more", tmp_path / "out", subwords=subwords)
