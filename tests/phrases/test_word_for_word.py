import json

import pytest

from mtfeat.errors import InputError
from mtfeat.phrases.idiom_list import Idiom, idiom_lines, read_idioms
from mtfeat.phrases.word_for_word import find_word_for_word

IDIOMS = [
    Idiom(
        "red tape",
        "burocracia",
        ["red tape", "red tapes"],
        {"red": ["roja"], "tape": ["cinta"]},
        ["cinta muy roja"],
    ),
    Idiom("lion's share", "grueso", ["lion 's share"], {"lion": ["león"], "share": ["acción", "acciones"]}),
    Idiom("腹 を 立てる", "get angry", ["腹 を 立てる"], {"腹": ["belly"], "立てる": ["raise"]}),
    Idiom("silver lining", "希望", ["silver lining"], {"silver": ["銀"], "lining": ["裏地"]}),
]


@pytest.mark.parametrize(
    ("source", "output", "reference", "expected"),
    [
        ("Red tape, again.", "«Cintas de la roja», otra vez.", "Burocracia.", "Cintas de la roja"),
        ("the red-tape", "la cinta @-@ roja", "la cinta", "cinta @-@ roja"),
        ("▁the ▁r ed ▁ta pe", "la cin@@ ta roja", "papeleo", "cinta roja"),
        ("The lion’s share", "La accio\u0301n del LEON", "El grueso", "acción del LEON"),
        ("the lion &apos;s share", "acciones d&apos; león", "el grueso", "acciones d' león"),
        ("彼は腹を立てる。", "He raises his belly.", "He gets angry.", "raises his belly"),
        ("A silver lining.", "銀の裏地だ。", "希望だ。", "銀の裏地"),
        ("red tape", "la cinta roja", "roja es esta larga cinta", None),
        ("red tape", "la cinta es del todo roja", "papeleo", None),
        ("red tape", "las Cintas muy roja", "papeleo", None),
        ("red tape", "la cinta, roja", "papeleo", None),
        ("red tape", "la cinta", "papeleo", None),
        ("red, tape", "la cinta roja", "papeleo", None),
        ("bored tape", "la cinta roja", "papeleo", None),
        ("the band Red Tape", "la banda Cinta Roja", "la banda", None),
        ("red tape", "", "", None),
    ],
)
def test_what_is_suspect(source, output, reference, expected):
    found = find_word_for_word(IDIOMS, [source], [[reference]], {"system": [[output]]})
    assert [each.output.marked for suspect in found for each in suspect.renderings] == [expected] * bool(
        expected
    )


def test_any_reference_excuses_a_rendering():
    assert not find_word_for_word(
        IDIOMS, ["red tape"], [["papeleo"], ["cinta roja"]], {"a": [["cinta roja"]]}
    )


def test_the_list_is_read_as_written_and_as_a_user_may_write_it(write):
    assert read_idioms(write("idioms.tsv", idiom_lines(IDIOMS))) == IDIOMS
    [idiom] = read_idioms(write("own.csv", ["Glosses,Phrase", '"red: roja, rojo;tape:cinta",red tape']))
    assert idiom == Idiom("red tape", "", ["red tape"], {"red": ["roja", "rojo"], "tape": ["cinta"]})
    with pytest.raises(InputError, match=r"line 2.*Write them as in"):
        read_idioms(write("bad.tsv", ["phrase\tglosses", "red tape\tred: roja tape: cinta"]))
    with pytest.raises(InputError, match="mtfeat phrases --source"):
        read_idioms(write("of-a-text.tsv", ["phrase\tscore", "red tape\t-3"]))


def test_compare_lists_the_suspects_in_every_format(cli, write, tmp_path):
    sound = ["Uno dos tres cuatro.", "Hay mucha burocracia aquí."]
    literal = [sound[0], "Hay <b>mucha cinta roja aquí."]
    systems = [f"Good={write('good', sound)}", f"Bad={write('bad.1', sound)},{write('bad.2', literal)}"]
    command = [
        "compare",
        *systems,
        "--ref",
        write("ref", sound),
        "--literal",
        write("list", idiom_lines(IDIOMS)),
    ]
    assert "Give --source" in cli(*command, status=2).stderr
    command += ["--trials", 100]
    assert "none of these idioms" in cli(*command, "--source", tmp_path / "ref").stderr
    command += ["--source", write("source", ["One two three four.", "Much red tape here."])]

    row = "2  red tape  cinta roja  burocracia  Bad".split()  # noqa: SIM905
    assert cli(*command, "--html", tmp_path / "report.html").stdout.splitlines()[-1].split() == row
    assert "Hay &lt;b&gt;mucha <mark>cinta roja</mark> aquí." in (tmp_path / "report.html").read_text()
    [suspect] = json.loads(cli(*command, "--json").stdout)["word_for_word"]
    assert (suspect["line"], suspect["renderings"]) == (2, [{"output": "cinta roja", "systems": ["Bad"]}])
    latex = cli(*command, "--format", "latex")
    assert "cinta" not in latex.stdout and "cinta roja" in latex.stderr
