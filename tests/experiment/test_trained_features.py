"""Features that need the training corpus, in an experiment."""

import pytest

from mtfeat.experiment.runner import check_experiment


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
