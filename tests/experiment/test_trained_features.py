"""Features that need the training corpus, in an experiment."""

from mtfeat.experiment.runner import check_experiment


def test_training_is_a_step_that_sets_and_runs_share(finished):
    sets = 'Context = ["Context"]\nAll = ["Context", "Backward", "CountBins", "RuleShape"]'
    finished.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', sets)
    assert [step for step in finished.rerun() if "Training" in step] == ["Training Context"]
    plan = check_experiment(finished.file, finished.output)
    rules = plan.annotation.rules(plan.sets["test"].shards, plan.columns_of("All")).segments[0].stored.text()
    assert all(f" {name}=".encode() in rules for name in ("Context", "Backward", "Count1", "NoGap"))
    assert finished.rerun() == []
