import gzip
import json
import shutil
import subprocess
import sys
import time

import pytest
import sacrebleu
from filelock import FileLock

from mtfeat.backends.builtin.decoder import BuiltinDecoder
from mtfeat.errors import InputError
from mtfeat.experiment.compositionality.phrases import in_one_rule
from mtfeat.experiment.plan import Plan
from mtfeat.experiment.runner import check_experiment
from mtfeat.nbest.derivation import AppliedRule
from mtfeat.tuning.result import load_result

FEATURE = """
from mtfeat.features import Feature

class Long(Feature):
    names = ("Long",)

    def source_values(self, source, sentence):
        return {"Long": len(source.symbols) / 2}
"""


@pytest.mark.plots
def test_the_demo_finds_a_better_feature_and_no_better_placebo_in_one_screen(cli, tmp_path):
    result = cli("demo", cwd=tmp_path)
    rows = {
        line.split()[0]: line for line in result.stdout.splitlines() if line[:1].isalpha() and "(0." in line
    }
    assert " better " in rows["Context"] and " better " not in rows["Placebo"]
    assert result.stdout.index("puts right") < result.stdout.index("model-written")
    assert len((result.stdout + result.stderr).splitlines()) < 35 and "warning" not in result.stderr
    assert (tmp_path / "runs/demo/report.html").exists()


def test_the_table_has_sacrebleus_scores_of_the_saved_outputs(unbroken):
    results = json.loads((unbroken.output / "results.json").read_text())["sets"]
    for name in ("dev", "test"):
        references = [(unbroken.folder / f"{name}.es").read_text().splitlines()]
        for system in results[name]["systems"]:
            runs = [unbroken.outputs()[f"{system['name']}.{run}.{name}.txt"].splitlines() for run in (1, 2)]
            scores = [sacrebleu.corpus_bleu(run, references, tokenize="none").score for run in runs]
            assert system["bleu"] == pytest.approx(sum(scores) / 2)


def test_each_set_tunes_its_own_columns_and_no_others(unbroken):
    def weights(name):
        return {n: float(v) for n, v in map(str.split, unbroken.outputs()[name].splitlines())}

    assert not any(weights("Baseline.1.weights").get(name) for name in ("SegScore", "SegOn", "NoSeg"))
    runs = map(load_result, unbroken.output.glob("steps/tune-*/tuning"))
    assert len({run.iterations[-1].weights.get("SegScore", 0) for run in runs} - {0}) == 2


def stored_text(project, name, feature_set):
    plan = check_experiment(project.file, project.output)
    segments = [segment for rules in plan.rules(feature_set, name) for segment in rules.segments]
    return [(segment.text, segment.stored.text().decode()) for segment in segments]


def test_seg_on_marks_just_the_scored_rules(unbroken):
    rules = [rule for _, text in stored_text(unbroken, "dev", "SegScore") for rule in text.splitlines()]
    marks = {("SegScore=" in rule, "SegOn=1" in rule, "NoSeg=1" in rule) for rule in rules}
    assert marks == {(True, True, False), (False, False, True)}


def test_the_store_gives_back_the_text_of_extract(unbroken, tmp_path, cli):
    corpus = ["--source", "train.en", "--target", "train.es", "--alignment", "train.align"]
    cli("extract", *corpus, "-i", "dev.en", "-o", tmp_path / "text", cwd=unbroken.folder)
    for number, (_, text) in enumerate(stored_text(unbroken, "dev", "Baseline")):
        assert text.encode() == gzip.decompress((tmp_path / f"text/grammar.{number}.gz").read_bytes())


def test_a_moved_run_is_not_made_again(finished):
    assert finished.rerun() == []


def test_a_new_set_of_known_columns_costs_only_its_tuning_and_decoding(finished):
    finished.edit("[train]", 'SegOn = ["SegOn", "NoSeg"]\n[train]')
    made = finished.rerun()
    assert len(made) == 2 + 2 * 2 + 1  # the last is the diagnosis
    assert all("SegOn, run" in label for label in made)


def test_a_users_feature_is_made_again_when_its_source_changes(finished):
    (finished.folder / "long.py").write_text(FEATURE)
    finished.edit("[sets]", 'feature_files = ["long.py"]\n[sets]')
    finished.edit("[train]", 'Mine = ["Long"]\n[train]')
    made = finished.rerun()
    assert {"Tuning Mine, run 1", "Tuning Mine, run 2"} < set(made)
    assert all("Mine, run" in label or label.startswith("Annotating") for label in made)
    (finished.folder / "long.py").write_text(FEATURE.replace("/ 2", "/ 3"))
    assert finished.rerun() == made
    with (finished.folder / "long.py").open("a") as file:
        file.write("# The values stay as they were.\n")
    assert finished.rerun() == [label for label in made if label.startswith("Annotating")]


def test_a_dead_feature_is_not_tuned(finished):
    (finished.folder / "long.py").write_text(FEATURE.replace("/ 2", "* 0"))
    finished.edit("[sets]", 'feature_files = ["long.py"]\n[sets]')
    finished.edit("[train]", 'Mine = ["Long", "SegOn"]\n[train]')
    with pytest.raises(InputError, match="Long is 0 on every rule"):
        finished.run()


LATE = """
from mtfeat.features import Feature

class Late(Feature):
    names = ["Flat", "Early"]

    def source_values(self, source, sentence):
        return {"Flat": 2, "Early": len(source.words) * (" ".join(sentence.tokens) == FIRST)}
"""


def test_a_column_is_not_called_constant_for_a_short_last_shard(tiny, caplog):
    first = (tiny.folder / "dev.en").read_text().splitlines()[0]
    (tiny.folder / "test.en").write_text((tiny.folder / "dev.en").read_text())
    (tiny.folder / "late.py").write_text(f"FIRST = {first!r}{LATE}")
    tiny.edit("shard_size = 8", 'shard_size = 2\nfeature_files = ["late.py"]')
    tiny.edit("[train]", 'Mine = ["Late"]\n[train]')
    tiny.run()
    assert "Flat is 2 on every rule" in caplog.text
    assert "Early is 0" not in caplog.text


def test_a_set_does_not_depend_on_the_columns_beside_it(project, unbroken):
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]\n', "")
    project.run()
    translations = {name: text for name, text in project.outputs().items() if name.endswith(".txt")}
    assert len(translations) == 4
    assert translations.items() <= unbroken.outputs().items()
    assert not list(project.output.glob("steps/model-*"))


def test_several_scores_are_named_apart(finished):
    finished.edit("[train]", 'Both = ["Type", "Added"]\n[train]')
    finished.edit(
        "[decoder]",
        '[features.Type]\nfeature = "SegScore"\nscorer = "type"\n'
        '[features.Added]\nfeature = "SegScore"\nmodel = "add"\n[models.add]\nfunction = "add"\n[decoder]',
    )
    assert sum(label.startswith("Annotating") for label in finished.rerun()) == 2 * 4
    assert {"Type", "Added"} <= set(finished.outputs()["Both.1.weights"].split())


def test_a_changed_test_set_leaves_the_tuning_alone(finished):
    source = finished.folder / "test.en"
    source.write_text("\n" + source.read_text().split("\n", 1)[1])
    assert not any(label.startswith("Tuning") for label in finished.rerun())
    assert finished.outputs()["Baseline.1.test.txt"].startswith("\n")


def test_a_damaged_step_is_made_again(finished, unbroken):
    next(finished.output.glob("steps/decode-*/translations.txt")).write_text("cut")
    assert sum(label.startswith("Translating") for label in finished.rerun()) == 1
    assert finished.outputs() == unbroken.outputs()


@pytest.mark.parametrize("kind", ["store", "column"])
def test_a_file_that_is_damaged_within_is_made_again(finished, unbroken, kind):
    for path in finished.output.glob(f"steps/{kind}-*/{kind}"):
        data = bytearray(path.read_bytes())
        data[len(data) // 3 : len(data) // 3 + 64] = b"\x7f" * 64
        path.write_bytes(data)
    shutil.rmtree(next(finished.output.glob("steps/decode-*")))
    assert not any(label.startswith("Tuning") for label in finished.rerun())
    assert finished.outputs() == unbroken.outputs()


def test_a_killed_run_resumes_to_the_unbroken_result(project, unbroken):
    command = [sys.executable, "-m", "mtfeat", "run", project.file, "-o", project.output]
    for step in ("column-*", "tune-*"):
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and not list(project.output.glob(f"steps/{step}")):
                time.sleep(0.005)
            process.kill()
        assert not (project.output / "results.txt").exists()
    assert "Training word vectors" not in project.rerun()
    assert project.outputs() == unbroken.outputs()


def test_two_runs_cannot_share_a_folder(finished):
    with (
        FileLock(finished.output / "steps/.locks/run"),
        pytest.raises(InputError, match="another mtfeat run"),
    ):
        finished.run()


def test_the_users_own_grammars_and_config_give_the_same_result(project, unbroken):
    for name in ("dev", "test"):
        lines = []
        for number, (text, rules) in enumerate(stored_text(unbroken, name, "Baseline")):
            (project.folder / f"{name}.{number}").write_text(rules)
            lines.append(f'<seg grammar="{name}.{number}"> {text} </seg>\n')
        (project.folder / f"{name}.sgm").write_text("".join(lines))
        project.edit(f'"{name}.en"', f'"{name}.sgm"')
    for name in ("cdec.ini", "outputs/Baseline.1.weights"):
        shutil.copy(unbroken.output / name, project.folder)
    project.edit("[decoder]", '[decoder]\nconfig = "cdec.ini"\nweights = "Baseline.1.weights"')
    project.edit("iterations = 2", "iterations = 0")
    assert not any(label.startswith("Extracting") for label in project.rerun())
    assert project.outputs()["SegScore.2.test.txt"] == unbroken.outputs()["Baseline.1.test.txt"]


def test_from_raw_text_on_pieces(project, cli):
    for path in project.folder.glob("*.e[ns]"):
        path.write_text(
            "".join(f"{line.capitalize().replace(' .', '.')}\n" for line in path.read_text().splitlines())
        )
    project.file.unlink()
    files = [part for name in ("train", "dev", "test") for part in (f"--{name}", f"{name}.es", f"{name}.en")]
    cli(
        "init", "--languages", "es", "en", *files, "--subwords", 300, "--compositionality", cwd=project.folder
    )
    project.edit("runs = 3", "runs = 1")
    project.edit("iterations = 6", "iterations = 1")
    project.edit("pop_limit = 100", "pop_limit = 10")
    comparison = project.run().comparisons["test"]
    assert comparison.systems[0].scores["bleu"].mean > 20
    assert "▁" not in project.outputs()["SegScore.1.test.txt"]
    assert "case:mixed" in (project.output / "results.txt").read_text()


def test_a_phrase_is_in_one_rule_unless_a_gap_takes_part_of_it():
    derivation = [AppliedRule((0, 5), ((2, 4),)), AppliedRule((2, 4))]
    assert [in_one_rule(range(start, start + 2), derivation) for start in range(4)] == [
        True,
        False,
        True,
        False,
    ]


def test_the_baseline_and_the_next_set_share_their_first_decode(tiny, monkeypatch):
    (tiny.folder / "long.py").write_text(FEATURE)
    tiny.edit("[train]", 'Long = ["long.py:Long"]\n[train]')
    calls = []
    decode = BuiltinDecoder.decode

    def counted(*arguments, **options):
        calls.append(options)
        return decode(*arguments, **options)

    def run_anew():
        calls.clear()
        tiny.run()
        runs = {path.parent.name: load_result(path) for path in tiny.output.glob("steps/tune-*/tuning")}
        shutil.rmtree(tiny.output)
        return runs, len(calls)

    monkeypatch.setattr(BuiltinDecoder, "decode", counted)
    shared_runs, shared_count = run_anew()
    monkeypatch.setattr(Plan, "_starts_alike", lambda *_: False)
    assert run_anew() == (shared_runs, shared_count + 1)
