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
