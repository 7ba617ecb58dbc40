"""Results belong to the files as they are, whatever was edited and when."""

import os
from types import SimpleNamespace

import pytest

from mtfeat.errors import InputError
from mtfeat.experiment import grammars
from mtfeat.experiment.runner import check_experiment

FEATURE = """
from pathlib import Path
from mtfeat.features import Feature
HERE = Path(__file__).parent
{top}

class Mine(Feature):
    names = ["Mine"]

    def __init__(self, setting="", table_file=""):
        self.setting, self.table_file = setting, table_file
        {init}

    def source_values(self, source, sentence):
        {first}
        return {{"Mine": len(source.words) ** float({value})}}
"""


def add_feature(project, settings="", top="", init="", first="", value="2"):
    (project.folder / "mine.py").write_text(FEATURE.format(top=top, init=init, first=first, value=value))
    project.edit("[sets]", 'feature_files = ["mine.py"]\n[sets]')
    project.edit("[train]", f'Mine = ["Mine"]\n[features.Mine]\n{settings}\n[train]')


def mine(project):
    return check_experiment(project.file, project.output).columns["Mine"]


def rewrite(path, text):
    """As within the second of the last edit, which Python's bytecode does not notice."""
    before = path.stat().st_mtime_ns
    path.write_text(text)
    os.utime(path, ns=(before, before + 1000))


def test_a_file_edited_during_a_step_stops_the_run_and_spoils_nothing(tiny, monkeypatch):
    source = tiny.folder / "test.en"
    text, read = source.read_text(), grammars.read_segments

    def read_edited(path):
        if tiny.output.exists() and path == source:
            source.write_text("the cat\n" * len(text.splitlines()))
        return read(path)

    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"test\.en: changed during the run"):
        patch.setattr(grammars, "read_segments", read_edited)
        tiny.run()
    source.write_text(text)
    assert "Extracting grammars for dev" not in tiny.rerun()
    assert len(set(tiny.outputs()["Baseline.1.test.txt"].splitlines())) == len(set(text.splitlines()))


@pytest.mark.parametrize(
    ("file", "parts"),
    [
        ("power.py", {"top": "import power", "value": "power.K"}),
        ("kit/power.py", {"first": "from kit import K", "value": "K"}),
        ("k.txt", {"top": "K = (HERE / 'k.txt').read_text()[4:]", "value": "K"}),
        ("kit/k", {"value": "(HERE / 'kit' / 'k').read_text()[4:]"}),
    ],
)
def test_helpers_and_data_files_count(tiny, file, parts):
    (tiny.folder / "kit").mkdir()
    (tiny.folder / "kit/__init__.py").write_text("from .power import K\n")
    (tiny.folder / file).write_text("K = 2\n")
    add_feature(tiny, **parts)
    tiny.run()
    assert tiny.rerun() == []
    rewrite(tiny.folder / file, "K = 3\n")
    assert "Tuning Mine, run 1" in tiny.rerun()
    assert mine(tiny).feature.source_values(SimpleNamespace(words="ab"), None) == {"Mine": 8}
    rewrite(tiny.folder / file, "K = 2\n")
    assert tiny.rerun() == []


def test_a_features_own_log_is_no_input(tiny):
    add_feature(tiny, first="with open(HERE / 'mine.log', 'a') as log: print(source, file=log)")
    (tiny.folder / "mine.log").touch()
    tiny.run()
    assert tiny.rerun() == []


def test_a_word_stays_a_word_though_a_file_has_its_name(tiny):
    add_feature(tiny, 'setting = ["target", "dev.en"]\ntable_file = "table"')
    (tiny.folder / "table").touch()
    key = mine(tiny).key
    (tiny.folder / "target").touch()
    assert mine(tiny).feature.setting == ["target", str(tiny.folder / "dev.en")]
    assert mine(tiny).feature.table_file == str(tiny.folder / "table")
    assert mine(tiny).key == key


@pytest.mark.parametrize("start", [".", ".."])
def test_a_word_that_the_feature_opens_is_a_file(tiny, monkeypatch, start):
    add_feature(tiny, 'setting = "table"', init="self.text = Path(setting).read_text()")
    (tiny.folder / "table").write_text("one")
    monkeypatch.chdir(tiny.folder / start)
    key = mine(tiny).key
    (tiny.folder / "table").write_text("three")
    assert (mine(tiny).feature.text, mine(tiny).key == key) == ("three", False)


def test_a_comment_in_a_feature_or_its_helper_costs_no_tuning(tiny):
    (tiny.folder / "power.py").write_text("K = 2\n")
    add_feature(tiny, top="import power", value="power.K")
    tiny.run()
    for name in ("mine.py", "power.py"):
        rewrite(tiny.folder / name, (tiny.folder / name).read_text() + "# a remark\n")
    made = tiny.rerun()
    assert "Annotating dev with Mine" in made
    assert not [label for label in made if label.startswith(("Tuning", "Translating"))]
