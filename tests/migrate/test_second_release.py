"""What release 0.1.0 (commit 02a6a60) saved still opens, and gives what it gave. Never make these again.

The folders saved/*-2 hold model-written text. They were saved under /saved, so each has since been moved.

- hierarchical-2: raw text in two shards, with SegScore, Context, placebos, and a user's feature that has a
  helper module and a data file.
- phrase-2: a phrase-based system of subwords. Its text has combining marks, which must stay in their word.
- table-2: a given moses.ini with its tables. Only this run folder still has its stores.
- chart-2: a chart moses.ini for the built-in decoder, whose weights were tuned under cdec's names.
"""

import json
import logging
import shutil
from pathlib import Path

import pytest

from mtfeat.api import InputError, export_system, load_model, load_system, run_experiment
from mtfeat.cache import Step
from mtfeat.experiment.runner import check_experiment

SAVED = Path(__file__).parents[1] / "saved"
EXPORTED_SETS = {"hierarchical": "All", "phrase": "Shape", "table": "Shape"}


@pytest.fixture
def saved(tmp_path):
    """saved("name") is a copy of that folder."""
    return lambda name: shutil.copytree(SAVED / name, tmp_path / name)


def tuned_and_translated(folder, caplog):
    """Run the folder's experiment, and return the aligning, tuning and translating steps that it logs."""
    with caplog.at_level(logging.INFO, "mtfeat"):
        run_experiment(folder / "experiment.toml", folder / "run", jobs=1)
    return [
        message for message in caplog.messages if message.startswith(("Aligning", "Tuning", "Translating"))
    ]


def translations_of(folder):
    return {path.name: path.read_text("utf-8") for path in folder.glob("run/outputs/*.txt")}


def weights_of(folder):
    """The lines of each tuning run's weights file, or of the [weight] section of its moses.ini."""
    paths = [*folder.glob("run/outputs/*.weights"), *folder.glob("run/outputs/*.moses.ini")]
    return {path.name: sorted(path.read_text("utf-8").split("[weight]")[-1].splitlines()) for path in paths}


def assert_translates_as_saved(system, kind):
    lines = (SAVED / f"{kind}-system-2.translations.jsonl").read_text("utf-8").splitlines()
    with load_system(system, jobs=1) as translator:
        translations = list(translator.translate_file(SAVED / f"{kind}-2" / "test.en"))
    for translation, expected in zip(translations, map(json.loads, lines), strict=True):
        assert translation.text == expected["text"]
        assert translation.tokens == expected["tokens"]
        assert translation.score == pytest.approx(expected["score"], abs=1e-4)
        values = {share.feature: share.value for share in translation.shares}
        assert values == pytest.approx(expected["values"], abs=1e-4)


@pytest.mark.parametrize("kind", EXPORTED_SETS)
def test_a_run_folder_is_neither_tuned_nor_translated_again(saved, caplog, kind):
    folder = saved(f"{kind}-2")
    shutil.rmtree(folder / "run/outputs")  # so that the run must write them
    assert tuned_and_translated(folder, caplog) == []
    assert translations_of(folder) == translations_of(SAVED / f"{kind}-2")
    assert weights_of(folder) == weights_of(SAVED / f"{kind}-2")


def test_weights_under_cdecs_names_come_back_under_mosess(saved, caplog, tmp_path):
    folder = saved("chart-2")
    assert tuned_and_translated(folder, caplog) == []
    assert translations_of(folder) == translations_of(SAVED / "chart-2")
    export_system(folder / "run", tmp_path / "system", "Shape", jobs=1)
    with load_system(tmp_path / "system", jobs=1) as translator:
        for name in ("dev", "test"):
            found = [each.tokens for each in translator.translate_file(folder / f"{name}.en")]
            assert found == translations_of(folder)[f"Shape.1.{name}.txt"].splitlines()


def test_a_set_that_is_left_out_at_first_is_carried_over_when_it_returns(saved, caplog):
    folder = saved("phrase-2")
    experiment = folder / "experiment.toml"
    text = experiment.read_text()
    experiment.write_text(text.replace("Shape =", "# Shape ="))
    assert tuned_and_translated(folder, caplog) == []
    experiment.write_text(text)
    assert tuned_and_translated(folder, caplog) == []
    assert translations_of(folder) == translations_of(SAVED / "phrase-2")


def test_an_edited_data_file_is_not_covered_by_old_weights(saved, caplog):
    folder = saved("hierarchical-2")
    (folder / "preferred.txt").write_text("el\n")
    made = tuned_and_translated(folder, caplog)
    assert [label for label in made if label.startswith("Tuning")] == [
        "Tuning Mine, run 1",
        "Tuning All, run 1",
    ]


def test_an_old_system_with_changed_code_or_a_shorter_config_is_refused(saved):
    folder = saved("hierarchical-system-2")
    (code,) = folder.glob("features/preferred.py")
    code.write_text(code.read_text() + "# more\n")
    with pytest.raises(InputError, match="has changed"):
        load_system(folder)
    config = folder / "cdec.ini"
    config.write_text("".join(config.read_text().splitlines(keepends=True)[:-1]))
    with pytest.raises(InputError, match=r"cdec\.ini is missing or cut off"):
        load_system(folder)


def test_a_run_folder_keeps_its_aligner_and_a_new_one_gets_the_default(saved):
    folder = saved("phrase-2")
    (old,) = folder.glob("run/steps/align-*/links")
    links = old.read_text()

    def alignment_in(run):
        return check_experiment(folder / "experiment.toml", folder / run, jobs=1).texts.bitext.alignment

    run_experiment(folder / "experiment.toml", folder / "run", jobs=1)
    alignment_in("run").location.unlink()  # so that it is made again
    assert alignment_in("run").path.read_text() == links
    assert alignment_in("new").step.inputs["aligner"] == "hmm"


def test_a_new_set_in_a_run_folder_tunes_only_itself(saved, caplog):
    folder = saved("table-2")
    experiment = folder / "experiment.toml"
    experiment.write_text(experiment.read_text().replace("[dev]", 'New = { placebo = ["RuleShape"] }\n[dev]'))
    assert tuned_and_translated(folder, caplog) == ["Tuning New, run 1", "Translating test with New, run 1"]
    assert translations_of(SAVED / "table-2").items() < translations_of(folder).items()


@pytest.mark.parametrize("kind", EXPORTED_SETS)
def test_a_run_folder_is_exported(saved, tmp_path, kind):
    folder = saved(f"{kind}-2")
    export_system(folder / "run", tmp_path / "system", EXPORTED_SETS[kind], jobs=1)
    shutil.rmtree(folder)
    assert_translates_as_saved(tmp_path / "system", kind)


@pytest.mark.parametrize("kind", EXPORTED_SETS)
def test_an_exported_system_translates_as_it_did(saved, kind):
    assert_translates_as_saved(saved(f"{kind}-system-2"), kind)


def test_an_exported_system_keeps_its_search_at_a_large_pop_limit(saved):
    with load_system(saved("hierarchical-system-2"), pop_limit=200, jobs=1) as translator:
        assert translator.system.decoder_settings.even_pops


def test_a_reranker_picks_the_same_hypotheses(saved, cli):
    folder = saved("reranking-2")
    manifest = folder / "reranker/mtfeat.json"  # it names the user's feature by its full path
    manifest.write_text(manifest.read_text().replace("/saved/reranking-2", str(folder)))
    output = cli("rerank", "apply", "test.nbest", "--model", "reranker", "--source", "test.en", cwd=folder)
    assert output.stdout == (folder / "reranked.es").read_text("utf-8")


@pytest.mark.parametrize("scorer", ["token", "type", "best"])
def test_a_composition_model_of_format_2_gives_the_same_scores(saved, scorer):
    expected = json.loads((SAVED / "model-2.scores.json").read_text())
    spans = [tuple(span) for span in expected["spans"]]
    scores = load_model(saved("model-2")).scorer(scorer).score_spans(expected["words"], spans)
    assert scores.tolist() == pytest.approx(expected[scorer], abs=1e-4)


def test_an_interrupted_upgrade_loses_nothing(saved, caplog, monkeypatch):
    folder = saved("phrase-2")
    seal = Step.seal
    interrupted = set()

    def interrupt_each_kind_once(step, seconds):
        if step.kind not in interrupted and step.kind in ("align", "lm", "tune", "decode"):
            interrupted.add(step.kind)
            raise KeyboardInterrupt
        seal(step, seconds)

    monkeypatch.setattr(Step, "seal", interrupt_each_kind_once)
    for _ in range(4):
        with pytest.raises(KeyboardInterrupt):
            tuned_and_translated(folder, caplog)
    assert tuned_and_translated(folder, caplog) == []
    assert translations_of(folder) == translations_of(SAVED / "phrase-2")
