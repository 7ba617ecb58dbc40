"""Results belong to the files as they are, whatever was edited and when."""

import os
from types import SimpleNamespace

import pytest

from mtfeat.annotation.learned import load_learned
from mtfeat.errors import InputError
from mtfeat.experiment import sentence_sets
from mtfeat.experiment.runner import check_experiment

FEATURE = """
from pathlib import Path
from mtfeat.features import Feature
HERE = Path(__file__).parent
{top}

class Mine(Feature):
    names = ["Mine"]
    files = {files}

    def __init__(self, setting="", table_file=""):
        self.setting, self.table_file = setting, table_file
        {init}

    def source_values(self, source, sentence):
        {first}
        return {{"Mine": len(source.words) ** float({value})}}
"""
ANNOTATING = ["Annotating dev with Mine", "Annotating test with Mine"]


def add_feature(project, settings="", top="", init="", first="", value="2", files=None):
    (project.folder / "mine.py").write_text(
        FEATURE.format(top=top, init=init, first=first, value=value, files=files)
    )
    project.edit("[sets]", 'feature_files = ["mine.py"]\n[sets]')
    project.edit("[train]", f'Mine = ["Mine"]\n[features.Mine]\n{settings}\n[train]')


def mine(project):
    return check_experiment(project.file, project.output).features.declared["Mine"]


def rewrite(path, text):
    """As within the second of the last edit, which Python's bytecode does not notice."""
    before = path.stat().st_mtime_ns
    path.write_text(text)
    os.utime(path, ns=(before, before + 1000))


def test_a_file_edited_during_a_step_stops_the_run_and_spoils_nothing(tiny, monkeypatch):
    source = tiny.folder / "test.en"
    text, read = source.read_text(), sentence_sets.read_segments

    def read_edited(path):
        if tiny.output.exists() and path == source:
            source.write_text("the cat\n" * len(text.splitlines()))
        return read(path)

    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"test\.en: changed during the run"):
        patch.setattr(sentence_sets, "read_segments", read_edited)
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
    assert tiny.rerun() == ANNOTATING
    rewrite(tiny.folder / file, "K = 3\n")
    assert "Tuning Mine, run 1" in tiny.rerun()
    assert mine(tiny).feature.source_values(SimpleNamespace(words="ab"), None) == {"Mine": 8}
    rewrite(tiny.folder / file, "K = 2\n")
    assert tiny.rerun() == ANNOTATING


def test_a_features_own_log_is_no_input(tiny):
    add_feature(tiny, first="with open(HERE / 'mine.log', 'a') as log: print(source, file=log)")
    (tiny.folder / "mine.log").touch()
    tiny.run()
    assert tiny.rerun() == ANNOTATING


def test_a_word_stays_a_word_though_a_file_has_its_name(tiny):
    add_feature(tiny, 'setting = ["target", "dev.en"]\ntable_file = "table"')
    (tiny.folder / "table").touch()
    (tiny.folder / "target").touch()
    assert mine(tiny).feature.setting == ["target", str(tiny.folder / "dev.en")]
    assert mine(tiny).feature.table_file == str(tiny.folder / "table")


@pytest.mark.parametrize("files", [None, ["lists"]])
def test_a_file_added_to_a_folder_that_the_feature_lists_counts(tiny, files):
    (tiny.folder / "lists").mkdir()
    (tiny.folder / "lists/one").touch()
    add_feature(tiny, value="len(list((HERE / 'lists').iterdir()))", files=files)
    tiny.run()
    assert tiny.rerun() == (ANNOTATING if files is None else [])
    (tiny.folder / "lists/two").touch()
    assert "Tuning Mine, run 1" in tiny.rerun()


def test_a_declared_file_must_exist(tiny):
    add_feature(tiny, files=["lexicon.txt"])
    with pytest.raises(InputError, match=r"lexicon\.txt: does not exist, but is among the files of Mine"):
        mine(tiny)


def test_a_comment_in_a_feature_or_its_helper_costs_no_tuning(tiny):
    (tiny.folder / "power.py").write_text("K = 2\n")
    add_feature(tiny, top="import power", value="power.K")
    tiny.run()
    for name in ("mine.py", "power.py"):
        rewrite(tiny.folder / name, (tiny.folder / name).read_text() + "# a remark\n")
    made = tiny.rerun()
    assert "Annotating dev with Mine" in made
    assert not [label for label in made if label.startswith(("Tuning", "Translating"))]


def test_two_copies_of_a_feature_each_learn_from_their_own_data(tiny):
    for power in ("2", "3"):
        (tiny.folder / power).mkdir()
        (tiny.folder / power / "power").write_text(power)
        (tiny.folder / power / "mine.py").write_text(
            FEATURE.format(top="", init="", first="", value="self.learned['power']", files=None)
            + "    needs_corpus = True\n"
            + "    def train(self, corpus): return {'power': (HERE / 'power').read_text()}\n"
        )
    sets = 'Both = ["A", "B"]\n[features]\nA.feature = "2/mine.py"\nB.feature = "3/mine.py"'
    tiny.edit("Baseline = []", sets)
    plan = check_experiment(tiny.file, tiny.output, jobs=1)
    assert [load_learned(spec.learned)["power"] for spec in plan.features_of("Both")] == ["2", "3"]


def test_an_edit_that_changes_only_a_models_emissions_is_tuned_again(tiny):
    (tiny.folder / "emits.py").write_text(
        "from pathlib import Path\n"
        "from mtfeat.features import Feature, TokenModel\n"
        "class Emits(Feature):\n"
        "    names = ['Emits', 'Emits_Emit']\n"
        "    needs_corpus = True\n"
        "    def history_models(self):\n"
        "        power = float((Path(__file__).parent / 'power').read_text())\n"
        "        return [TokenModel('Emits', len, 2, emission=lambda word: -len(word) ** power)]\n"
    )
    (tiny.folder / "power").write_text("1")
    tiny.edit("Baseline = []", 'Emits = "emits.py"')
    tiny.run()
    assert "Tuning Emits, run 1" not in tiny.rerun()
    (tiny.folder / "power").write_text("2")
    assert "Tuning Emits, run 1" in tiny.rerun()
