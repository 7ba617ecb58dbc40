import sys
from pathlib import Path

import pytest

ECHO = "import sys\nfor line in sys.stdin: print(line.upper(), end='', flush=True)"


@pytest.mark.parametrize("line_by_line", [False, True])
def test_a_program_gets_its_input_and_gives_its_output(script, write, line_by_line):
    command = [sys.executable, "-S", "-c", ECHO]
    run = script("harness").run_program(command, write("input", ["a", "b"]), line_by_line=line_by_line)
    assert run.output == ["A", "B"]


def test_a_program_leaves_nothing_behind(script):
    program = "import os; open('file', 'w'); print(os.getcwd())"
    (folder,) = script("harness").run_program([sys.executable, "-S", "-c", program]).output
    assert not Path(folder).exists()


def test_a_failure_ends_the_script_with_the_log(script):
    with pytest.raises(SystemExit, match="failed:\nNO MODEL"):
        script("harness").run_program([sys.executable, "-S", "-c", "raise SystemExit('no model'.upper())"])


def test_ratios_are_to_the_peer(script, capsys):
    harness = script("harness")
    benchmark = harness.Benchmark()
    benchmark.costs = {"ours": harness.Cost(1, 3, 100), "theirs": harness.Cost(4, 2, 1000)}
    benchmark.print("theirs")
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["ours", "1.00", "3.00", "100", "0.25", "1.50", "0.10"] in rows


def test_a_script_works_only_in_a_folder_of_its_own(script, write, tmp_path):
    claim_folder = script("harness").claim_folder
    claim_folder(tmp_path / "work", "benchmark folder")
    write("work/cdec.ini", ["the script's"])
    claim_folder(tmp_path / "work", "benchmark folder")
    with pytest.raises(SystemExit, match="is not a benchmark folder"):
        claim_folder(tmp_path, "benchmark folder")
