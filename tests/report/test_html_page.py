import json
import re
from xml.etree import ElementTree

import numpy as np
import pytest
import sacrebleu

from mtfeat.composition.training import train_model
from mtfeat.errors import InputError
from mtfeat.report import breakdown, charts, render_report, sentences
from mtfeat.report.details import Details, Kept, Phrase, SourceSentence
from mtfeat.report.phrases import low_scoring_phrases, lowest_phrases
from mtfeat.report.plots import write_plots
from mtfeat.significance.test_sets import as_tuned


def bleu_of(outputs, reference, lines):
    wanted = [[reference[line] for line in lines]]
    return np.mean([sacrebleu.corpus_bleu([run[line] for line in lines], wanted).score for run in outputs])


def test_bleu_by_length_and_by_phrase(run, three, reference):
    found = run(three)
    lengths = {part.label: part for part in breakdown.by_length(found)}
    lines = [index for index, line in enumerate(reference) if 11 <= len(line.split()) <= 20]
    assert sum(part.sentences for part in lengths.values()) == len(reference)
    assert lengths["11–20"].cells[1].bleu == pytest.approx(bleu_of(three["good"], reference, lines))

    sources = [SourceSentence(["a", "b"], [Phrase((0, 2), -1)] * (line < 30)) for line in range(80)]
    marked, rest = breakdown.by_phrase(found, sources)
    assert marked.cells[0].bleu == pytest.approx(bleu_of(three["base"], reference, range(30)))
    assert rest.cells[2].bleu == pytest.approx(bleu_of(three["same"], reference, range(30, 80)))
    assert [cell.outcome for cell in rest.cells] == ["", "better", ""]


@pytest.mark.parametrize("values", [[0], [100, 100], [18.47, 18.99], [-1e-7, 3e-7], [-250, 4000]])
def test_an_axis_covers_its_values_with_different_labels(values):
    axis = charts.Axis.covering(values)
    assert all(0 <= axis.position(value) <= 100 for value in values)
    assert [float(axis.label(tick).replace("−", "-")) for tick in axis.ticks] == pytest.approx(axis.ticks)


def test_a_run_leads_with_the_test_set_and_shows_its_tuning(run, three):
    details = Details(
        curves={"base": [[10.0, 12.5], [10.0]], "good": [[]]},
        weights={"base": [{}], "good": [{"SegScore": 0.25}, {"SegScore": 0.75}]},
        kept={"base": Kept(1, 8), "good": Kept(0, 0)},
        settings="runs = 3 # <b>",
        versions={"numpy": "2.1"},
    )
    test = run(three)
    page = render_report(
        {"dev": as_tuned(run({**three, "good": three["base"]}), test), "test": test}, details
    )
    assert "low-scoring phrases are" not in page
    assert "<h1><b>good</b> is better than base" in page
    for text in ("Run 1, iteration 1: 12.50", "+0.500", "12.5%", "runs = 3 # &lt;b&gt;", "numpy 2.1"):
        assert text in page


def test_plots_have_axis_titles_and_names_stay_text(run, three, tmp_path):
    name = r"_$\frac{a}$ <b>"
    write_plots(
        tmp_path / "plots",
        run({"base": three["base"], name: three["good"]}),
        Details(curves={name: [[1, 2]]}),
    )
    for stem, title in [("differences", "Difference in BLEU, with 95% interval"), ("tuning", "Dev BLEU")]:
        assert {name, title} <= set(
            ElementTree.parse(tmp_path / "plots" / f"{stem}.svg").getroot().itertext()
        )
        assert (tmp_path / "plots" / f"{stem}.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("outputs", [{"a": [["a"]]}, {"a": [[""]], "b": [[""], ["b"]]}])
def test_a_report_of_next_to_nothing(run, outputs):
    assert not re.search(r"\b(nan|inf|None)\b", render_report(run(outputs, [["a"]], as_is=True)))


def test_a_source_of_another_length_is_refused(run, three):
    with pytest.raises(InputError, match=r"1 sentences, but .* has 80"):
        render_report(run(three), Details(sources={"": [SourceSentence(["a"])]}))


def test_of_a_large_set_the_sentences_that_moved_most_are_kept(run, reference, monkeypatch):
    monkeypatch.setattr(sentences, "MAX_SENTENCES", 2)
    changed = ["x" if index in (7, 50) else line for index, line in enumerate(reference)]
    page = render_report(run({"a": [reference], "b": [changed]}))
    [shown] = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])["sets"]
    assert (shown["total"], [sentence["line"] for sentence in shown["sentences"]]) == (80, [8, 51])


def test_low_scoring_phrases_are_the_lowest_pairs_of_content_words(write, tmp_path):
    random = np.random.default_rng(0)
    words = ["the", "of", ",", *(f"w{number}" for number in range(26)), "o'clock"]
    vectors = write("vectors", [f"{word} {' '.join(map(str, random.normal(size=6)))}" for word in words])
    contexts = write("contexts", [f"{word} {' '.join(map(str, random.normal(size=6)))}" for word in words])
    model = train_model(tmp_path / "model", vectors, contexts, tags=False)
    texts = [["the", *random.choice(words[3:-1], 2).tolist(), ",", "unknown", "w1"] for _ in range(19)]
    texts += [["the", "w2", "o&apos;clock"], ["of", "the"], []]
    plain = [[word.replace("&apos;", "'") for word in text] for text in texts[:20]]
    scores = [model.scorer().score_spans(text, [(1, 3)])[0] for text in plain]
    for scale in ("standard", "perplexity"):
        found = low_scoring_phrases(texts, model.scorer(scale=scale))
        marked = {
            line: [phrase.span for phrase in each.phrases] for line, each in enumerate(found) if each.phrases
        }
        assert marked == {line: [(1, 3)] for line in np.argsort(scores)[:5]}
    everything = low_scoring_phrases(texts, model.scorer(), share=1)
    assert dict(lowest_phrases(everything, 20))["w2 o'clock"] == pytest.approx(scores[19])
