import bz2
import codecs
import gzip
import re

import pytest

from mtfeat.config.check import check

CDEC, MOSES = b"[X] ||| a ||| b ||| F=1\n", b"a ||| b ||| 1\n"


def assert_problems(found, expected):
    found = list(found)
    assert [problem.line for problem in found] == [line for line, _ in expected], found
    for problem, (_, pattern) in zip(found, expected, strict=True):
        assert re.search(pattern, problem.message), problem


@pytest.mark.parametrize(
    ("data", "decoder", "expected"),
    [
        (codecs.BOM_UTF8 + MOSES, None, [(1, "BOM")]),
        (CDEC + CDEC[:-1] + b"\r\n", None, [(2, "CRLF")]),
        (CDEC + CDEC[:-1], None, [(2, "no newline")]),
        (MOSES[:-1] + b"\r\n" + MOSES[:-1], None, []),
        (gzip.compress(CDEC), None, [(None, r"\.gz name")]),
        (bz2.compress(CDEC), None, [(None, "bzip2")]),
        (CDEC.decode().encode("utf-16"), None, [(1, "UTF-16")]),
        (CDEC + b"[X] ||| caf\xe9 ||| b\n", None, [(2, "Latin-1")]),
        (CDEC, "moses", [(None, "convert")]),
        (
            CDEC + b"\n# note\n" + CDEC + b"[X] ||| [sic] ||| [sic] ||| F=1\n",
            None,
            [(2, "blank"), (3, "comment"), (5, "sic")],
        ),
        (b"siehe [sic] hier\n[ a ]\n", None, [(1, r"'\[sic\]'.*&#91;sic&#93;")]),
        (b"preis | menge\n", "moses", [(1, "&#124;")]),
        (b"preis | menge\n", "cdec", []),
        (b"a\n\nb|||c\n<s> d\n", "cdec", [(2, "empty line"), (3, "reference"), (4, "<s>")]),
        (b"a\n\nb\r\nc", "moses", [(4, "Moses drops it")]),
        (b"a\rb\r", None, [(1, "bare CR")]),
        (
            b' <seg id="0"> a </seg> ||| ref\n<seg id="0"> b\n',
            None,
            [(1, "leading space"), (2, "not closed"), (2, "line 1")],
        ),
        (
            b"<seg grammar='g'> a </seg>\n<seg grammar=\"old/grammar.0.gz\"> a </seg>\n",
            None,
            [(1, "quotes"), (2, "not exist")],
        ),
    ],
)
def test_every_problem_is_listed(tmp_path, data, decoder, expected):
    (tmp_path / "file").write_bytes(data)
    assert_problems(check(tmp_path / "file", decoder), expected)


def test_named_grammars_are_checked_too(tmp_path):
    for number in (0, 1, 3):
        (tmp_path / f"grammar.{number}").write_bytes(
            CDEC.replace(b"F=1", b"F=nan" if number == 1 else b"F=1")
        )
    (tmp_path / "dev").write_text('<seg grammar="grammar.1"> a </seg>\n')
    assert_problems(check(tmp_path / "dev"), [(1, "F=nan")])
    assert_problems(check(tmp_path), [(None, "grammar.2 is missing"), (1, "F=nan")])


def test_a_moses_ini_is_checked_against_its_files(tmp_path):
    (tmp_path / "table").write_text("a ||| b ||| 1 1 1 1 1 1\n")
    (tmp_path / "order").write_text("a ||| b ||| 1 1\na ||| c ||| 1\n")
    lines = ["[feature]", "PhraseDictionaryMemory name=T num-features=4 path=table", "KENLM path=lm"]
    lines += [
        "LexicalReordering name=R num-features=2 type=monotonicity-backward-fe path=order",
        "[weight]",
        "T= 1 1 1 1",
        "R= 1 1",
    ]
    (tmp_path / "ini").write_text("\n".join(lines))
    expected = [
        (2, "num-features=4.*6 scores"),
        (3, r"no line in \[weight\]"),
        (3, "not exist"),
        (2, "status 0"),
    ]
    assert_problems(check(tmp_path / "ini"), expected)


def test_a_cdec_ini_is_checked_against_its_files(tmp_path):
    (tmp_path / "w").write_text(" Glue 1\n")
    (tmp_path / "ini").write_text("formalism=scfg\nadd_pass_through_rules=false\nweights=w\ngrammar=gone\n")
    assert_problems(
        check(tmp_path / "ini"), [(2, "whatever its value"), (1, "space"), (None, "no such file")]
    )


@pytest.mark.parametrize(
    "name",
    [
        "input.en",
        "cdec-decode/input.sgm",
        "cdec-decode/cdec.ini",
        "cdec-extract/grammars",
        "moses-phrase/moses.ini",
        "moses-hier/moses.ini",
    ],
)
def test_real_files_are_sound(golden, name):
    assert list(check(golden / name)) == []


def test_the_command_prints_problems_and_exits_with_two(cli):
    result = cli("check", "-", "--limit", 1, stdin="a\n[b]\n[c]\n", status=2)
    assert result.stdout.startswith("standard input, line 2: ") and result.stdout.count("\n") == 1
    assert "2 problems" in result.stderr


def test_the_input_may_be_a_column(tmp_path):
    (tmp_path / "test.csv").write_bytes(b"id,source\r\n1,gut\r\n2,siehe [sic] hier")
    assert_problems(check(f"{tmp_path / 'test.csv'}::source"), [(2, "non-terminal")])
