"""Raw text is refused where the training text was prepared. The sentences are model-written."""

import pytest

from mtfeat.corpus.extract import extract_grammars
from mtfeat.corpus.phrase_extractor import PhraseTableSettings
from mtfeat.corpus.phrase_table import extract_phrase_tables
from mtfeat.errors import InputError
from mtfeat.features import Hypothesis
from mtfeat.features.ngram_model import NgramModel
from mtfeat.lm.kneser_ney import train_language_model

PREPARED = "the bird , it seems , follows the river ."
RAW = "The bird, it seems, follows the river."
OTHER_DOMAIN = "the senator , it seems , vetoes the budget ."


def grammars(corpus, text, output):
    extract_grammars(*corpus, [(text, output)])


def phrase_tables(corpus, text, output):
    extract_phrase_tables(corpus, [(text, output)], PhraseTableSettings())


@pytest.mark.parametrize("extract", [grammars, phrase_tables])
def test_extraction_refuses_raw_text_and_takes_another_domain(write, tmp_path, caplog, extract):
    corpus = (write("f", [PREPARED]), write("e", [PREPARED]), write("alignment", ["0-0 1-1"]))
    with pytest.raises(InputError, match=r"raw: 57% of the words, such as 'The'.*mtfeat prepare"):
        extract(corpus, write("raw", [RAW] * 10), tmp_path / "refused")
    assert not (tmp_path / "refused").exists()
    extract(corpus, write("prepared", [PREPARED] * 10), tmp_path / "out")
    assert not caplog.text
    extract(corpus, write("other", [OTHER_DOMAIN] * 10), tmp_path / "out")
    assert "30% of the words, such as 'senator'" in caplog.text


def test_a_language_model_refuses_raw_hypotheses_and_takes_another_domain(write, tmp_path, caplog):
    train_language_model(write("text", [PREPARED]), tmp_path / "lm.arpa", 2)

    def oov_count(sentence, **settings):
        hypothesis = Hypothesis(" ".join([sentence] * 300), 0, {})
        (values,) = NgramModel(tmp_path / "lm.arpa", **settings).list_values([hypothesis], None)
        return values["NgramModel_OOV"]

    with pytest.raises(InputError, match="--lm-language"):
        oov_count(RAW)
    assert oov_count(RAW, language="en") == 0
    assert oov_count(OTHER_DOMAIN) == 900
    assert "does not know 30% of the words" in caplog.text
