import pytest

from mtfeat.composition.pairs import Pair, read_pairs
from mtfeat.errors import InputError

PPDB_1 = """\
[NP] ||| youth ||| young people ||| p(e|f)=0.69315 Lex(e|f)=62.9 ||| 0-0 0-1
[NN] ||| child ||| kid ||| p(e|f)=1 ||| 0-0
[NP] ||| 10 years ||| decade ||| p(e|f)=1 ||| 0-0
[NP] ||| [JJ,1] people ||| [JJ,1] ||| p(e|f)=1 ||| 0-0
[NP] ||| such activities ||| those activities ||| p(e|f)=1 ||| 0-0 1-1
"""


@pytest.fixture
def read(tmp_path):
    def from_text(text):
        (tmp_path / "pairs").write_text(text)
        return list(read_pairs(tmp_path / "pairs"))

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        PPDB_1,
        "[NP] ||| young people ||| youth ||| PPDB2.0Score=5.3 MVLSASim=NA ||| 0-0 1-0 ||| Equivalence\n",
        "young people\tyouth\n",
        "youth\tyoung people\t0.5\n",
        "young\tpeople\tyouth\n\n",
        "young people youth\n",
        '# Exported: today\n"word1"\t"word2"\t"target"\n"young"\t"people"\t"youth"\n',
        "young\tpeople\tyouth\t0.5\t12\n",
        "word1\tword2\ttarget\tprobability\tcount\nyoung\tpeople\tyouth\t0.5\t12\n",
        "young\tpeople\tyouth\t0.5\nTotal\t\t\t0.5\n",
        "Word 1;Word 2;Target\nyoung;people;youth\n;many;lots\n",
        'Target,Word1,Word2\n"youth",young,people\n',
    ],
)
def test_every_layout_gives_the_same_pair(read, text):
    assert read(text) == [Pair("young", "people", "youth")]


@pytest.mark.parametrize(
    "text",
    [
        "split\tword1\ttag1\tword2\ttag2\ttarget\ntrain\twife\tNN\t&apos;s\tPOS\twife\n",
        "wife\tNN\t's\tPOS\twife\n",
        "wife#NN 's#POS\twife#NN\n",
    ],
)
def test_tags_and_escapes(read, text):
    assert read(text) == [Pair("wife", "'s", "wife", ("NN", "POS"))]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\tc\nlonely\n", "line 2"),
        (PPDB_1 + "[NP] ||| cut", "line 6"),
        ("just a line of text\n", "line 1"),
        ("word2\ttag2\ttarget\na\tNN\tb\n", "line 1"),
        ("", "empty"),
    ],
)
def test_bad_lines_are_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_real_files(data, unfetched):
    assert 25_000 < sum(1 for _ in read_pairs(data / "ppdb/pairs.tsv")) <= 25_300
    for name in ("ppdb/ppdb-1.0.txt", "ppdb/ppdb-2.0.txt"):
        assert not list(read_pairs(unfetched(name)))
