import json

import pytest
import sacrebleu

from mtfeat.errors import InputError


def as_xml(folder, name, copies=1):
    """The set's two sides in one file, with two sentences a document."""
    source, target = ((folder / f"{name}.{side}").read_text().splitlines() for side in ("en", "es"))
    lines = ["<dataset>"]
    for start in range(0, len(source), 2):
        sides = [("src", "", source), *(("ref", f'translator="{n}"', target) for n in range(copies))]
        lines.append(f'<doc id="d{start}">')
        for tag, attributes, texts in sides:
            segments = "".join(
                f'<seg id="{n}">{text}</seg>' for n, text in enumerate(texts[start : start + 2])
            )
            lines.append(f"<{tag} {attributes}>{segments}</{tag}>")
        lines.append("</doc>")
    (folder / f"{name}.xml").write_text("\n".join([*lines, "</dataset>"]))


@pytest.mark.plots
def test_xml_sets_documents_and_their_pool(finished, unbroken):
    as_xml(finished.folder, "dev", copies=2)
    as_xml(finished.folder, "test")
    (finished.folder / "test.docs").write_text("a\nb\nc\n" * 4)
    finished.edit('"dev.en"\nreferences = "dev.es"', '"dev.xml"\nreferences = "dev.xml"')
    finished.edit(
        "[test]", '[test.xml]\nsource = "test.xml"\nreferences = "test.xml"\n[test.test]\ndocs = "test.docs"'
    )
    finished.edit('SegScore = ["SegScore", "SegOn", "NoSeg"]', "")
    finished.edit("trials", 'metrics = ["chrF"]\nmargin = 0.2\ntrials')
    finished.run()
    outputs, results = finished.outputs(), json.loads((finished.output / "results.json").read_text())
    assert outputs["Baseline.2.xml.txt"] == unbroken.outputs()["Baseline.2.test.txt"]
    assert {name: each["documents"] for name, each in results["sets"].items()} == {
        "dev": 6,
        "xml": 6,
        "test": 3,
    }
    assert "nrefs:2" in results["sets"]["dev"]["signature"]
    references = [(finished.folder / "test.es").read_text().splitlines() * 2]
    expected = sacrebleu.corpus_chrf(outputs["Baseline.1.test.txt"].splitlines() * 2, references).score
    assert results["pooled"]["systems"][0]["runs"][0]["chrf"] == pytest.approx(expected)
    assert (finished.output / "plots" / "runs-pooled.pdf").exists()


def test_the_dev_set_gets_no_verdict(unbroken):
    sets = json.loads((unbroken.output / "results.json").read_text())["sets"]
    assert (sets["dev"]["systems"][1]["p"], sets["dev"]["systems"][1]["verdict"]) == (None, "tuned")
    assert (unbroken.output / "results.txt").read_text().count("Verdict") == 1


def test_documents_are_checked_before_any_step(project):
    (project.folder / "test.docs").write_text("a\nb\n")
    project.edit("[test]", '[test]\ndocs = "test.docs"')
    with pytest.raises(InputError, match=r"test\.docs: has 2 lines"):
        project.run()
    assert not project.steps()
