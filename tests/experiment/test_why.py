import json
import re
import shutil
from collections import Counter

import pytest

from mtfeat.config.weights import STARTING_WEIGHTS
from mtfeat.experiment.reporting.explanations import explain_changes
from mtfeat.experiment.runner import check_experiment
from mtfeat.lm.kneser_ney import train_language_model
from mtfeat.report.summary import format_p
from mtfeat.saved import find_manifest, write_manifest

from .conftest import Project, make_project

WEIGHTS = STARTING_WEIGHTS | {"Side": -1.5, "Place": 0.05} | {f"Last_{n}": n / 9 for n in range(1, 9)}
FEATURES = """
from mtfeat.features import Feature

class Side(Feature):
    names = ("Side",)
    descriptions = {"Side": "the square of the source side's <length>"}
    files = []
    def source_values(self, source, sentence):
        return {"Side": len(source.words) ** 2}

class Last(Feature):
    '''This has the length of the last word.'''
    open_ended = True
    files = []
    def rule_values(self, rule, sentence):
        return {f"Last_{len(word)}": 1 for word in rule.target.words[-1:]}

class Place(Feature):
    names = ("Place",)
    files = []
    def match_values(self, rule, match, sentence):
        return {"Place": match.positions[-1] // 2}
"""


def shown_changes(project, system=1):
    page = (project.output / "report.html").read_text()
    data = json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', page)[1])
    return [
        each
        for each in data["sets"][0]["sentences"]
        if each["outputs"][system] != each["outputs"][system - 1]
    ]


@pytest.fixture(scope="module")
def own(root, tmp_path_factory):
    project = make_project(root, tmp_path_factory.mktemp("own") / "run")
    (project.folder / "mine.py").write_text(FEATURES)
    project.edit("shard_size", 'feature_files = ["mine.py"]\nshard_size')
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', 'Mine = ["Side", "Last", "Place"]')
    project.edit("[vectors]\nnegatives = 2\ndimension = 8\nepochs = 1\n\n[model]\ntags = false", "")
    # Given weights, so that the sets differ whatever tuning would do.
    (project.folder / "weights").write_text("".join(f"{name} {w}\n" for name, w in WEIGHTS.items()))
    project.edit("[decoder]", '[decoder]\nweights = "weights"')
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 0")
    project.edit("[train]", 'Bigram = { features = ["Side"], lm = { order = 2 }, against = "Mine" }\n[train]')
    project.edit("trials = 200", 'trials = 200\nmetrics = ["chrf"]')
    project.results = project.run()
    return project


def explained(project, results, system, jobs=1):
    """Each change, with the control's translation and the system's."""
    plan = check_experiment(project.file, project.output, jobs=jobs)
    test = results.comparisons["test"]
    [new] = [each for each in test.systems if each.name == system]
    changes = explain_changes(plan, {"test": test})["test"][system]
    return [(change, test.control(new).outputs[0][at], new.outputs[0][at]) for at, change in changes.items()]


def translation(parts, old=()):
    """Join the parts' targets, with the control's in the parts numbered `old`."""
    remaining = list(enumerate(parts))

    def filled():
        index, part = remaining.pop(0)
        holes = {hole: filled() for hole in re.findall(r"\[\d\]", part.source)}
        target = part.old_target if index in old else part.new_target
        return [each for word in target.split() for each in holes.get(word, [word])]

    words = []
    while remaining:
        words += filled()
    return " ".join(words)


def assert_gains_are_those_of_texts(changes, name, score):
    """A part's gain is what the text loses, by `score`, when the part has the control's words."""
    checked = 0
    for change, old, new in changes:
        assert (translation(change.parts), translation(change.parts, range(99))) == (new, old)
        for found in (each for each in change.contributions if each.name == name):
            assert [found.before, found.after] == pytest.approx([score(old), score(new)], abs=1e-2)
            for index, part in enumerate(change.parts):
                loss = score(new) - score(translation(change.parts, [index]))
                assert part.gains.get(name, 0) == pytest.approx(found.weight * loss, abs=1e-2)
            checked += sum(part.is_reworded for part in change.parts) > 1
    assert checked


def assert_gains_add_up(changes, but=()):
    """The decoder's own values, but those of models with history, are all traced to the parts."""
    for change, _, _ in changes:
        for each in change.contributions:
            if not each.name.startswith(but):
                traced = sum(part.gains.get(each.name, 0) for part in change.parts)
                assert traced == pytest.approx(each.gain, abs=1e-2), each.name


def kenlm_model(project, feature_set, folder):
    plan = check_experiment(project.file, project.output)
    section = plan.experiment.sets[feature_set].lm or plan.experiment.lm
    train_language_model(plan.texts.bitext[1], folder / "lm.arpa", section.order, prune=section.prune, jobs=1)
    return pytest.importorskip("kenlm").Model(str(folder / "lm.arpa"))


def by_hand(rules):
    """Two features' values, from the rules as the report shows them."""
    values = Counter()
    for rule in rules:
        if rule.score is not None:  # a word that no rule translates is copied, and no feature sees that
            words, target = ([word for word in side.split() if word[0] != "["] for side in rule[:2])
            values["Side"] += len(words) ** 2
            values.update(f"Last_{len(word)}" for word in target[-1:])
    return values


@pytest.mark.parametrize("decoder", ["builtin", "cdec", "moses"])
def test_each_feature_is_traced_to_the_parts(own, tmp_path, decoder):
    results = own.results
    if decoder != "builtin":
        if not shutil.which(decoder):
            pytest.skip(f"needs {decoder} on PATH")
        own = Project(shutil.copytree(own.folder, tmp_path / "copy"))
        own.edit("[decoder]", f'[decoder]\nname = "{decoder}"')
        own.edit("Bigram", "# Bigram")
        results = own.run()
    changes = explained(own, results, "Mine")
    assert len(changes) > 6
    assert_gains_add_up(changes, but=("LanguageModel", "LM"))
    for change, _, _ in changes:
        for part in change.parts:
            before, after = by_hand(part.before), by_hand(part.after)
            for name in before | after:
                expected = WEIGHTS.get(name, 0) * (after[name] - before[name])
                assert part.gains.get(name, 0) == pytest.approx(expected)
    if decoder != "moses":
        assert_gains_are_those_of_texts(changes, "LanguageModel", kenlm_model(own, "Mine", tmp_path).score)
    assert any(change.decision.feature == "Side" for change, _, _ in changes if change.decision)


def test_another_language_model_scores_both_translations(own, tmp_path):
    changes = explained(own, own.results, "Bigram")
    assert_gains_are_those_of_texts(changes, "LanguageModel", kenlm_model(own, "Bigram", tmp_path).score)


def test_two_processes_explain_as_one_does(own, monkeypatch):
    monkeypatch.setattr("mtfeat.experiment.reporting.explanations._FEWEST_TO_FORK", 0)
    assert explained(own, own.results, "Mine", jobs=2) == explained(own, own.results, "Mine")


def test_subwords_are_joined_and_one_run_gets_advice(project):
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', 'Shape = ["RuleShape"]\n[subwords]\nsize = 150')
    project.edit('alignment = "train.align"', "")
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 1")
    assert "Set runs in [tuning]" in project.run().table(width=1000)
    changes = json.dumps([each["changes"] for each in shown_changes(project)], ensure_ascii=False)
    assert "decision" in changes and "▁" not in changes


def test_compositionality_panels_need_such_a_feature(own, unbroken):
    assert "ow-scoring phrase" not in (own.output / "report.html").read_text()
    assert "Low-scoring phrases kept in one rule" in (unbroken.output / "report.html").read_text()


def test_translations_with_only_spans_are_traced(own, tmp_path):
    finished = Project(shutil.copytree(own.folder, tmp_path / "copy"))
    for path in finished.output.glob("steps/decode-*/derivations.jsonl"):
        rows = [json.loads(line)["rules"] for line in path.read_text().splitlines()]
        spans = [{"rules": [[*rule[:2], "", None] for rule in row], "features": {}} for row in rows]
        path.write_text("".join(json.dumps(line) + "\n" for line in spans))
        write_manifest(
            path.parent, "step", 2, {key: find_manifest(path.parent)[key] for key in ("step", "inputs")}
        )
    assert {label.split()[0] for label in finished.rerun()} == {"Tracing"}
    assert shown_changes(finished) == shown_changes(own) != []
    assert finished.rerun() == []


def test_a_further_metric_has_its_difference_and_p_in_every_format(own):
    _, mine, _ = json.loads((own.output / "results.json").read_text())["sets"]["test"]["systems"]
    chrf = mine["metrics"]["chrf"]
    figures = rf"{abs(chrf['difference']):.2f}[^\d]+{format_p(chrf['p_adjusted'])}"
    for name in ("results.txt", "results.md", "results.tex", "report.html"):
        assert re.search(figures, (own.output / name).read_text()), name


def test_the_report_diagnoses_a_users_features(own):
    from mtfeat.experiment.reporting.diagnoses import diagnose_sets

    plan = check_experiment(own.file, own.output, jobs=1)
    found = diagnose_sets(plan)
    stored = [segment.stored for rules in plan.rules("Baseline", "dev") for segment in rules.segments]
    rules = [line.split(" ||| ") for each in stored for line in each.text().decode().splitlines()]
    with_words = sum(any(word[0] != "[" for word in fields[2].split()) for fields in rules)
    features, in_rules = found["Mine"].features, found["Mine"].in_rules
    assert (in_rules["Side"], in_rules["Last"]) == (1, with_words / len(rules))
    assert 0.5 < in_rules["Place"] < 1  # the rules of the first two words get 0
    page = (own.output / "report.html").read_text()
    assert all(name in page for name in features["Last"].weights)
    assert "source side&#39;s &lt;length&gt;" in page and "This has the length of the last word." in page
    assert all(f"<code>{name}</code>" in page for name in ("results.tex", "plots", "differences-test"))


def test_the_diagnosis_from_the_lists_of_tuning_equals_that_from_a_new_decode(own):
    from mtfeat.experiment.reporting.diagnoses import _diagnose_set, diagnose_sets

    plan = check_experiment(own.file, own.output, jobs=1)
    assert diagnose_sets(plan)["Mine"] == _diagnose_set(plan, "Mine")
    assert not any(label.startswith("Making n-best lists") for label in own.steps().values())
