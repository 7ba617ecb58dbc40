"""What a feature set can be beside a list of features, and the select set."""

import numpy as np
import pytest

from mtfeat.config.weights import read_weights
from mtfeat.errors import InputError
from mtfeat.experiment.runner import check_experiment

FEATURE = """
from mtfeat.features import Feature

class Size(Feature):
    names, open_ended = ["Size"], True

    def {method}(self, rule, *_):
        return {{"Size": len(rule.target.words), f"Size{{len(rule.target.words)}}": 1}}
"""
SELECT = '[select]\nsource = "test.en"\nreferences = "test.es"\n'


def add_sets(project, *lines):
    project.edit("Baseline = []\n", "\n".join(["Baseline = []", *lines, ""]))


def weights(project, name):
    return read_weights(project.output / f"outputs/{name}.1.weights")


def test_a_set_meets_the_set_that_it_names(tiny):
    add_sets(tiny, 'A = "RuleShape"', 'B = { features = ["RuleShape"], against = "A" }')
    test = tiny.run().comparisons["test"]
    assert [system.against for system in test.systems] == [None, "Baseline", "A"]
    assert test.outcome(test.systems[2]) == "identical"


def test_a_dropped_feature_stays_at_0_and_the_baseline_is_kept(project):
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]\n', "")
    project.edit("runs = 2", "runs = 1")
    project.run()
    add_sets(project, 'Less = { drop = ["LanguageModel", "CountEF"] }')
    assert all("Less" in label for label in project.rerun())
    plan = check_experiment(project.file, project.output)
    baseline, less = (read_weights(plan.tuning_step(run).folder / "tuning/weights.1") for run in plan.runs)
    assert less["LanguageModel"] == less["CountEF"] == 0
    assert baseline["LanguageModel"] and baseline["CountEF"]
    assert less["EgivenFCoherent"] != -0.3  # the rest was tuned


@pytest.mark.parametrize("given_config", [False, True])
def test_a_sets_own_language_model_gives_what_an_experiment_with_it_gives(tiny, given_config):
    tiny.edit("[decoder]", "[lm]\norder = 1\n[decoder]")
    tiny.run()
    wanted = weights(tiny, "Baseline"), tiny.outputs()["Baseline.1.test.txt"]
    tiny.edit("[lm]\norder = 1\n", "")
    if given_config:
        tiny.run()
        model = check_experiment(tiny.file, tiny.output).base.language_model(None).path
        (tiny.folder / "lm.mapped").write_bytes(model.read_bytes())
        (tiny.folder / "cdec.ini").write_text(
            (tiny.output / "cdec.ini").read_text().replace(str(model), "lm.mapped")
        )
        start = next(tiny.output.glob("steps/tune-*/tuning/weights.0"))
        (tiny.folder / "start").write_text(start.read_text())
        tiny.edit("[decoder]", '[decoder]\nconfig = "cdec.ini"\nweights = "start"')
    add_sets(tiny, "Own = { lm = { order = 1 } }")
    tiny.run()
    assert (weights(tiny, "Own"), tiny.outputs()["Own.1.test.txt"]) == wanted
    assert tiny.outputs()["Baseline.1.test.txt"] != wanted[1]


@pytest.mark.parametrize("method", ["rule_values", "match_values"])
def test_a_placebo_has_the_features_values_on_other_rules(tiny, method):
    (tiny.folder / "size.py").write_text(FEATURE.format(method=method))
    tiny.edit("[sets]", 'feature_files = "size.py"\n[sets]')
    add_sets(tiny, 'Both = { features = "Size", placebo = "Size" }')
    tiny.run()
    plan = check_experiment(tiny.file, tiny.output)
    shard = plan.rules("Both", "dev")[0]
    real, placebo = (column.values(0, shard.store.rules(0)) for column in shard.columns)
    assert np.array_equal(np.sort(real.dense, axis=0), np.sort(placebo.dense, axis=0))
    assert abs(np.corrcoef(real.dense[:, 0], placebo.dense[:, 0])[0, 1]) < 0.3
    assert np.array_equal(placebo.sparse_rows, real.sparse_rows)
    names = [placebo.names[name] for name in placebo.sparse_names]
    assert names == [f"Placebo_Size{size:g}" for size in placebo.dense[:, 0]]
    assert {"Size", "Placebo_Size"} <= weights(tiny, "Both").keys()


def test_the_select_set_is_translated_and_stays_out_of_the_pool(tiny):
    tiny.edit("[test]", f'{SELECT}[test.other]\nsource = "dev.en"\nreferences = "dev.es"\n[test.test]')
    results = tiny.run()
    assert [each.purpose for each in results.shown.values()] == ["tuned", "select", "test", "test", "pooled"]
    assert results.pooled.sentences == 6
    assert tiny.outputs()["Baseline.1.select.txt"] == tiny.outputs()["Baseline.1.test.txt"]


def test_the_test_set_can_wait_until_the_choice_is_made(tiny):
    add_sets(tiny, 'A = "RuleShape"')
    tiny.edit("[test]", "[select]")
    assert "for choosing" in tiny.run().table()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('A = { against = "Basline" }', "Baseline"),
        ('A = { against = "A" }', "against itself"),
        ('A = { drop = "Glu" }', "Glue"),
        ('A = { features = "Unaligned", drop = "Unaligned" }', "Leave Unaligned out"),
        ('A = { placebo = "Unalined" }', "Unaligned"),
        ('A = { lm = "none.arpa" }', "does not exist"),
        ('A = { lm = { file = "dev.es", order = 3 } }', "no effect"),
        ("A = { lm = { ordre = 3 } }", "order"),
        ('A = { dorp = "Glue" }', "drop"),
    ],
)
def test_a_bad_set_is_refused_at_its_line(tiny, line, message):
    add_sets(tiny, line)
    with pytest.raises(InputError, match=message) as raised:
        check_experiment(tiny.file, tiny.output)
    assert tiny.file.read_text().splitlines()[raised.value.line - 1] == line


def test_fixed_weights_stay_in_each_set_that_has_them(tiny):
    (tiny.folder / "long.py").write_text(
        "from mtfeat.features import Feature\nclass Long(Feature):\n    names, files = ['Long'], []\n"
        "    def rule_values(self, rule, _): return {'Long': len(rule.target.words)}\n"
    )
    tiny.edit("[sets]\nBaseline = []", 'feature_files = "long.py"\n[sets]\nBaseline = []\nLong = ["Long"]')
    tiny.edit("iterations = 1", 'iterations = 3\nfix = ["LanguageModel"]')
    tiny.run()
    plan = check_experiment(tiny.file, tiny.output)
    first, *_, last = (iteration.weights for iteration in plan.tuning(plan.runs[0]).iterations)
    assert last["LanguageModel"] == first["LanguageModel"]
    assert last["WordPenalty"] != first["WordPenalty"]

    tiny.edit('["LanguageModel"]', f"{{ LanguageModel = {first['LanguageModel']}, Long = -70 }}")  # a veto
    assert [label for label in tiny.rerun() if "Tuning" in label] == ["Tuning Long, run 1"]
    assert read_weights(tiny.output / "outputs/Long.1.weights")["Long"] == -70

    tiny.edit("Long = -70", "Lung = -70")
    with pytest.raises(InputError, match=r"Lung.*Long"):
        tiny.run()
