"""Experiments on a system that the user brings: its paths, weights and input."""

import shutil

import pytest

from mtfeat.cache import digest
from mtfeat.config.rule_files import read_config
from mtfeat.errors import InputError
from mtfeat.experiment.runner import check_experiment, run_experiment

EXPERIMENT = """
feature_files = ["mine.py"]
[dev]
source = "input"
references = "reference"
[test]
source = "input"
references = "reference"
[tuning]
runs = 1
iterations = 0
[compare]
trials = 10
[decoder]
name = "builtin"
config = "moses.ini"
[sets]
Baseline = []
"""
INI = """[search-algorithm]\n3\n[inputtype]\n3\n[non-terminals]\nX\n[input-factors]\n0
[mapping]\n0 T 0\n1 T 1\n[max-chart-span]\n20\n1000\n[feature]
UnknownWordPenalty
PhraseDictionaryMemory name=Rules num-features=1 path=table input-factor=0 output-factor=0
PhraseDictionaryMemory name=Joins num-features=1 path=glue input-factor=0 output-factor=0
KENLM name=LM0 factor=0 path=lm
[weight]\nUnknownWordPenalty0= 1\nRules= 1\nJoins= 1\nLM0= 1
"""
FEATURE = """
from pathlib import Path
from mtfeat.features import Feature

class Mine(Feature):
    names = ("Common", "Rare")

    def __init__(self, folders=()):
        self.value = sum(float(Path(folder, "value").read_text()) for folder in folders) or 1

    def source_values(self, source, sentence):
        return {"Common": self.value}
"""


def language_model(likely, unlikely):
    words = f"-1\t<unk>\t0\n0\t<s>\t0\n-1\t</s>\t0\n-1\t{likely}\t0\n-2\t{unlikely}\t0\n"
    return f"\\data\\\nngram 1=5\nngram 2=1\n\n\\1-grams:\n{words}\n\\2-grams:\n-1\t<s> </s>\n\n\\end\\\n"


@pytest.fixture
def folder(tmp_path, root):
    files = {
        "e.toml": EXPERIMENT,
        "moses.ini": INI,
        "mine.py": FEATURE,
        "table": "red [X] ||| roja [X] ||| 0.5 ||| 0-0\nred [X] ||| rojo [X] ||| 0.5 ||| 0-0\n",
        "glue": (root / "decoders/moses/glue-grammar").read_text(),
        "lm": language_model("roja", "rojo"),
        "input": "red\n",
        "reference": "roja\n",
    }
    (tmp_path / "system").mkdir()
    for name, text in files.items():
        (tmp_path / "system" / name).write_text(text)
    return tmp_path / "system"


def run(folder, old="", new=""):
    (folder / "e.toml").write_text(
        (folder / "e.toml").read_text().replace(old, new) if old else EXPERIMENT + new
    )
    run_experiment(folder / "e.toml", folder / "run", jobs=1)
    return {path.name.split(".")[0]: path.read_text() for path in folder.glob("run/outputs/*.test.txt")}


@pytest.mark.parametrize("decoder", ["builtin", "moses"])
def test_cached_steps_follow_files_that_have_moved(folder, program, decoder):
    if decoder == "moses":
        program("moses")
    run(folder, "builtin", decoder)
    folder = folder.rename(folder.with_name("moved"))
    (folder / "lm").rename(folder / "old-lm")
    (folder / "lm").write_text(language_model("rojo", "roja"))
    (folder / "moses.ini").write_text(INI.replace("path=lm", "path=old-lm"))
    assert run(folder, "[sets]", '[sets]\nNew = ["NoSeg"]') == {"Baseline": "roja\n", "New": "roja\n"}


def test_the_working_directory_does_not_choose_the_system(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(folder, tmp_path / "other"))
    (tmp_path / "other/lm").write_text(language_model("rojo", "roja"))
    assert run(folder) == {"Baseline": "roja\n"}


@pytest.mark.parametrize("weights", ["LM0 -1", INI.replace("LM0= 1", "LM0= -1")])
def test_mosess_weights_keep_their_names(folder, weights):
    (folder / "weights").write_text(weights)
    (folder / "reference").write_text("rojo\n")
    assert run(folder, "[decoder]", '[decoder]\nweights = "weights"') == {"Baseline": "rojo\n"}
    assert read_config(next(folder.glob("run/outputs/Baseline.1.*ini"))).weights()["LM0"] == -1


def test_a_rare_column_is_only_a_warning(folder, caplog):
    assert "Mine" in run(folder, new='Mine = ["Mine"]')
    assert "has a value for Rare" in caplog.text


def test_a_features_folder_is_part_of_its_key(folder):
    (folder / "lexicon").mkdir()
    (folder / "e.toml").write_text(EXPERIMENT + 'Mine = ["Mine"]\n[features.Mine]\nfolders = ["lexicon/"]')
    keys = set()
    for value in "121":
        (folder / "lexicon/value").write_text(value)
        plan = check_experiment(folder / "e.toml", folder / "run")
        keys.add(digest(plan.features.declared["Mine"].identity(plan.cache)))
    assert len(keys) == 2


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("input", "red ||| roja\n", "line 1: has references after"),
        ("e.toml", EXPERIMENT.replace('"mine.py"', '"mine.py", "copy.py"'), "defines a feature Mine too"),
        ("e.toml", EXPERIMENT + 'A = ["Mine"]\nB = ["copy.py:Mine"]', "both write Common"),
        ("e.toml", EXPERIMENT.replace('"builtin"', '"cdec"\nrule_limit = 5'), "cdec has no rule limit"),
        ("lm", "junk", "this is no language model"),
    ],
)
def test_checking_finds(folder, name, text, complaint):
    (folder / "copy.py").write_text(FEATURE)
    (folder / name).write_text(text)
    with pytest.raises(InputError, match=complaint):
        check_experiment(folder / "e.toml", folder / "run")


def test_the_run_folders_config_has_the_runs_limits(folder):
    for old, new in [("[sets]", "pop_limit = 7\nrule_limit = 1\n[sets]"), ("= 7", "= 8"), ("= 8", "= 7")]:
        run(folder, old, new)
    config = read_config(folder / "run/moses.ini")
    assert config.description.limits.pop_limit == 7
    assert config.description.tables["Rules"].rule_limit == 1


def test_markup_reaches_moses_and_no_other_decoder(folder, program):
    (folder / "input").write_text('<tree label="X"> red </tree> <tree label="X">red</tree>\n')
    with pytest.raises(InputError, match=r"line 1 .* tree or XML markup"):
        run(folder)
    program("moses")
    assert run(folder, "builtin", "moses") == {"Baseline": "roja roja\n"}
