import json

import pytest

from mtfeat.api import try_features
from mtfeat.experiment.reporting.diagnoses import _diagnose_set
from mtfeat.experiment.run_folder import working_on
from mtfeat.experiment.runner import check_experiment
from mtfeat.experiment.trying import BaselineLists

FEATURES = """\
from mtfeat.features import Feature

class Letters(Feature):
    names = ["Letters"]

    def source_values(self, source, sentence):
        return {"Letters": len("".join(source.words)) ** 0.5}

class Ends(Feature):
    open_ended = True

    def rule_values(self, rule, sentence):
        return {f"End_{word[-1]}": 1 for word in rule.target.words[-1:]}

class Late(Feature):
    names = ["Late"]

    def match_values(self, rule, match, sentence):
        return {"Late": sum(match.positions) * len(rule.target.words) / 100}
"""
PHRASES = "[phrase_table]\n"


@pytest.fixture
def project(project, root):
    for language in ("en", "es"):
        lines = (root / "grammars" / f"dev.{language}").read_text().splitlines(keepends=True)
        (project.folder / f"dev.{language}").write_text("".join(lines[:24]))
        (project.folder / f"test.{language}").unlink()  # it must never be read
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', "")
    project.edit("iterations = 2", "iterations = 1")
    project.edit("shard_size = 8", "shard_size = 16")
    (project.folder / "mine.py").write_text(FEATURES)
    return project


def with_sets(project, sets):
    project.edit("[sets]\nBaseline = []", f'feature_files = ["mine.py"]\n[sets]\nBaseline = []\n{sets}')


@pytest.mark.parametrize(
    ("decoder", "rules"),
    [("builtin", ""), ("cdec", ""), ("moses", ""), ("builtin", PHRASES), ("moses", PHRASES)],
)
def test_values_from_derivations_are_the_decoders_own(project, program, decoder, rules):
    if decoder != "builtin":
        program(decoder)
    project.edit("[decoder]", f'{rules}[decoder]\nname = "{decoder}"')
    with_sets(project, 'All = ["Letters", "Ends", "Late"]')
    project.edit('"test.en"\nreferences = "test.es"', '"dev.en"\nreferences = "dev.es"')
    plan = check_experiment(project.file, project.output, jobs=1)
    with working_on(plan):
        lists = BaselineLists(plan, "All")
        for spec in plan.features_of("All"):
            ours, share = lists.score(spec)
            theirs = lists.system_features.only(ours.names).values.toarray()
            assert share > 0.5 and theirs.any()
            assert ours.values.toarray() == pytest.approx(theirs, rel=1e-4)
        found = _diagnose_set(plan, "All")
    assert found.features["Ends"].names > 10 and found.features["Late"].in_output == 1


def test_the_baseline_is_tuned_once_and_no_column_is_made(project, cli):
    run = ("try", "experiment.toml", "-o", "run", "-j", "1", "--json", "--feature")
    found = json.loads(cli(*run, "mine.py", cwd=project.folder).stdout)["features"]
    assert [trial["name"] for trial in found] == ["Letters", "Ends", "Late"]
    assert all(trial["interval"][0] < trial["gain"] < trial["interval"][1] for trial in found)
    steps = project.steps()
    assert [label for label in steps.values() if label.startswith(("Tun", "Ann"))] == [
        "Tuning Baseline, run 1"
    ]
    assert json.loads(cli(*run, "mine.py:Late", cwd=project.folder).stdout)["features"] == found[2:]
    assert project.steps() == steps


WHOLE = """\
import json
from pathlib import Path

from mtfeat.features import Feature

class Whole(Feature):
    names = ["Whole"]
    needs_corpus = True

    def train(self, corpus):
        return {"sentences": len(corpus)}

    def list_values(self, hypotheses, sentence):
        seen = [" ".join(sentence.words), self.learned["sentences"], [each.text for each in hypotheses]]
        with Path(__file__).with_suffix(".jsonl").open("a") as log:
            print(json.dumps([*seen, [each.scores["Total"] for each in hypotheses]]), file=log)
        return [{"Whole": len(each.text)} for each in hypotheses]
"""


def test_hypothesis_features_see_whole_words(project, cli, write):
    project.edit('alignment = "train.align"', "[subwords]\nsize = 900")
    (project.folder / "whole.py").write_text(WHOLE)
    unigrams = ["-2\t<unk>", "-99\t<s>", "-1\t</s>", "-0.7\tde"]
    model = write("lm.arpa", ["\\data\\", "ngram 1=4", "", "\\1-grams:", *unigrams, "", "\\end\\"])
    features = ("--feature", "whole.py", "--feature", "Consensus", "--feature", "LengthRatio", "--lm", model)
    result = cli("try", "experiment.toml", "-o", "run", "-j", "1", "--json", *features, cwd=project.folder)
    trials = json.loads(result.stdout)["features"]
    assert [trial["name"] for trial in trials] == ["Whole", "Consensus", "LengthRatio", "NgramModel"]
    assert all(trial["in_lists"] > 0.5 and trial["in_rules"] is None for trial in trials)
    seen = [json.loads(line) for line in (project.folder / "whole.jsonl").read_text().splitlines()]
    assert len(seen) == 24
    (decoded,) = project.output.glob("steps/tune-*/tuning/dev.txt")
    in_pieces = decoded.read_text().splitlines()
    for (source, sentences, texts, scores), pieces in zip(seen, in_pieces, strict=True):
        assert "▁" in pieces and "▁" not in source + "".join(texts)
        assert texts[0].split() == pieces.replace(" ", "").replace("▁", " ").split()
        assert sentences == 400 and scores[0] == pytest.approx(max(scores))


@pytest.mark.parametrize(
    ("sets", "options", "message"),
    [
        ('One = ["Consensus"]', ("--baseline", "One", "--feature", "Letters"), "scores whole translations"),
        ('One = { placebo = ["Consensus"] }', (), "another control"),
    ],
)
def test_a_hypothesis_feature_is_neither_decoded_nor_shuffled(project, cli, sets, options, message):
    with_sets(project, sets)
    result = cli("try", "experiment.toml", "-o", "run", *options, cwd=project.folder, status=2)
    assert message in result.stderr and not project.steps()


def test_a_run_refuses_a_hypothesis_feature(tiny, cli):
    tiny.edit("Baseline = []", 'Baseline = []\nOne = ["Consensus"]')
    result = cli("run", "experiment.toml", "-o", "run", "-j", "1", cwd=tiny.folder, status=2)
    assert "scores whole translations" in result.stderr


def test_sets_are_tried_against_a_control(project):
    with_sets(project, 'One = ["Letters"]\nTwo = ["Letters", "Late"]')
    one, two = try_features(project.file, project.output, jobs=1).features
    assert (one.name, two.name, set(two.diagnosis.weights)) == ("One", "Two", {"Letters", "Late"})
    (two,) = try_features(project.file, project.output, against="One", jobs=1).features
    assert (two.against, set(two.diagnosis.weights)) == ("One", {"Late"})


def test_a_namesake_does_not_take_the_place_of_a_sets_feature(project, cli):
    with_sets(project, 'One = ["Letters"]')
    (project.folder / "copy.py").write_text(FEATURES.replace("0.5", "2"))
    run = ("try", "experiment.toml", "-o", "run", "-j", "1", "--json", "--feature")
    refused = cli(*run, "copy.py:Letters", "--set", "One", cwd=project.folder, status=2)
    assert "another feature called Letters" in refused.stderr and not project.steps()
    same = cli(*run, "mine.py:Letters", "--set", "One", cwd=project.folder)
    own, in_set = json.loads(same.stdout)["features"]
    (other,) = json.loads(cli(*run, "copy.py:Letters", cwd=project.folder).stdout)["features"]
    assert own["spread"] == in_set["spread"] < other["spread"]


def test_what_the_baseline_drops_is_tried_and_the_select_set_is_used(project, caplog):
    sets = (
        'Baseline = { drop = ["MaxLexFgivenE"] }\nWhole = []\nLess = { drop = ["MaxLexFgivenE", "CountEF"] }'
    )
    project.edit("Baseline = []", sets)
    project.edit("[test]", '[select]\nsource = "dev.en"\nreferences = "dev.es"\n[test]')
    (whole,) = try_features(project.file, project.output, jobs=1).features
    assert (whole.name, list(whole.diagnosis.weights)) == ("Whole", ["MaxLexFgivenE"])
    assert whole.diagnosis.explained < 0.99  # the control does not have it
    assert (whole.select.sentences, whole.overall.sentences) == (24, 48)
    assert "Less cannot be tried" in caplog.text
    assert "select: 24 of its 24 sentences are also in the dev set" in caplog.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "nothing to try"),
        (("--feature", "Unalinged"), "Unaligned"),
        (("--feature", "Consensus", "--lm-language", "es"), "--lm"),
        (("--set", "Basline"), "Baseline"),
        (("--set", "Baseline"), "adds nothing"),
        (("--ref", "dev.es"), "for n-best lists"),
    ],
)
def test_mistakes_are_named_before_any_tuning(project, cli, arguments, message):
    assert (
        message in cli("try", "experiment.toml", "-o", "run", *arguments, cwd=project.folder, status=2).stderr
    )
    assert not project.steps()
