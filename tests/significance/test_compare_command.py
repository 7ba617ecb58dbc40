import json

import pytest
import sacrebleu

from mtfeat.cli.system_arguments import parse_systems
from mtfeat.errors import InputError


def test_json_and_a_report(cli, write, three, reference, tmp_path):
    files = {
        name: [write(f"{name}.{i}", lines) for i, lines in enumerate(runs)] for name, runs in three.items()
    }
    systems = [f"{name}={','.join(map(str, paths))}" for name, paths in files.items()]
    options = ["-m", "chrF", "--also", "pooled,ar", "--json", "--html", tmp_path / "new" / "report.html"]
    source = write("source", [f"quelle {number}" for number in range(len(reference))])
    result = cli("compare", "--ref", write("ref", reference), *systems, *options, "--source", source)
    found = json.loads(result.stdout)
    assert [system["verdict"] for system in found["systems"]] == ["baseline", "better", "inconclusive"]
    first = found["systems"][0]["runs"][0]
    assert first["chrf"] == pytest.approx(sacrebleu.corpus_chrf(three["base"][0], [reference]).score)
    assert found["systems"][1]["p_pooled"] < 0.001
    assert '["quelle","79"]' in (tmp_path / "new" / "report.html").read_text()
    assert result.stderr == ""


def test_standard_input_is_read_like_a_file(cli, write):
    result = cli("compare", "--ref", write("ref", ["a b c d e f"]), "piped=-", stdin="a b c d\re f\n")
    assert "piped scores 100.00 BLEU." in result.stdout


def test_the_report_never_replaces_an_input(cli, write, reference):
    output = write("output", reference)
    result = cli("compare", "--ref", write("ref", reference), f"a={output}", "--html", output, status=2)
    assert "would overwrite" in result.stderr
    assert output.read_text().splitlines() == reference


def test_systems_on_the_command_line(write):
    odd = str(write("lr=0.1,b", []))
    many = [f"run{number}.txt" for number in range(50)]
    assert parse_systems([f"a={odd}", f"b={','.join(many)}"]) == {"a": [odd], "b": many}
    assert parse_systems(["x.txt", "y.0,y.1"]) == {"x.txt": ["x.txt"], "y.0": ["y.0", "y.1"]}
    assert parse_systems([odd, "x.txt"]) == {odd: [odd], "x.txt": ["x.txt"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a=x", "a=y"], "two systems are named 'a'"),
        (["a=x,"], "lacks a name or a file"),
        (["=x"], "lacks a name or a file"),
        (["a=x.0", "x.1"], "Join a system's runs with commas"),
        (["ref.1", "a=x"], "its own --ref"),
    ],
)
def test_slips_on_the_command_line(arguments, message):
    with pytest.raises(InputError, match=message):
        parse_systems(arguments)


def test_a_name_and_a_path_may_hold_an_equals_sign(write):
    path = str(write("lr=0.1", ["a"]))
    assert parse_systems([f"lr=0.1={path}", f"b={path},{path}"]) == {"lr=0.1": [path], "b": [path, path]}
