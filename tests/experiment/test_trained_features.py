"""Features that need the training corpus, in an experiment."""

import pytest

from mtfeat.annotation.learned import load_learned
from mtfeat.api import export_system, load_system
from mtfeat.experiment.plan import Run
from mtfeat.experiment.runner import check_experiment
from mtfeat.features import JointLM, joint_lm_training
from tests.experiment.test_export import assert_as_in_run
from tests.experiment.test_history_features import assert_search_and_rescoring_agree
from tests.phrases.bitext import use_idiom_corpus

SEEDED = """
from mtfeat.features import Feature

class Seeded(Feature):
    names, needs_corpus, files = ["Seeded"], True, []

    def __init__(self, seed=5):
        self.seed = seed

    def train(self, corpus):
        return {"seed": self.seed}

    def source_values(self, source, sentence):
        return {"Seeded": self.learned["seed"]}
"""


@pytest.mark.parametrize("section", ["", "[phrase_table]\n"])
def test_training_is_a_step_that_sets_and_runs_share(project, section):
    sets = 'Context = ["Context"]\nAll = ["Context", "Backward", "CountBins", "RuleShape"]'
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', sets)
    project.edit("[decoder]", f"{section}[decoder]")
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 1")
    assert project.rerun().count("Training Context") == 1
    plan = check_experiment(project.file, project.output)
    columns = plan.rules("All", "test")[0].columns
    assert [column.is_set for column in columns] == [True] * 4
    assert project.rerun() == []


def test_the_joint_model_is_cached_rescored_and_exported(project, monkeypatch):
    monkeypatch.setattr(joint_lm_training, "_MIN_UPDATES", 30)
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', 'History = ["JointLM"]')
    weights = ", ".join(f"{name} = 0.2" for name in JointLM.names)
    project.edit("runs = 2\niterations = 2", f"runs = 1\niterations = 0\nfix = {{ {weights} }}")
    assert project.rerun().count("Training JointLM") == 1
    assert project.rerun() == []
    assert_search_and_rescoring_agree(check_experiment(project.file, project.output))
    translations = assert_as_in_run(project, "History")
    assert "JointLMJump" in {share.feature for share in translations[0].shares}


def test_literalness_is_cached_and_exported_and_its_control_needs_no_model(tiny):
    use_idiom_corpus(tiny)
    tiny.edit("Baseline = []", 'Idioms = ["Literalness", "SegOn"]\n[features]\nSegOn = { model = false }')
    tiny.edit("iterations = 1", "iterations = 0\nfix = { SplitIdiom = -1 }")
    steps = tiny.rerun()
    assert "Training Literalness" in steps and "Training word vectors" not in steps
    assert tiny.rerun() == []
    export_system(tiny.output, tiny.folder / "system", "Idioms", jobs=1)
    with load_system(tiny.folder / "system", jobs=1) as translator:
        assert "red tape" in load_learned(translator.system.features[0].learned)["penalties"]


def test_retraining_gives_each_run_its_own_seed_and_keeps_the_first(project):
    (project.folder / "seeded.py").write_text(SEEDED)
    project.edit("[sets]", 'feature_files = ["seeded.py"]\n[sets]')
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', 'Mine = ["Seeded"]')
    project.edit("iterations = 2", "iterations = 0")
    assert project.rerun().count("Training Seeded") == 1
    project.edit("iterations = 0", "iterations = 0\nretrain = true")
    repeated = [label for label in project.rerun() if label.startswith(("Training", "Tuning"))]
    assert repeated == ["Training Seeded", "Tuning Mine, run 2"]

    plan = check_experiment(project.file, project.output)
    for number, seed in (1, 5), (2, 6):
        nbest = next(plan.translate(Run("Mine", number), "test", [0]))
        stored_rules = sum(rule.index is not None for rule in nbest.derivations[0])
        assert nbest.features[0, nbest.names.index("Seeded")] == seed * stored_rules > 0
    export_system(project.output, project.folder / "system", "Mine", run=2, jobs=1)
    with load_system(project.folder / "system", jobs=1) as translator:
        assert load_learned(translator.system.features[0].learned) == {"seed": 6}


def test_retraining_changes_nothing_without_a_feature_that_has_a_seed(finished):
    finished.edit("iterations = 2", "iterations = 2\nretrain = true")
    assert finished.rerun() == []
