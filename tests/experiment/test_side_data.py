"""What features know of a sentence beyond its words, in an experiment and in an exported system."""

import json
import math

import pytest

from mtfeat.api import InputError, annotate, export_system, load_system
from mtfeat.experiment.run_folder import working_on
from mtfeat.experiment.runner import check_experiment
from mtfeat.experiment.trying import BaselineLists
from mtfeat.features import Domain, Feature, TrainingCorpus
from mtfeat.textio import read_lines

PROBE = """
import json
from mtfeat.features import Feature

def log(*record):
    with open(LOG, "a") as file:
        print(json.dumps(record), file=file)

class Probe(Feature):
    names = ["Probe"]
    needs_corpus = True
    looks_ahead = True

    def train(self, corpus):
        log("train", corpus.lines.tolist(), corpus.labels, [source[0] for source, _, _ in corpus])
        return {}

    def prepare(self, sources, s):
        log(s.set_name, s.line, s.document, s.label, s.previous and s.previous.line, s.next and s.next.words)

    def rule_values(self, rule, sentence):
        return {"Probe": len(rule.target.words) * len(sentence.label)}
"""


@pytest.fixture
def labelled(tiny):
    for name in ("dev", "test"):
        (tiny.folder / f"{name}.docs").write_text("one\none\ntwo\n")
        (tiny.folder / f"{name}.labels").write_text(f"{name}1\nx\n{name}3\n")
        tiny.edit(f"[{name}]", f'[{name}]\ndocs = "{name}.docs"\nlabels = "{name}.labels"')
    lines = read_lines(tiny.folder / "train.en")
    lines[0] = "long " * 100
    lines[5] = ""
    (tiny.folder / "train.en").write_text("\n".join(lines) + "\n")
    (tiny.folder / "train.labels").write_text("".join(f"{(line or 'none').split()[0]}\n" for line in lines))
    tiny.edit('alignment = "train.align"', 'labels = "train.labels"\n[prepare]\ntokenize = false')
    return tiny


def test_side_data_reaches_features_in_a_run_and_in_translating(labelled, tmp_path):
    log = tmp_path / "log"
    (labelled.folder / "probe.py").write_text(f"LOG = {str(log)!r}{PROBE}")
    labelled.edit("[sets]\nBaseline = []", 'feature_files = "probe.py"\n[sets]\nAll = ["Probe", "Domain"]')
    for name in ("dev", "test"):
        (labelled.folder / f"{name}.labels").write_text("the\na\nthe\n")
    labelled.run()
    (_, lines, labels, first_words), *seen = map(json.loads, read_lines(log))
    assert lines == [line for line in range(1, 61) if line not in (1, 6)]
    assert labels == first_words
    second = read_lines(labelled.folder / "test.en")[1].split()
    expected = [[1, "one", "the", None, second], [2, "one", "a", 1, None], [3, "two", "the", None, None]]
    assert [record[1:] for record in seen if record[0] == "test"] == expected

    export_system(labelled.output, tmp_path / "system", jobs=1)
    source, docs = labelled.folder / "test.en", labelled.folder / "test.docs"
    log.unlink()
    with load_system(tmp_path / "system", jobs=1) as system:
        found = [each.tokens for each in system.translate_file(source, docs=docs, labels=["the", "a", "the"])]
        assert [json.loads(line)[1:] for line in read_lines(log)] == expected
        assert found == labelled.outputs()["All.1.test.txt"].splitlines()
        with pytest.raises(InputError, match="Give them with --labels"):
            list(system.translate_file(source, docs=docs))
        with pytest.raises(InputError, match="--labels has 2 lines"):
            list(system.translate_file(source, docs=docs, labels=["the", "a"]))


def test_missing_or_miscounted_labels_are_named_before_any_step(labelled):
    labelled.edit("Baseline = []", 'Baseline = ["Domain"]')
    labelled.edit('labels = "dev.labels"', "")
    with pytest.raises(InputError, match="Domain needs a label for each line of dev"):
        check_experiment(labelled.file, labelled.output)
    (labelled.folder / "train.labels").write_text("a\n")
    with pytest.raises(InputError, match=r"train\.labels"):
        check_experiment(labelled.file, labelled.output)


def test_domain_is_the_ratio_of_relative_frequencies(write, tmp_path):
    pairs = [("orilla", "nature")] * 3 + [("banco", "money")] * 5 + [("orilla", "money")] * 2
    targets, labels = zip(*pairs, strict=True)
    files = write("f", ["bank"] * 10), write("e", targets), write("a", ["0-0"] * 10)
    corpus = TrainingCorpus(*files, labels=write("labels", labels))
    rules = write("rules", [f"[X] ||| bank ||| {word} ||| F=1 ||| 0-0" for word in ("orilla", "banco")])
    options = {"source": write("text", ["bank"] * 3), "labels": ["nature", "money", "new"], "corpus": corpus}
    annotate(rules, tmp_path / "out", [Domain(smoothing=2)], jobs=1, **options)

    def values(sentence):
        rows = (
            line.split(" ||| ")[3].split() for line in read_lines(tmp_path / f"out/grammar.{sentence}.gz")
        )
        return [{name: float(v) for name, v in (pair.split("=") for pair in row) if float(v)} for row in rows]

    def expected(count, total, **more):
        return pytest.approx(
            {"F": 1, "Domain": math.log10((count + 1) / (total + 2) / 0.5), **more}, abs=1e-5
        )

    assert values(0) == [expected(3, 3), expected(0, 3, DomainUnseen=1)]
    assert values(1) == [expected(2, 7), expected(5, 7)]
    assert values(2) == [{"F": 1}] * 2

    with pytest.raises(InputError, match="the label 'Money' is 'money' in the training text"):
        annotate(rules, tmp_path / "out", [Domain()], jobs=1, **options | {"labels": ["Money"] * 3})
    with pytest.raises(InputError, match="there are labels, but no source text"):
        annotate(rules, tmp_path / "table", [Domain()], jobs=1, **options | {"source": None})


def test_trying_domain_gives_the_values_of_a_run(labelled):
    labelled.edit("Baseline = []", 'All = ["Domain"]')
    (labelled.folder / "dev.labels").write_text("the\na\nthe\n")
    plan = check_experiment(labelled.file, labelled.output, jobs=1)
    with working_on(plan):
        lists = BaselineLists(plan, "All")
        tried, _ = lists.score(plan.features.supplied("Domain"))
    decoded = lists.system_features.only(["Domain"]).values.toarray()
    assert decoded.any()
    assert tried.only(["Domain"]).values.toarray() == pytest.approx(decoded, abs=1e-4)


def test_annotate_takes_the_documents_of_a_set_and_labels_of_any_type(write, tmp_path):
    seen = []

    class Probe(Feature):
        names = ("Probe",)

        def source_values(self, source, sentence):
            seen.append((sentence.document, sentence.label))
            return {}

    documents = [f'<doc docid="{name}">\n<seg id="1">bank</seg>\n</doc>' for name in ("one", "two")]
    source = write("test.sgm", ['<srcset setid="test" srclang="en">', *documents, "</srcset>"])
    rules = write("rules", ["[X] ||| bank ||| banco ||| F=1"])
    annotate(rules, tmp_path / "out", [Probe()], source=source, labels=[7, "poli\u0301tica\n"], jobs=1)
    assert seen == [("one", "7"), ("two", "pol\u00edtica")]
