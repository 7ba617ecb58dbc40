"""Folders in every released format still open, and give what they gave. Never make these again."""

import json
import logging
import shlex
import shutil
from pathlib import Path

import pytest

from mtfeat.api import InputError, load_model, load_system, run_experiment
from mtfeat.compounds import load_paraphraser
from mtfeat.config.rule_files import read_config
from mtfeat.experiment.plan import Run
from mtfeat.experiment.run_folder import working_on
from mtfeat.experiment.runner import check_experiment
from mtfeat.features import SegOn, Unaligned
from mtfeat.migrate.tuning_runs import first_release_misread
from mtfeat.system.annotate import annotate
from mtfeat.tuning.result import load_result

SAVED = Path(__file__).parents[1] / "saved"  # all of its text is model-written, the nouns' hierarchy too
JSON_KEYS = json.loads((SAVED / "json-keys-1.json").read_text())


@pytest.fixture
def saved(tmp_path):
    return shutil.copytree(SAVED, tmp_path / "saved")


def test_a_composition_model_of_format_1(saved):
    model, scores = load_model(saved / "model-1"), json.loads((saved / "model-1.scores.json").read_text())
    for kind in ("token", "type", "best"):
        found = model.scorer(kind).score_spans(scores["words"], [(1, 3), (0, 4)])
        assert found.tolist() == pytest.approx(scores[kind], abs=1e-4)


def test_a_folder_of_rules_of_format_1(saved, tmp_path):
    assert annotate(saved / "rules-1", tmp_path / "more", [Unaligned()]).rules == 2
    assert "# mtfeat dense T - SegOn NoSeg Unaligned" in (tmp_path / "more/moses.ini").read_text()
    with pytest.raises(InputError, match="already have SegOn"):
        annotate(saved / "rules-1", tmp_path / "twice", [SegOn()])


def test_a_compound_model_of_format_1(saved):
    model = load_paraphraser(saved / "compounds-1")
    for compound, texts in json.loads((saved / "compounds-1.paraphrases.json").read_text()).items():
        assert [paraphrase.text for paraphrase in model.paraphrase(compound, 3)] == texts


def test_a_grammar_folder_and_a_tuning_run_of_format_1(saved, cli):
    tuning = load_result(saved / "tuning-1")
    weights = map(str.split, (saved / "tuning-1/weights").read_text().splitlines())
    assert tuning.weights == pytest.approx({name: float(value) for name, value in weights})
    output = cli(
        "decode", "-c", "cdec.ini", "-i", "grammars-1/input.sgm", "-w", "tuning-1/weights", cwd=saved
    )
    assert output.stdout.splitlines() == tuning.translations


def made_by_running(folder, caplog):
    """The labels of the steps that a run makes, but for rules, columns and what only the report needs."""
    with caplog.at_level(logging.INFO, "mtfeat.cache"):
        run_experiment(folder / "experiment.toml", folder / "run", jobs=1)
    return [label for label in caplog.messages if label.startswith(("Tuning", "Training", "Translating"))]


def outputs(folder):
    return {path.name: path.read_text() for path in folder.glob("run/outputs/*.1.*")}


def test_a_run_folder_of_format_1_is_reused_whole(saved, caplog):
    assert made_by_running(saved / "experiment-1", caplog) == []
    assert outputs(saved / "experiment-1") == outputs(SAVED / "experiment-1")


def test_a_new_set_in_a_run_folder_of_format_1_tunes_only_itself(saved, caplog):
    file = saved / "experiment-1/experiment.toml"
    file.write_text(file.read_text().replace("[features", 'New = ["SegOn", "Length"]\n[features'))
    assert made_by_running(file.parent, caplog) == ["Tuning New, run 1", "Translating test with New, run 1"]
    assert outputs(SAVED / "experiment-1").items() < outputs(file.parent).items()


def test_a_translation_system_of_format_1(saved):
    with load_system(saved / "system-1") as system:
        lines = [each.tokens for each in system.translate_file(saved / "experiment-1/test.en")]
    assert lines == outputs(SAVED / "experiment-1")["Mine.1.test.txt"].splitlines()


def key_paths(value, path=""):
    if isinstance(value, dict):
        for key, item in value.items():
            yield path + key
            yield from key_paths(item, f"{path}{key}.")
    elif isinstance(value, list):
        for item in value:
            yield from key_paths(item, path)


@pytest.mark.parametrize("command", JSON_KEYS, ids=lambda command: command.split()[0])
def test_the_released_json_keys(saved, cli, command):
    found = set(key_paths(json.loads(cli(*shlex.split(command), "--json", cwd=saved).stdout)))
    assert [key for key in JSON_KEYS[command] if key not in found] == []


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("a [S,1] ||| [1] ||| F=1", True), ("a ||| b ||| WordPenalty=1", True), ("a ||| b ||| F=1", False)],
)
def test_the_rules_on_which_its_decoder_differed_from_cdec_are_known(write, rule, expected):
    config = read_config(write("cdec.ini", ["formalism=scfg", "feature_function=WordPenalty"]))
    assert first_release_misread(config, [write("rules", [f"[X] ||| {rule}"])]) == expected


@pytest.mark.parametrize("is_collapsed", [False, True])
def test_vectors_made_with_its_fixed_defaults_are_kept_if_sound(saved, monkeypatch, is_collapsed):
    folder = saved / "experiment-1"
    file = folder / "experiment.toml"
    file.write_text(file.read_text().replace("epochs = 5\n", ""))
    monkeypatch.setattr("mtfeat.migrate.step_keys.is_collapsed", lambda _: is_collapsed)
    plan = check_experiment(file, folder / "run", jobs=1)
    with working_on(plan):
        assert plan.is_tuned(Run("BuiltIn", 1)) != is_collapsed
