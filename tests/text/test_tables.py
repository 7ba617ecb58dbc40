import csv
import io
import json
import math
import random
import re
import shlex

import pytest

from mtfeat.errors import InputError
from mtfeat.text.numbers import parse_numbers
from mtfeat.text.sentences import iter_decoder_input, iter_sentences, read_sentence_file, sentence_blocks
from mtfeat.text.tables import find_table
from mtfeat.text.text_file import TextFile

SOURCES = ['He said "no", twice.', "The boat is red; it floats.", "We eat bread."]
TARGETS = ["Dijo «no», dos veces.", '"El barco" es rojo.', "Comemos pan."]
RECORDS = [{"source": source, "target": target} for source, target in zip(SOURCES, TARGETS, strict=True)]
ROWS = [["source", "target"], *zip(SOURCES, TARGETS, strict=True)]


def spreadsheet(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


FORMS = {
    "corpus": "".join(f"{source}\t{target}\n" for source, target in ROWS),
    "bars": "".join(f"{source} ||| {target}\n" for source, target in ROWS),
    "tabs": spreadsheet(ROWS, delimiter="\t"),
    "commas": spreadsheet(ROWS),
    "semicolons": "\ufeff" + spreadsheet(ROWS, delimiter=";"),
    "all quoted": spreadsheet(ROWS, delimiter="\t", quoting=csv.QUOTE_ALL),
    "titles": spreadsheet([["Our test set", ""], ["", ""], *ROWS[:2], ["", ""], *ROWS[2:], ["", ""]]),
    "joined": spreadsheet([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "lines": "".join(json.dumps(record) + "\n\n" for record in RECORDS),
    "nested": "".join(json.dumps({"pair": record}) + "\n" for record in RECORDS),
    "records": json.dumps(RECORDS, indent=2),
    "wrapped": json.dumps({"version": 1, "data": RECORDS}),
    "columns": json.dumps({"source": SOURCES, "target": TARGETS}, indent=1),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_column_by_name_or_number_and_the_refusal_without_one(tmp_path, form):
    path = tmp_path / "our pairs"
    path.write_text(FORMS[form], newline="")
    assert list(iter_sentences(f"{path}::Target")) == TARGETS
    assert list(iter_sentences(f"{path}::1")) == SOURCES
    with pytest.raises(InputError, match=r"columns are 1 \S*source, 2 \S*target") as refusal:
        list(iter_sentences(path))
    source, target, whole = (shlex.split(each)[0] for each in re.findall("'/[^']*'", refusal.value.message))
    assert list(iter_sentences(source)) == SOURCES
    assert list(iter_sentences(target)) == TARGETS
    assert list(iter_sentences(whole)) == FORMS[form].removeprefix("\ufeff").splitlines()


def test_what_the_csv_module_writes_is_read_back(tmp_path):
    rng = random.Random(0)
    for _ in range(200):
        cells = ["w" + "".join(rng.choices('ab ,;"\né', k=6)) + "z" for _ in range(12)]
        rows = [["id", "text"], *enumerate(cells)]
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
        (tmp_path / "t").write_text(spreadsheet(rows, delimiter=rng.choice(",;\t"), quoting=quoting))
        table = find_table(TextFile(tmp_path / "t"))
        assert [row.cells[1] for row in table.rows] == cells


@pytest.mark.parametrize(
    "lines",
    [
        ["Yes, we can.", "No, we cannot.", "Well, perhaps.", "Oh, no.", "So, then."],
        ["yes , we can ,", "no , we cannot ,"] * 3,
        ["one two ,"] * 6,
        ["It costs 1,000 euros.", "2,000 men came."] * 3,
        ["it &apos;s red", "he &apos;s here"] * 3,
        ["One line.", "A stray\ttab.", "Another line."],
        ["\tIndented.", "\tAnd again.", "Trailing.\t"],
        ["{laughs} That is it.", "{0} files were copied."],
        ['{"a": 1} is an object.', "And more."],
        ["[1] A footnote, too.", "[2]"],
        ['"Hello," he said.', '"Bye."'],
        ["a ||| b", "c", "d"],
        ["0,5", "0,25", "1,75"] * 2,
    ],
)
def test_prose_stays_plain_lines(write, lines):
    assert find_table(TextFile(write("text", lines))) is None
    assert list(iter_sentences(write("text", lines))) == lines


def test_quotes_in_a_corpus_are_text_and_its_blank_lines_stay(write):
    pairs = [('"It opens here.', "Uno."), ("", ""), ('And ends here."', '"Dos."'), ("Three.", "")]
    path = write("pairs.tsv", ["\t".join(pair) for pair in pairs])
    assert list(zip(iter_sentences(f"{path}::1"), iter_sentences(f"{path}::2"), strict=True)) == pairs


def test_a_large_table_is_streamed(write):
    path = write("pairs.tsv", [*(f"word {n}\tpalabra {n}" for n in range(20_000)), "no tab"])
    blocks = sentence_blocks(f"{path}::2", size=100)
    assert next(blocks)[1].startswith(b"palabra 0\npalabra 1\n")
    with pytest.raises(InputError, match="line 20001: this row has no column 2"):
        list(blocks)


@pytest.mark.parametrize(
    ("lines", "column", "complaint"),
    [
        (["a\tb", "c\td", "e\tf\tg"], "2", "line 3: this row has 3 cells"),
        (["a\tb", "c\td"], "3", "no column '3'"),
        (["One, two.", "Three."], "2", "no column '2'"),
        (['{"a": "x"}', '{"a": "y"}', '{"a": "z'], "a", "line 3: this is not valid JSON"),
        (['{"a": "x"}', '{"b": "y"}'], "a", "line 2: this row has no column 'a'"),
        (['{"a": ["x", "y"]}'] * 2, "a", "line 1: this row has several values"),
        (["id,text", "1,a", '2,"b'], "text", "line 3: this row cannot be read"),
        (["text\ttext", "a\tb"], "text", "several columns are called"),
    ],
)
def test_a_faulty_table_is_refused(write, lines, column, complaint):
    with pytest.raises(InputError, match=complaint):
        list(iter_sentences(f"{write('table', lines)}::{column}"))


def test_json_lines_of_which_only_the_first_has_arrived(write):
    path = write("lines", ['{"a": "x"}', '{"a": "y"}'])
    assert find_table(TextFile(path, 12, waits=False)).texts(0) == ["x", "y"]


def test_a_damaged_table_is_read_or_refused(tmp_path):
    rng = random.Random(0)
    for _ in range(600):
        text = list(rng.choice(list(FORMS.values())))
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(text) + 1)
            text[start : start + rng.choice([0, 1, 30])] = rng.choice(['"', "\0", "{}", "[]", *"\r\n\t,;{["])
        (tmp_path / "t").write_text("".join(text), newline="")
        name = f"{tmp_path / 't'}{rng.choice(['', '::1', '::2', '::target'])}"
        try:
            assert len(list(iter_sentences(name))) <= text.count("\n") + text.count("\r") + len(SOURCES) + 2
        except InputError as error:
            assert str(error).startswith(str(tmp_path / "t"))


def test_conllu_is_left_to_its_own_reader(write):
    lines = ["# text = We eat", "1\tWe" + "\t_" * 8, "2\teat" + "\t_" * 8, "", "1\tYes" + "\t_" * 8]
    assert list(iter_sentences(write("parsed", lines))) == lines


def test_the_decoder_keeps_references_after_bars(write):
    lines = ["red boat ||| barco rojo", "bread ||| pan"]
    assert list(iter_decoder_input(write("dev", lines))) == lines
    assert list(iter_decoder_input(f"{write('dev', lines)}::1")) == ["red boat", "bread"]


def test_numbers_under_a_header_that_only_they_reveal(write):
    table = find_table(TextFile(write("scores", ["Run;Fluency", "a;0,5", "b;NA", "c;−1.234,5"])))
    assert table.names == ["Run", "Fluency"]
    assert [row.line for row in table.rows] == [2, 3, 4]
    assert table.numbers(1) == pytest.approx([0.5, math.nan, -1234.5], nan_ok=True)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["system,score", ",(points)", "a,1", "b,2", "Total,3", "", "Mean,1.5"], [1, 2]),
        (["system,score", "a,1", "average,2", "average,3"], [1, 2, 3]),
        (["system,score", "average,1", "a,2", "average,3"], [1, 2, 3]),
        (["score", "1", "", "3", ""], [1, math.nan, 3]),
    ],
)
def test_units_and_totals_are_no_scores(write, lines, expected):
    table = find_table(TextFile(f"{write('scores', lines)}::score"))
    assert table.numbers(table.chosen_column()) == pytest.approx(expected, nan_ok=True)


def test_a_first_pair_that_could_be_words_is_no_header(write):
    assert list(iter_sentences(f"{write('words', ['text ||| texto', 'boat ||| barco'])}::1")) == [
        "text",
        "boat",
    ]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234", "1e-3", " 61 %"], [1.234, 0.001, 0.61]),
        (["1,234", "2"], "line 1: the comma"),
        (["0.5", "0,5"], "line 2: .*decimal comma"),
        (["1", "inf"], "line 2: .*not a number"),
    ],
)
def test_decimal_commas_are_read_only_beyond_doubt(cells, expected):
    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            parse_numbers(enumerate(cells, 1), "scores")
    else:
        assert parse_numbers(enumerate(cells, 1), "scores") == pytest.approx(expected)


@pytest.mark.parametrize("role", ["source", "reference", "output"])
def test_a_table_is_never_read_as_whole_sentences(write, role):
    with pytest.raises(InputError, match="no column is chosen"):
        read_sentence_file(write("pairs", FORMS["corpus"].splitlines()), role)


def test_a_name_is_found_however_it_is_spaced(write):
    table = write("table", ["Id\tTarget Text", "1\tuno", "2\tdos"])
    assert list(iter_sentences(f"{table}::target_text")) == ["uno", "dos"]
