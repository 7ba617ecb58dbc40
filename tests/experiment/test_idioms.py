import pytest

from mtfeat.corpus.memory_needs import FINDING_IDIOMS
from mtfeat.experiment.compositionality.phrases import sources_with_phrases
from mtfeat.experiment.runner import check_experiment
from mtfeat.phrases import least_literal
from tests.phrases.bitext import use_idiom_corpus


def test_the_report_lists_word_for_word_translations_of_the_corpuss_idioms(tiny):
    use_idiom_corpus(tiny)
    # No rule holds the hyphenated spelling, so the decoder translates the words one by one.
    (tiny.folder / "test.en").write_text("waa red - tape\nwab red tape\nwac black market\n")
    (tiny.folder / "test.es").write_text("vaa burocracia\nvab burocracia\nvac mercado negro\n")
    tiny.edit("iterations = 1", "iterations = 0")
    tiny.run()
    _, _, panel = (tiny.output / "report.html").read_text().partition('<section id="idioms">')
    assert "<mark>roja - cinta</mark>" in panel and "line 1" in panel and "line 2" not in panel


def test_the_report_is_written_without_idioms_that_will_not_fit_in_memory(tiny, monkeypatch, caplog):
    monkeypatch.setattr(least_literal, "FINDING_IDIOMS", FINDING_IDIOMS._replace(fixed_gigabytes=10**6))
    use_idiom_corpus(tiny)
    tiny.edit("iterations = 1", "iterations = 0")
    tiny.run()
    assert "the report will not list idioms, since finding the idioms of" in caplog.text
    assert '<section id="idioms">' not in (tiny.output / "report.html").read_text()


def test_the_reports_low_scoring_phrases_are_those_of_the_best_scorer(unbroken):
    plan = check_experiment(unbroken.file, unbroken.output)
    model = plan.features.declared["SegScore"].feature.model
    sentences = [each.sentence for each in sources_with_phrases(plan)["test"] if each.sentence.phrases]
    assert sentences
    for sentence in sentences:
        expected = model.scorer("best").score_spans(sentence.words, [each.span for each in sentence.phrases])
        assert [each.score for each in sentence.phrases] == pytest.approx(expected, abs=1e-4)
