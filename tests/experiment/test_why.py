import json
import re
import shutil

import pytest

from mtfeat.config.weights import STARTING_WEIGHTS
from mtfeat.experiment.derivations import Derivation
from mtfeat.experiment.reporting.explanations import explain
from mtfeat.nbest.derivation import AppliedRule
from mtfeat.saved import find_manifest, write_manifest

from .conftest import Project, make_project

FEATURES = """
from mtfeat.features import Feature

class Side(Feature):
    names = ("Side",)
    files = []
    def source_values(self, source, sentence):
        return {"Side": len(source.words) ** 2}

class Last(Feature):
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
    weights = STARTING_WEIGHTS | {"Side": -1.5, "Place": 0.05} | {f"Last_{n}": n / 9 for n in range(1, 9)}
    (project.folder / "weights").write_text("".join(f"{name} {w}\n" for name, w in weights.items()))
    project.edit("[decoder]", '[decoder]\nweights = "weights"')
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 0")
    project.edit("[train]", 'Bigram = { features = ["Side"], lm = { order = 2 }, against = "Mine" }\n[train]')
    project.run()
    return project


def by_hand(rules, source):
    """The three features' values, from the rules as the report shows them."""
    values = {"Side": 0}
    for _, _, *sides, _ in rules:
        words, target = ([word for word in side.split() if word[0] != "["] for side in sides)
        assert set(words) <= set(source)
        values["Side"] += len(words) ** 2
        for word in target[-1:]:
            values[f"Last_{len(word)}"] = values.get(f"Last_{len(word)}", 0) + 1
    return values


def rules_give_the_texts(sentence):
    targets = [" ".join(rule[3] for rule in rules) for rules in sentence["changes"]["1"]["rules"]]
    words = [sorted(word for word in text.split() if word[0] != "[") for text in targets + sentence["texts"]]
    return words[:2] == words[2:4]


@pytest.mark.parametrize("decoder", ["builtin", "cdec", "moses"])
def test_both_derivations_are_scored_by_the_new_features(own, tmp_path, decoder):
    if decoder != "builtin":
        if not shutil.which(decoder):
            pytest.skip(f"needs {decoder} on PATH")
        own = Project(shutil.copytree(own.folder, tmp_path / "copy"))
        own.edit("[decoder]", f'[decoder]\nname = "{decoder}"')
        own.edit("Bigram", "# Bigram")
        own.run()
    sentences, checked = [each for each in shown_changes(own) if "1" in each.get("changes", ())], set()
    assert len(sentences) > 6
    for sentence in sentences:
        change = sentence["changes"]["1"]
        assert rules_give_the_texts(sentence)
        # A word that no rule translates is copied, and no feature sees that.
        seen = [[rule for rule in rules if rule[4] is not None] for rules in change["rules"]]
        expected = [by_hand(rules, sentence["source"]) for rules in seen]
        for name, *values, _, _ in change["contributions"]:
            if name == "Side" or name.startswith("Last"):
                assert values == [each.get(name, 0) for each in expected]
                checked.add(name[:4])
    assert checked == {"Side", "Last"}


def test_another_language_model_gives_derivations_but_no_contributions(own):
    changes = [sentence["changes"]["2"] for sentence in shown_changes(own, 2)]
    assert changes and all(all(each["rules"]) and not each["contributions"] for each in changes)


def test_the_values_of_a_derivations_rules_add_up_to_the_decoders(own):
    from mtfeat.experiment.plan import Run
    from mtfeat.experiment.reporting.explanations import _derivations, _rule_values, _sum_by_name
    from mtfeat.experiment.runner import check_experiment

    plan = check_experiment(own.file, own.output, jobs=1)
    segments = plan.rules("Mine", "test")[0].segments
    seen = set()
    derivations = _derivations(plan, Run("Mine", 1), "test", 0, range(12)).values()
    for segment, found in zip(segments, derivations, strict=True):
        told = {name: v for name, v in found.features.items() if name.startswith(("Side", "Last", "Place"))}
        seen |= told.keys()
        assert _sum_by_name(_rule_values(segment.stored, found.rules)) == pytest.approx(told)
    assert {"Side", "Place", "Last_2"} <= seen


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


def test_rules_read_from_left_to_right_in_any_decoders_words():
    chart = [
        AppliedRule((0, 3), ((0, 3),), "[S] ||| [X,1] ||| [1]"),
        AppliedRule((0, 3), ((0, 1), (2, 3)), "[X] ||| [X,1] &apos;s [X,2] ||| [2] de [X,1] ||| F=1"),
        AppliedRule((2, 3), (), "[X] ||| dog ||| "),
        AppliedRule((0, 1)),
    ]
    phrases = [
        AppliedRule((2, 3), (), "dog ||| perro"),
        AppliedRule((0, 2), (), "ana &apos;s ||| de ana [1]"),
    ]
    pair = [Derivation(chart, {}), Derivation(phrases, {})]
    change = explain(*pair, ["ana", "&apos;s", "dog"], None, {})
    assert [rule[1:4] for rule in change.before] == [
        (0, "[1] 's [2]", "[2] de [1]"),
        (1, "ana", ""),
        (1, "dog", ""),
    ]
    assert [rule[2:4] for rule in change.after] == [("ana 's", "de ana [1]"), ("dog", "perro")]


def test_the_report_diagnoses_a_users_features(own):
    from mtfeat.experiment.reporting.diagnoses import diagnose_sets
    from mtfeat.experiment.runner import check_experiment

    plan = check_experiment(own.file, own.output, jobs=1)
    found = diagnose_sets(plan)
    stored = [segment.stored for rules in plan.rules("Baseline", "dev") for segment in rules.segments]
    rules = [line.split(" ||| ") for each in stored for line in each.text().decode().splitlines()]
    with_words = sum(any(word[0] != "[" for word in fields[2].split()) for fields in rules)
    features, in_rules = found["Mine"].features, found["Mine"].in_rules
    assert (in_rules["Side"], in_rules["Last"]) == (1, with_words / len(rules))
    assert 0.5 < in_rules["Place"] < 1  # the rules of the first two words get 0
    dev = json.loads((own.output / "results.json").read_text())["sets"]["dev"]["systems"]
    for system in dev:
        assert found[system["name"]].oracle > found[system["name"]].bleu
        assert found[system["name"]].bleu == pytest.approx(system["runs"][0]["bleu"])
    page = (own.output / "report.html").read_text()
    assert all(name in page for name in features["Last"].weights)
    assert f"{found['Baseline'].oracle:.2f}" in page
