"""Mistakes are reported before any step runs."""

import re
import sys

import pytest

from mtfeat.errors import InputError
from mtfeat.experiment.runner import check_experiment


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("pop_limit", "poplimit", r"\[decoder\].*'poplimit'. Did you mean 'pop_limit'\? Valid: name, config"),
        ("[tuning]", "[tunning]", "Did you mean 'tuning'"),
        ('references = "test.es"', 'refs = "test.es"', "Valid: source, references, tags"),
        ("runs = 2", "runs = 0", "tuning.runs: input should be greater than 0"),
        ("runs = 2", "runs = true", "tuning.runs: input should be a valid integer"),
        ('source = "dev.en"', 'source = "gone.en"', "gone.en does not exist"),
        ('SegScore = ["SegScore"', 'SegScore = ["SegScor"', "Did you mean 'SegScore'"),
        ("pop_limit = 10", 'name = "joshua"', "'builtin', 'cdec' or 'moses'"),
        ("epochs = 1", 'contexts = "dev.en"', "need their word vectors"),
    ],
)
def test_a_mistake_is_named_with_its_line(project, old, new, complaint):
    project.edit(old, new)
    with pytest.raises(InputError, match=complaint) as caught:
        project.run()
    assert project.file.read_text().split("\n")[caught.value.line - 1].startswith(new)
    assert not project.output.exists()


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"test.es"', '"train.es"', r"train\.es: has 400 lines, but .*test\.en has 12"),
        ('"train.align"', '"dev.es"', "has 12 lines"),
        ("pop_limit = 10", 'name = "cdec"\nprogram = "/no/cdec"', "/no/cdec does not exist.*program"),
        ("runs = 2", 'tuner = "moses-mert"\nprogram = "/no/mert"', "/no/mert does not exist"),
        ("runs = 2", 'tuner = "mria"', "Did you mean 'mira'"),
        ("[model]", "[features.SegScore]\nwindoe = 3\n[model]", "Did you mean 'window'"),
        ("[model]", '[features.SegScore]\nscorer = "tokn"\n[model]', "Did you mean 'token'"),
        ("[model]", '[features.SegScore]\nexact = "no"\n[model]', "exact of SegScore is 'no'. Give true or"),
        ("[model]", '[features.SegScore]\nmodel = "l1"\n[model]', r"no \[models.l1\]"),
        ("[model]", "[features.Spare]\nwindow = 3\n[model]", "no feature set names Spare"),
        ("[model]", "[subwords]\n[model]", "words, not subwords"),
        ("[model]", '[lm]\nfile = "dev.es"\norder = 3\n[model]', "order has no effect"),
        ("runs = 2", "runs = two", "not TOML.*line 34"),
    ],
)
def test_nothing_runs_after_a_mistake(project, old, new, complaint):
    project.edit(old, new)
    with pytest.raises(InputError, match=complaint):
        project.run()
    assert not project.output.exists()


def test_a_folder_of_other_files_is_left_alone(project, cli):
    before = sorted(project.folder.iterdir())
    result = cli("run", project.file, "-o", project.folder, status=2)
    assert re.search("is not a run folder", result.stderr)
    assert sorted(project.folder.iterdir()) == before


def test_a_file_from_windows_is_the_same_experiment(finished):
    finished.file.write_bytes(finished.file.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    assert finished.rerun() == []


def test_a_missing_tagger_is_named_unless_tags_are_given(tiny, monkeypatch):
    monkeypatch.setattr("mtfeat.text.nltk_data.find_nltk_file", lambda resource: None)
    tiny.edit("Baseline = []", 'Baseline = []\nCompounds = ["Compounds"]')
    with pytest.raises(InputError, match="downloader averaged_perceptron_tagger_eng"):
        check_experiment(tiny.file, tiny.output)
    for name in ("dev", "test"):
        (tiny.folder / f"{name}.tags").write_text(
            re.sub(r"\S+", r"\g<0>#NN", (tiny.folder / f"{name}.en").read_text())
        )
        tiny.edit(f"[{name}]", f'[{name}]\ntags = "{name}.tags"')
    check_experiment(tiny.file, tiny.output)


def test_values_by_place_are_refused_beside_a_feature_that_reads_the_source(tiny):
    (tiny.folder / "cdec.ini").write_text(
        "formalism=scfg\nfeature_function=RuleIdentityFeatures\nweights=w\n"
    )
    (tiny.folder / "w").write_text("Glue 1\n")
    tiny.edit("pop_limit = 10", f'name = "cdec"\nprogram = "{sys.executable}"\nconfig = "cdec.ini"')
    check_experiment(tiny.file, tiny.output)
    tiny.edit("Baseline = []", 'Baseline = []\nContext = ["Context"]')
    with pytest.raises(InputError, match="RuleIdentityFeatures reads the source words"):
        check_experiment(tiny.file, tiny.output)


def test_a_check_of_a_wmt_set_builds_nothing_and_spoils_no_run(tiny):
    for name, kind in (("test.en", "srcset"), ("test.es", "refset")):
        lines = (tiny.folder / name).read_text().splitlines()
        segments = "".join(f'<seg id="{number}">{line}</seg>\n' for number, line in enumerate(lines, 1))
        sgml = f'<{kind} setid="s" srclang="any">\n<doc docid="d">\n{segments}</doc>\n</{kind}>\n'
        (tiny.folder / f"{name}.sgm").write_text(sgml)
        tiny.edit(f'"{name}"', f'"{name}.sgm"')
    tiny.edit("[decoder]", "[prepare]\ntokenize = false\n[decoder]")
    check_experiment(tiny.file, tiny.output)
    assert not tiny.output.exists()
    assert tiny.run().comparisons["test"].systems[0].scores["bleu"].mean > 0
