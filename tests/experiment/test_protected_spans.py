"""Protected spans and glossary terms come out of a real system exactly, in both searches."""

import random
import re
import shutil

import pytest

from mtfeat.api import export_system, load_system
from tests.experiment.conftest import Project, make_project

SPANS = [
    "https://Example.org/the/news?id=7&x=[1]|2",
    "www.example.org",
    "The.Desk@example.org",
    "{Name}",
    "{{ the user }}",
    "%1$d",
    "%s",
    "&nbsp;",
    "10:30",
    "03/04/2025",
    "<br/>",
    '<img alt="the ▁law ||| x">',
]
GLOSSARY = {"the government": "el Gabinete  Q", "law": "L&Y [sic]", "zebra": "ßebra", "the": "Ese"}


def with_spans(lines, seed):
    """Yield lines with spans put between their words, each with its spans."""
    draw = random.Random(seed)
    for line in lines:
        words = line.split()[:8]
        spans = draw.choices(SPANS, k=draw.randint(1, 4))
        for span in spans:
            words.insert(draw.randint(0, len(words)), draw.choice(["{}", "{},", "({})"]).format(span))
        start = draw.randrange(len(words))
        words[start] = f"<b>{words[start]}</b>"
        yield " ".join(words), [*spans, "<b>", "</b>"]


@pytest.fixture(
    scope="module", params=["", "[phrase_table]\n[subwords]\nsize = 300\n"], ids=["chart", "phrases"]
)
def project(root, tmp_path_factory, request):
    project = make_project(root, tmp_path_factory.mktemp("spans") / "project", 100, 4)
    project.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]\n', "")
    project.edit("runs = 2\niterations = 2", "runs = 1\niterations = 1")
    project.edit('alignment = "train.align"', f"[prepare]\nrestore = true\n{request.param}")
    for path in project.folder.glob("*.es"):
        path.write_text(re.sub(" ([.,])", r"\1", path.read_text()))
    test = project.folder / "test.en"
    test.write_text("".join(f"{line}\n" for line, _ in with_spans(test.read_text().splitlines(), seed=0)))
    project.run()
    export_system(project.output, project.folder / "system", jobs=1)
    return project


def test_every_span_and_term_comes_out_exactly(project):
    sentences = (project.folder / "train.en").read_text().splitlines()[:40]
    draw = random.Random(1)
    cases = []
    for line, spans in with_spans([re.sub(r"\b(the|law)\b", "a", line) for line in sentences], seed=2):
        terms = draw.choices(list(GLOSSARY), k=2)
        cases.append((f"{terms[0].upper()}; {line}; {terms[1]}.", spans + [GLOSSARY[term] for term in terms]))
    with load_system(project.folder / "system", glossary=GLOSSARY, jobs=1) as system:
        translations = system.translate_lines([line for line, _ in cases])
        for (_, wanted), each in zip(cases, translations, strict=True):
            assert [each.text.count(span) for span in wanted] == [wanted.count(span) for span in wanted]
            assert each.text.index("<b>") < each.text.index("</b>")
            assert each.tokens.count("&lt;b&gt;") == 1  # the decoder itself passed it through
            assert "⟦" not in each.text + each.tokens


def test_the_experiment_translates_as_the_exported_system_does(project):
    with load_system(project.folder / "system", jobs=1) as system:
        translations = list(system.translate_file(project.folder / "test.en"))
    outputs = project.outputs()
    assert [each.tokens for each in translations] == outputs["Baseline.1.test.txt"].splitlines()
    assert [each.text for each in translations] == outputs["Baseline.1.test.detok.txt"].splitlines()
    assert all("</b>" in each.text for each in translations)


def test_an_experiment_that_restores_nothing_protects_nothing_and_is_exported(project, tmp_path):
    copy = Project(shutil.copytree(project.folder, tmp_path / "copy"))
    copy.edit("restore = true", "")
    assert not [label for label in copy.rerun() if "Tuning" in label]
    assert "&lt;/b&gt;" not in copy.outputs()["Baseline.1.test.txt"].split()
    export_system(copy.output, tmp_path / "system", jobs=1)
