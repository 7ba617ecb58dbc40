import math
import re
import subprocess

import pytest

from mtfeat.config.cdec_ini import read_cdec_config
from mtfeat.config.convert import convert
from mtfeat.config.convert_config import moses_equivalent
from mtfeat.config.moses_ini import read_moses_config
from mtfeat.config.segments import format_segment, read_segments
from mtfeat.config.weights import read_weights
from mtfeat.errors import InputError
from mtfeat.rules.rule import Rule
from mtfeat.rules.table import TableFormat
from mtfeat.textio import read_lines, write_lines
from tests.replay.run_directly import run_cdec, run_moses

WEIGHTS = {
    "A": -0.5,
    "B": 2,
    "Glue": 0.1,
    "PassThrough": -3,
    "WordPenalty": -1,
    "LanguageModel": 0.3,
    "LanguageModel_OOV": -2,
}
RULES = ["[X] ||| [X,1] de [X,2] ||| [X,2] 's [X,1] ||| A=1 B=-2 ||| 1-1", "[X] ||| a ||| b ||| B=0.5"]


def converted(tmp_path, lines, **settings):
    write_lines(tmp_path / "table", lines)
    return convert(tmp_path / "table", tmp_path / "out", **settings), read_lines(tmp_path / "out")


def test_cdec_rules_become_moses_rules_and_come_back(tmp_path):
    result, lines = converted(tmp_path, RULES)
    assert lines == [
        "[X][X] de [X][X] [X] ||| [X][X] 's [X][X] [X] ||| 2.718281828 0.1353352832 ||| 0-2 1-1 2-0",
        "a [X] ||| b [X] ||| 1 1.648721271 ||| ",
    ]
    assert (result.columns, result.notes) == (["A", "B"], [])
    convert(tmp_path / "out", tmp_path / "back", to="cdec")
    back = Rule(read_lines(tmp_path / "back")[0], TableFormat.CDEC)
    assert (str(back.target), back.alignment) == ("[X,2] 's [X,1]", [(1, 1)])
    assert back.scores == pytest.approx({"A": 1, "B": -2})


def test_what_cannot_be_carried_is_said(tmp_path):
    result, lines = converted(tmp_path, ["[X] ||| a | b ||| [sic] ||| A=99"])
    assert lines == [f"a &#124; b [X] ||| &#91;sic&#93; [X] ||| {math.exp(87):.10g} ||| "]
    assert [note.split()[0] for note in result.notes] == ["Words", "Values"]
    result, lines = converted(tmp_path, ["a ||| b ||| 0 1 ||| 0-0 ||| 1 ||| s;t 2 ||| {{Counts 1}}"])
    assert lines == ["[X] ||| a ||| b ||| PhraseModel_0=-100 PhraseModel_1=0 s%3Bt=2 ||| 0-0"]
    assert result.notes == ["Properties (field 7) were dropped (1 rules)"]


def test_many_names_become_sparse(tmp_path):
    result, lines = converted(tmp_path, [f"[X] ||| a ||| b ||| F{n}=1" for n in range(40)])
    assert len(result.columns) == 32
    assert lines[-1].split("|||")[5].split() == ["F39", "1"]


def test_the_wrong_direction_is_refused(tmp_path):
    with pytest.raises(InputError, match="already"):
        converted(tmp_path, RULES, to="cdec")


def test_a_system_survives_the_round_trip(cli, tmp_path):
    write_lines(tmp_path / "g", RULES)
    write_lines(tmp_path / "w", [*(f"{name} {weight}" for name, weight in WEIGHTS.items()), "Arity_1 1"])
    functions = (f"feature_function={name}" for name in ("WordPenalty", "KLanguageModel lm"))
    write_lines(tmp_path / "cdec.ini", ["formalism=scfg", "grammar=g", "scfg_max_span_limit=12", *functions])
    output = cli("convert", "cdec.ini", "-w", "w", "-o", "moses", cwd=tmp_path).stdout
    assert "no feature: Arity_1" in output
    assert read_moses_config(tmp_path / "moses/moses.ini").weights()["LM0_0"] == pytest.approx(
        0.3 / math.log(10)
    )
    back = convert(tmp_path / "moses/moses.ini", tmp_path / "back")
    assert read_weights(back.weights) == pytest.approx(WEIGHTS)
    assert read_cdec_config(back.config).get("scfg_max_span_limit") == "12"


def test_a_phrase_based_system_may_not_lose_its_reordering(golden, tmp_path):
    with pytest.raises(InputError, match=r"LexicalReordering0 .* has no counterpart in cdec"):
        convert(golden / "moses-phrase/moses.ini", tmp_path / "out")


def test_cdec_translates_a_converted_system_as_moses_did(program, small_systems, tmp_path):
    result = convert(small_systems / "moses-hier/moses.ini", tmp_path / "out")
    write_lines(tmp_path / "text", read_lines(small_systems / "input.en")[:3])
    command = [program("cdec"), "-c", result.config, "-i", tmp_path / "text"]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert output.splitlines() == run_moses(program("moses"), small_systems / "moses-hier", range(3))


def test_moses_finds_cdecs_best_derivations_in_a_converted_system(program, small_systems, tmp_path):
    moses, folder, chosen = program("moses"), small_systems / "cdec", (4, 7)
    segments = read_segments(folder / "input.sgm")
    write_lines(tmp_path / "input", (format_segment(segments[index]) for index in chosen))
    result = convert(
        folder / "cdec.ini", tmp_path / "out", weights=folder / "weights", source=tmp_path / "input"
    )
    command = [moses, "-f", result.config, "-i", result.input, "-n-best-list", tmp_path / "nbest", "1"]
    subprocess.run(
        [*command, "-cube-pruning-pop-limit", "3000", "-stack", "3000"], capture_output=True, check=True
    )
    equivalent = moses_equivalent(
        read_cdec_config(folder / "cdec.ini"), result.columns, "", "", per_sentence=True
    )
    cdecs_best = run_cdec(program("cdec"), small_systems, chosen, "-k", 1, "-K", 20000)
    for line, best in zip(read_lines(tmp_path / "nbest"), cdecs_best, strict=True):
        flat = {}
        for name, vector in re.findall(r"(\w+)=((?: [-\d.e]+)+)", line):
            flat.update(
                zip(equivalent.config.feature(name).dense_names, map(float, vector.split()), strict=True)
            )
        expected = {name: float(value) for name, value in re.findall(r"(\w+)=(\S+)", best)}
        assert equivalent.cdec_values(flat) == pytest.approx({"LanguageModel_OOV": 0, **expected}, abs=1e-3)
