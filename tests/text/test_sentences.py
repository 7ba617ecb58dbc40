import gzip

import pytest

from mtfeat.config.segments import read_segments
from mtfeat.errors import InputError
from mtfeat.text.sentences import iter_sentences, read_sentence_file
from mtfeat.textio import read_lines
from mtfeat.tuning.dev_set import read_dev_set

LINES = ["R&D is <b>cheap</b> & 2 < 3.", "", 'See x?a=1&copy=2, "now".']
SEGS = ['<seg id="1"> R&D is <b>cheap</b> &amp; 2 < 3. </seg>', '<seg id="2"></seg>']
LAST = "<seg id=1>See x?a=1&copy=2,\n  &quot;now&#34;.</seg>"
XML = """<?xml version="1.0" encoding="utf-8"?>
<dataset id="toy"><collection id="general">
<doc id="d1" origlang="en">
  <src lang="en"><p><seg id="1">one</seg><seg id="2"><![CDATA[two &amp;]]></seg></p></src>
  <ref lang="es" translator="A"><p><seg id="1">uno</seg><seg id="2">dos</seg></p></ref>
  <ref lang="es" translator="B"><p><seg id="1">una</seg><seg id="2"/></p></ref>
  <hyp lang="es" system="X"><p><seg id="1">x1</seg><seg id="2">x2</seg></p></hyp>
  <hyp lang="es" system="Y"><p><seg id="1">y1</seg><seg id="2">y2</seg></p></hyp>
</doc>
<doc id="suite" testsuite="grammar"><src lang="en"><p><seg id="1">left out</seg></p></src></doc>
<doc id="d2"><src lang="en"><p><seg id="1">three</seg></p></src>
  <ref lang="es" translator="B"><p><seg id="1">tres</seg></p></ref>
  <hyp lang="es" system="Y"><p><seg id="1">y3</seg></p></hyp>
</doc>
</collection></dataset>
"""


@pytest.fixture
def save(tmp_path):
    def save_text(text, name="set"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save_text


def sgml(kind, *documents):
    body = "".join(
        f'<doc docid="{name}" sysid="{system}">\n<p>\n'
        + "".join(f'<seg id="{n}">{line}</seg>\n' for n, line in enumerate(lines, 1))
        + "</p>\n</doc>\n"
        for name, system, lines in documents
    )
    return f'<{kind} setid="toy">\n{body}</{kind}>\n'


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ('<refset setid="a">', "</refset>"),
        ('<?xml version="1.0"?>\n<!DOCTYPE mteval SYSTEM "x.dtd">\n<mteval><srcset>', "</srcset></mteval>"),
        ("<!-- no wrapper -->", ""),
    ],
)
def test_each_dialect_gives_the_sentences_and_documents(save, start, end):
    first, second = f'<DOC docid="a"><title>no sentence</title><hl>{"".join(SEGS)}</hl></DOC>', LAST
    path = save(f"{start}\n{first}\n<doc docid=b>\n{second}\n</doc>\n{end}")
    found = read_sentence_file(path, "reference")
    assert (found.lines, found.documents) == (LINES, ["a", "a", "b"])
    assert [segment.text for segment in read_segments(path)] == LINES


@pytest.mark.parametrize("encode", [lambda text: text.replace("\n", "\r\n").encode("utf-16"), str.encode])
def test_one_xml_file_holds_every_side(tmp_path, encode):
    path = tmp_path / "set"
    path.write_bytes(gzip.compress(encode(XML)))
    assert read_sentence_file(path, "source").lines == ["one", "two &amp;", "three"]
    references = read_sentence_file(path, "reference").versions.values()
    assert list(references) == [["uno", "dos", "tres"], ["una", "dos", "tres"]]
    assert read_sentence_file(path, "output").versions == {"X": ["x1", "x2", ""], "Y": ["y1", "y2", "y3"]}
    with pytest.raises(InputError, match=r"several sides.*\(en, es\)"):
        list(iter_sentences(path))


def test_prepare_takes_the_side_of_its_language(cli, save, tmp_path):
    result = cli("prepare", "-l", "es", save(XML), "-o", tmp_path / "out")
    assert read_lines(tmp_path / "out") == ["uno", "dos", "tres"]
    assert "2 references" in result.stderr


def test_a_dev_set_gets_every_reference_in_the_sources_order(save):
    source = save(sgml("srcset", ("a", "", ["one"]), ("b", "", ["two"])), "source")
    documents = [("b", "r1", ["dos"]), ("a", "r1", ["uno"]), ("a", "r2", ["una"]), ("b", "r2", ["2"])]
    segments, references = read_dev_set(source, [save(sgml("refset", *documents))])
    assert [segment.text for segment in segments] == ["one", "two"]
    assert references == [["uno", "dos"], ["una", "2"]]


@pytest.mark.parametrize(
    "text",
    ['<doc id="12" title="A">\nNo segments.\n</doc>\n', "<p>\na <seg> b\n", "a\n<refset>\n<seg id=1>\n"],
)
def test_other_text_is_left_alone(save, text):
    assert list(iter_sentences(save(text))) == text.splitlines()


def test_seg_lines_without_their_set(save):
    assert list(iter_sentences(save("\n".join([*SEGS, SEGS[1]])))) == [LINES[0], "", ""]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("one</seg>", "one", "line 4: <seg> is not closed"),
        ('<seg id="2">', "", "line 5: </seg> closes nothing"),
        ("</refset>", "", "line 1: <refset> is not closed"),
    ],
)
def test_a_damaged_set_is_refused(save, old, new, message):
    with pytest.raises(InputError, match=message):
        read_sentence_file(save(sgml("refset", ("a", "r", ["one", "two"])).replace(old, new)), "reference")


def test_sources_alone_are_no_references(save):
    path = save('<dataset><doc id="d"><src lang="en"><seg id="1">one</seg></src></doc></dataset>')
    with pytest.raises(InputError, match="holds no references"):
        read_sentence_file(path, "reference")


def test_newstest2011(data):
    found = read_sentence_file(data / "en-es" / "newstest2011-src.en.sgm.gz", "source")
    assert found.documents == [
        line.split("\t")[0] for line in read_lines(data / "en-es/newstest2011.docs.tsv")
    ]
    plain = read_lines(data / "en-es" / "newstest2011.raw.en")
    differing = [
        n for n, pair in enumerate(zip(found.lines, plain, strict=True)) if len({*map(str.strip, pair)}) > 1
    ]
    assert differing == [2992]  # where the set also has the French original


@pytest.mark.parametrize(
    ("rest", "complaint"),
    [
        (["", "plain", SEGS[1]], "3.*in no <seg>"),
        (["plain"], "2.*in no <seg>"),
        (['<seg id="2'], "2.*not closed"),
    ],
)
def test_no_line_after_a_bare_seg_is_dropped(write, rest, complaint):
    with pytest.raises(InputError, match=f"set, line {complaint}"):
        list(iter_sentences(write("set", [SEGS[0], *rest])))


def test_a_column_chooses_a_side_or_an_attribute_of_the_documents(save):
    path = save(XML)
    assert list(iter_sentences(f"{path}::en")) == ["one", "two &amp;", "three"]
    assert list(iter_sentences(f"{path}::reference")) == ["uno", "dos", "tres"]
    assert list(iter_sentences(f"{path}::origlang")) == ["en", "en", ""]
    assert read_sentence_file(path, "document").lines == ["d1", "d1", "d2"]
    with pytest.raises(InputError, match="columns are source, reference, output, A, B, X, Y, id, origlang"):
        read_sentence_file(f"{path}::fr", "source")


def test_a_column_chooses_a_translator_or_a_system(save):
    path = save(XML)
    assert list(iter_sentences(f"{path}::B")) == ["una", "", "tres"]
    assert list(iter_sentences(f"{path}::Y")) == ["y1", "y2", "y3"]
    with pytest.raises(InputError, match=r"several systems \(X, Y\).*::X"):
        list(iter_sentences(f"{path}::output"))


def test_a_title_may_hold_a_segment(save):
    path = save('<refset><doc docid="a"><title><seg id="1">A house</seg></title></doc></refset>')
    assert list(iter_sentences(path)) == ["A house"]
