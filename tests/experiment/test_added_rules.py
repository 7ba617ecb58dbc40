"""A feature set that adds rules."""

import shutil

import pytest

from mtfeat.api import InputError, export_system, load_system
from mtfeat.experiment.trying import try_features
from mtfeat.text.nltk_data import TAGGER, find_nltk_file

CRIB = """
from mtfeat.features import Feature, NewRule

class Crib(Feature):
    '''Gives each sentence's first word the system's translations of "the", with a mark after them.'''

    names = ["Crib"]
    files = []

    def lookups(self, sentence):
        return [["the"]]

    def new_rules(self, batch, found):
        for rule in list(found.rules())[:2]:
            target = [*rule.target.symbols, "qq"]
            yield NewRule(batch.sentence.tokens[:1], target, rule.alignment, rule.scores, {"Crib": 1})

class Marked(Feature):
    names = ["Marked"]
    files = []

    def rule_values(self, rule, sentence):
        return {"Marked": rule.target.tokens[-1:] == ["qq"]}
"""


@pytest.fixture
def cribbed(project, root):
    (project.folder / "crib.py").write_text(CRIB)
    (project.folder / "weights").write_text((root / "grammars/weights.init").read_text() + "Marked 80\n")
    project.edit("shard_size = 8", 'shard_size = 8\nfeature_files = ["crib.py"]')
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', 'On = ["RuleShape"]')
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 1")
    project.edit("pop_limit = 10", 'pop_limit = 10\nweights = "weights"')
    return project


def test_only_its_own_set_sees_a_rule_and_the_others_keep_their_steps(cribbed):
    (cribbed.folder / "weights").write_text(
        (cribbed.folder / "weights").read_text().replace("Marked 80\n", "")
    )
    cribbed.run()
    before = cribbed.outputs()
    with (cribbed.folder / "weights").open("a") as stream:
        stream.write("Marked 80\n")
    cribbed.edit('On = ["RuleShape"]', 'On = ["RuleShape"]\nCrib = ["Marked", "Crib", "RuleShape"]')
    made = cribbed.rerun()
    assert not [label for label in made if "Baseline" in label or " On," in label or "Extracting" in label]
    outputs = cribbed.outputs()
    assert before.items() < outputs.items()
    assert not any("qq" in text for name, text in before.items())
    assert all(line.count("qq") for line in outputs["Crib.1.test.txt"].splitlines())
    assert cribbed.rerun() == []

    (cribbed.folder / "crib.py").write_text(CRIB.replace('symbols, "qq"', 'symbols, "zz", "qq"'))
    assert "Tuning Crib, run 1" in cribbed.rerun()  # though every value is as it was
    assert "zz qq" in cribbed.outputs()["Crib.1.test.txt"]


@pytest.mark.parametrize("decoder", ["cdec", "moses"])
def test_added_rules_reach_the_real_decoders(cribbed, decoder):
    if not shutil.which(decoder):
        pytest.skip(f"{decoder} is not on PATH")
    cribbed.edit('On = ["RuleShape"]', 'Crib = ["Marked", "Crib"]')
    cribbed.edit("pop_limit = 10", f'pop_limit = 10\nname = "{decoder}"')
    cribbed.run()
    outputs = cribbed.outputs()
    assert "qq" not in outputs["Baseline.1.test.txt"]
    assert all("qq" in line for line in outputs["Crib.1.test.txt"].splitlines())


def test_try_refuses_added_rules_unless_they_are_in_its_lists(cribbed, caplog):
    cribbed.edit('On = ["RuleShape"]', 'Crib = ["Crib", "Marked"]\nOn = ["RuleShape"]')
    for path in cribbed.folder.glob("dev.*"):  # screening needs 20 sentences
        path.write_text(path.read_text() * 2)
    with pytest.raises(InputError, match="Crib adds rules"):
        try_features(cribbed.file, cribbed.output, ["Crib"], jobs=1)
    assert [trial.name for trial in try_features(cribbed.file, cribbed.output, jobs=1).features] == ["On"]
    assert "Crib cannot be tried" in caplog.text
    screening = try_features(cribbed.file, cribbed.output, ["RuleShape"], baseline="Crib", jobs=1)
    assert [trial.name for trial in screening.features] == ["RuleShape"]


@pytest.mark.parametrize("section", ["", "[phrase_table]\n"])
def test_compounds_needs_no_settings_and_is_exported_with_its_default_model(
    project, root, tmp_path, monkeypatch, section
):
    if find_nltk_file(TAGGER) is None:
        pytest.skip("needs NLTK's tagger")
    monkeypatch.setenv("MTFEAT_CACHE", str(tmp_path / "cache"))
    shutil.copytree(root / "tests/saved/compounds-1", tmp_path / "cache/models/paraphraser")
    texts = {  # model-written
        "train": (
            ["oil", "prices", "milk", "of", "for", "rose"],
            ["aceite", "precios", "leche", "de", "para", "suben"],
        ),
        "dev": (["oil prices rose"] * 3, ["precios de aceite suben"] * 3),
        "test": (["the milk prices"], ["the precios de leche"]),
    }
    for name, sides in texts.items():
        for language, lines in zip(("en", "es"), sides, strict=True):
            (project.folder / f"{name}.{language}").write_text("\n".join(lines) + "\n")
    (project.folder / "train.align").write_text("0-0\n" * 6)
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', 'Compounds = ["Compounds"]')
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 3")
    project.edit("[vectors]", f"{section}[vectors]")
    project.run()
    outputs = project.outputs()
    assert " de " not in outputs["Baseline.1.test.txt"]
    assert outputs["Compounds.1.test.txt"] == "the precios de leche\n"

    export_system(project.output, tmp_path / "system", "Compounds", jobs=1)
    shutil.rmtree(tmp_path / "cache")
    with load_system(tmp_path / "system", jobs=1) as system:
        assert [each.tokens for each in system.translate_file(project.folder / "test.en")] == [
            "the precios de leche"
        ]
    assert list((tmp_path / "system").glob("features/**/evidence.json"))
