import bz2
import codecs
import gzip
import lzma
import re
import shutil

import pytest

from mtfeat.config.moses_ini import read_moses_config
from mtfeat.config.segments import read_segments
from mtfeat.errors import InputError
from mtfeat.features import NoSeg, SegOn
from mtfeat.system.annotate import annotate
from mtfeat.textio import read_lines

INI = """[feature]
PhraseDictionaryMemory name=TM num-features={} path=table input-factor=0 output-factor=0
[weight]
TM= {}
[threads]
4
"""


def run(input, output, **settings):
    return annotate(input, output, [SegOn(), NoSeg()], **{"jobs": 1, **settings})


def annotated(tmp_path, text, **settings):
    (tmp_path / "table").write_bytes(text if isinstance(text, bytes) else text.encode())
    run(tmp_path / "table", tmp_path / "out", **settings)
    return (tmp_path / "out").read_text()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("[X] ||| a b", "[X] ||| a b ||| ||| SegOn=1"),
        ("[X] ||| a b ||| c", "[X] ||| a b ||| c ||| SegOn=1"),
        ("[X] ||| a ||| c |||", "[X] ||| a ||| c ||| NoSeg=1"),
        ("[X] ||| a ||| c |||  ||| 0-0", "[X] ||| a ||| c ||| NoSeg=1  ||| 0-0"),
        (
            "[X]\t|||  x|||y | ||| [sic] ||| 0.5;F=1e-05  ||| 0-0 ",
            "[X]\t|||  x|||y | ||| [sic] ||| 0.5;F=1e-05 SegOn=1  ||| 0-0 ",
        ),
        ("[X] ||| [ a\u00a0b ||| [ ||| F=-0", "[X] ||| [ a\u00a0b ||| [ ||| F=-0 SegOn=1"),
        ("a b ||| c ||| 0.5", "a b ||| c ||| 0.5 2.718281828 1"),
        (
            "a|N ||| c|N ||| .5 ||| 0-0 ||| 4 1 ||| |||",
            "a|N ||| c|N ||| .5 1 2.718281828 ||| 0-0 ||| 4 1 ||| |||",
        ),
        (
            "a [X] ||| c [X] ||| 1 ||| ||| ||| ||| {{Tree [X c]}}",
            "a [X] ||| c [X] ||| 1 1 2.718281828 ||| ||| ||| ||| {{Tree [X c]}}",
        ),
    ],
)
def test_values_go_in_their_field_and_nothing_else_changes(tmp_path, line, expected):
    assert annotated(tmp_path, line + "\n") == expected + "\n"


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        ("", " ||| ||| ||| SegOn 1"),
        (" ||| 0-0 ||| 1 ||| |||", " ||| 0-0 ||| 1 ||| SegOn 1 |||"),
        (" ||| ||| ||| s 2", " ||| ||| ||| s 2 SegOn 1"),
    ],
)
def test_sparse_features_go_in_field_six(tmp_path, tail, expected):
    assert annotated(tmp_path, f"a b ||| c ||| 1{tail}\n", sparse=True) == f"a b ||| c ||| 1{expected}\n"


SAVED = {
    "bom": lambda data: codecs.BOM_UTF8 + data,
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "unended": lambda data: data[:-1],
    "blank lines": lambda data: b"\n" + data + b" \n",
    "utf-16": lambda data: data.decode().encode("utf-16"),
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
}


@pytest.mark.parametrize("form", SAVED)
def test_files_as_people_save_them(tmp_path, form):
    data = SAVED[form]("[X] ||| él va ||| x ||| F=1\n[X] ||| él ||| y ||| F=2\n".encode())
    expected = "[X] ||| él va ||| x ||| F=1 SegOn=1\n[X] ||| él ||| y ||| F=2 NoSeg=1\n"
    assert annotated(tmp_path, data) == expected
    (tmp_path / "a földer").mkdir()
    (tmp_path / "a földer/grammar.0").write_bytes(data)
    (tmp_path / "text").write_bytes(SAVED[form.replace("blank lines", "bom")]("él va\n".encode()))
    run(tmp_path / "a földer", tmp_path / "új", source=tmp_path / "text")
    assert gzip.decompress((tmp_path / "új/grammar.0.gz").read_bytes()).decode() == expected
    assert [segment.text for segment in read_segments(tmp_path / "új/input.sgm")] == ["él va"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"[X] ||| a ||| caf\xe9\n", "line 1: .*Latin-1"),
        (gzip.compress(b"[X] ||| a ||| b\n" * 99)[:-9], "cut off"),
    ],
)
def test_a_damaged_grammar_leaves_no_output(grammars, tmp_path, data, message):
    input = grammars({"a": ["a"], "b": ["b"]})
    (tmp_path / "in/grammar.1.gz").write_bytes(data)
    with pytest.raises(InputError, match=f"grammar.1.gz.*{message}"):
        run(input, tmp_path / "out", jobs=2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "in.sgm"]


def test_removing_the_features_gives_back_real_grammars(golden, tmp_path):
    summary = run(golden / "cdec-decode/input.sgm", tmp_path / "out", jobs=2)
    removed = 0
    for old, new in zip(*map(read_segments, (golden / "cdec-decode/input.sgm", summary.input)), strict=True):
        bare, count = re.subn(
            rb" (SegOn|NoSeg)=1(?= \|\|\| )", b"", gzip.decompress(new.grammars[0].read_bytes())
        )
        assert bare == gzip.decompress(old.grammars[0].read_bytes())
        assert (new.id, new.text, new.grammars[0].parent) == (old.id, old.text, tmp_path / "out")
        removed += count
    assert removed == summary.rules == 28_494


@pytest.mark.parametrize("table", ["moses-phrase/phrase-table.gz", "moses-hier/rule-table.gz"])
def test_removing_the_columns_gives_back_real_tables(golden, tmp_path, table):
    run(golden / table, tmp_path / "out.gz", jobs=2)
    rows = (line.split(" ||| ") for line in read_lines(tmp_path / "out.gz"))
    assert [" ||| ".join([*r[:2], r[2].rsplit(" ", 2)[0], *r[3:]]) for r in rows] == read_lines(
        golden / table
    )


def test_a_late_fault_in_a_long_table_names_its_line(tmp_path):
    with pytest.raises(InputError, match=r"table, line 80001: score 2 \(in field 3\) is '--'"):
        annotated(tmp_path, "haus ||| house ||| 0.5 0.5\n" * 80_000 + "haus ||| house ||| 0.5 --\n", jobs=2)
    assert [path.name for path in tmp_path.iterdir()] == ["table"]


@pytest.mark.parametrize("short", [0, 1, 2])
def test_the_ragged_row_is_blamed_wherever_it_is(tmp_path, short):
    rows = (f"a ||| b ||| {'0.1 ' * (4 if index == short else 5)}\n" for index in range(3))
    with pytest.raises(InputError, match=f"line {short + 1}: the rule has 4 scores, where the table has 5"):
        annotated(tmp_path, "".join(rows))


@pytest.mark.parametrize(
    ("line", "sparse"),
    [("[X] ||| a ||| b ||| F=1", False), ("a ||| b ||| 1", False), ("a ||| b ||| 1", True)],
)
def test_annotating_twice_is_refused(tmp_path, line, sparse):
    annotated(tmp_path, line + "\n", sparse=sparse)
    with pytest.raises(InputError, match=r"already ha(s|ve) (SegOn|NoSeg)"):
        run(tmp_path / "out", tmp_path / "again", sparse=sparse)


@pytest.fixture
def ini(tmp_path):
    (tmp_path / "table").write_text("a b ||| x ||| 0.1 0.2\nc ||| y ||| 0.3 0.4\n")
    (tmp_path / "moses.ini").write_text(INI.format(2, "0.5 0.6"))
    (tmp_path / "text").write_text("c\n\na b c\n")
    return tmp_path / "moses.ini"


@pytest.mark.parametrize("sparse", [False, True])
def test_the_new_ini_matches_the_new_table(ini, tmp_path, sparse):
    config = read_moses_config(run(ini, tmp_path / "out", sparse=sparse).config)
    assert config.weights() == {"TM_0": 0.5, "TM_1": 0.6, "SegOn": 0, "NoSeg": 0}
    scores = read_lines(config.tables[0].path)[0].split(" ||| ")[2].split()
    assert len(scores) == config.tables[0].size == (2 if sparse else 4)
    for again in (tmp_path / "out", tmp_path / "out/moses.ini"):
        with pytest.raises(InputError, match="already have SegOn"):
            run(again, tmp_path / "again")


@pytest.mark.parametrize(
    ("count", "weights", "message"),
    [(1, "1", "num-features=1, but its rules have 2"), (2, "1", "2 scores but 1 weights")],
)
def test_an_ini_that_disagrees_is_refused(ini, tmp_path, count, weights, message):
    ini.write_text(INI.format(count, weights))
    with pytest.raises(InputError, match=message):
        run(ini, tmp_path / "out")


@pytest.mark.parametrize("entry", ["", "moses.ini", "input.sgm"])
def test_a_cut_is_annotated_again_after_a_move(ini, tmp_path, entry):
    assert annotate(ini, tmp_path / "cut", [], source=tmp_path / "text").rules == 3
    (tmp_path / "table").unlink()
    (tmp_path / "cut").rename(tmp_path / "moved")
    config = read_moses_config(run(tmp_path / "moved" / entry, tmp_path / "out").config)
    assert (config.tables[0].is_per_sentence, config.tables[0].path) == (True, tmp_path / "out")
    assert config.tables[0].dense_names == ["TM_0", "TM_1", "SegOn", "NoSeg"]
    assert config.get("threads") is None
    assert [len(read_lines(tmp_path / f"out/grammar.{n}.gz")) for n in range(3)] == [1, 0, 2]


def test_a_cdec_ini_gets_its_grammar_cut(tmp_path, added):
    (tmp_path / "g").write_text("[X] ||| a b ||| x ||| F=1\n[X] ||| c ||| y ||| F=1\n")
    (tmp_path / "cdec.ini").write_text("formalism=scfg\ngrammar=g\n")
    (tmp_path / "text").write_text("a b\n")
    summary = run(tmp_path / "cdec.ini", tmp_path / "out", source=tmp_path / "text")
    assert summary.config.read_text() == "formalism=scfg\n"
    assert added(tmp_path / "out/grammar.0.gz") == {"a b": {"SegOn": 1}}


def test_grammars_go_by_id_and_stale_paths_are_rewritten(grammars, added, tmp_path):
    first, second = grammars({"a b": ["a b"], "c": ["c"]}).read_text().splitlines()
    (tmp_path / "in/input.sgm").write_text(f"{second} ||| ref\n{first}\n")
    shutil.copytree(tmp_path / "in", tmp_path / "copy")
    (tmp_path / "in/grammar.1.gz").write_bytes(b"")  # the copy's lines still name this one
    run(tmp_path / "copy", tmp_path / "out")
    assert (
        read_lines(tmp_path / "out/input.sgm")[0]
        == f'<seg grammar="{tmp_path}/out/grammar.1.gz" id="1"> c </seg> ||| ref'
    )
    assert added(tmp_path / "out/grammar.1.gz") == {"c": {"NoSeg": 1}}


def test_missing_grammars_are_named(grammars, tmp_path):
    input = grammars({"a": ["a"], "b": ["b"], "c": ["c"]})
    (tmp_path / "in/grammar.2.gz").rename(tmp_path / "in/grammar.10.gz")
    with pytest.raises(InputError, match=r"grammar\.2 is missing"):
        run(tmp_path / "in", tmp_path / "out")
    with pytest.raises(InputError, match=r"in.sgm, line 3: .*grammar.2.gz does not exist"):
        run(input, tmp_path / "out")


def test_the_wrong_source_text_draws_a_warning(grammars, tmp_path, caplog):
    grammars({"a b": ["a b"]})
    (tmp_path / "text").write_text("A B\n")
    run(tmp_path / "in", tmp_path / "out", source=tmp_path / "text")
    assert "1 of 1 rules do not match" in caplog.text


@pytest.mark.parametrize("output", ["in", "in.sgm", "."])
def test_no_input_is_overwritten(grammars, tmp_path, output):
    with pytest.raises(InputError, match="overwrite"):
        run(grammars({"a": ["a"]}), tmp_path / output)


def test_a_table_goes_through_a_pipe(cli):
    result = cli("annotate", "-", "-o", "-", stdin="[X] ||| a b ||| c ||| F=1\n")
    assert result.stdout == "[X] ||| a b ||| c ||| F=1 SegOn=1\n"
