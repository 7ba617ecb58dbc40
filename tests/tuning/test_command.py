import json

import pytest

from mtfeat.config.weights import read_weights
from mtfeat.errors import InputError
from mtfeat.tuning.dev_set import read_dev_set


@pytest.fixture
def system(tmp_path):
    """Each word has a wrong translation that the starting weights prefer, and a right one marked Good."""
    rules = [
        f"[X] ||| {w} ||| {t} ||| {f}"
        for w in "abcde"
        for t, f in ((w.upper(), "Cost=1 Good=1"), ("z", "Cost=0.5"))
    ]
    files = {
        "grammar": "\n".join(rules),
        "cdec.ini": "formalism=scfg\ngrammar=grammar",
        "weights": "Cost -0.1",
        "dev.en": "a b c d e\n\ne d c b a",
        "dev.es": "A B C D E\n\nE D C B z",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text + "\n")
    return tmp_path


ARGUMENTS = ["tune", "-c", "cdec.ini", "-w", "weights", "-i", "dev.en", "--ref", "dev.es"]


def test_tune_with_the_builtin_decoder(cli, system):
    result = json.loads(cli(*ARGUMENTS, "-o", "run", "--json", cwd=system).stdout)
    assert result["curve"][0] < 10 and result["bleu"] > 80
    assert read_weights(system / "run/weights") == result["weights"]
    assert (system / "run/dev.txt").read_text() == "A B C D E\n\nE D C B A\n"


def test_the_output_may_not_hold_the_input(cli, system):
    assert "overwrite" in cli(*ARGUMENTS, "-o", ".", cwd=system, status=2).stderr


def test_a_misspelt_fixed_weight_is_refused(cli, system):
    assert "Did you mean 'Cost'" in cli(*ARGUMENTS, "-o", "run", "--fix", "Cots", cwd=system, status=2).stderr


def test_references_without_spaces_need_a_tokenizer(cli, system):
    (system / "dev.es").write_text("z我们今天早上吃了面包\n\nE那条小船是红色的\n")
    assert "--tokenize char" in cli(*ARGUMENTS, "-o", "run", cwd=system, status=2).stderr
    cli(*ARGUMENTS, "-o", "run", "--tokenize", "char", "--iterations", "2", cwd=system, status=0)


def test_a_decoder_that_prints_blanks_fails_the_run(cli, system):
    stub = system / "stub"
    stub.write_text("#!/bin/sh\necho out of rules >&2\nsed 's/.*//'\n")
    stub.chmod(0o755)
    options = ["-o", "run", "--decoder", "cdec", "--program", "./stub"]
    error = cli(*ARGUMENTS, *options, cwd=system, status=1, env={"TMPDIR": str(system)}).stderr
    assert "blank lines" in error and "out of rules" in error
    assert not (system / "run").exists()


def test_references_on_the_input_lines(tmp_path):
    (tmp_path / "dev").write_text('a b ||| A B ||| A C\n<seg id="1"> c </seg> ||| C ||| D\r\n\n')
    segments, references = read_dev_set(tmp_path / "dev", [])
    assert [segment.text for segment in segments] == ["a b", "c", ""]
    assert references == [["A B", "C", ""], ["A C", "D", ""]]


@pytest.mark.parametrize(
    ("source", "reference", "message"),
    [
        ("a\nb\n", "A\n", "ref: has 1 lines, but .*dev has 2"),
        ("a\n", None, "line 1: has no reference"),
        ("a ||| A\nb ||| B ||| C\n", None, "line 2: has 2 references"),
        ("a ||| A\n", "A\n", "leave out --ref"),
        ("a\nb\n", "A\n\n", "ref, line 2: the reference is blank"),
        ("", "", "has no sentences"),
    ],
)
def test_bad_dev_sets(tmp_path, source, reference, message):
    (tmp_path / "dev").write_text(source)
    (tmp_path / "ref").write_text(reference or "")
    with pytest.raises(InputError, match=message):
        read_dev_set(tmp_path / "dev", [] if reference is None else [tmp_path / "ref"])
