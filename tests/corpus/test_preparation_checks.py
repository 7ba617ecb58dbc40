"""Raw text is refused where the training text was prepared. The sentences are model-written."""

import unicodedata

import pytest

from mtfeat.corpus.extract import extract_grammars
from mtfeat.corpus.phrase_extractor import PhraseTableSettings
from mtfeat.corpus.phrase_table import extract_phrase_tables
from mtfeat.errors import InputError
from mtfeat.features import Hypothesis
from mtfeat.features.ngram_model import NgramModel
from mtfeat.lm.kneser_ney import train_language_model

PREPARED = "the bird , it seems , follows the café ."
TRANSLATION = "el ave , parece , sigue al bar ."
RAW = "The bird, it seems, follows the café."
OTHER_DOMAIN = "the senator , it seems , vetoes the budget ."
UNPREPARED = {
    "is not tokenised, as in 'bird,'": RAW,
    "is not lowercased, as in 'The'": "The bird , it seems , follows the café .",
    "has decomposed letters": unicodedata.normalize("NFD", PREPARED),
}


def grammars(corpus, text, output):
    extract_grammars(*corpus, [(text, output)])


def phrase_tables(corpus, text, output):
    extract_phrase_tables(corpus, [(text, output)], PhraseTableSettings())


@pytest.fixture(params=[grammars, phrase_tables])
def extract(request, write, tmp_path):
    """Extract for 20 copies of a sentence, from a corpus of one pair."""

    def run(sentence, source=PREPARED):
        corpus = (write("f", [source]), write("e", [TRANSLATION]), write("alignment", ["0-0 1-1"]))
        request.param(corpus, write("input", [sentence] * 20), tmp_path / "out")

    return run


@pytest.mark.parametrize("finding", UNPREPARED)
def test_extraction_refuses_text_that_missed_a_step(extract, tmp_path, finding):
    with pytest.raises(InputError, match=f"input: unlike .* this text {finding}.*mtfeat prepare"):
        extract(UNPREPARED[finding])
    assert not (tmp_path / "out").exists()


def test_extraction_takes_any_text_that_is_like_the_corpus(extract, caplog):
    extract(PREPARED)
    extract(RAW, source=f"{RAW} {PREPARED}")
    assert not caplog.text


def test_extraction_takes_another_domain_but_not_the_target_language(extract, caplog):
    extract(OTHER_DOMAIN)
    assert "30% of the words, such as 'senator'" in caplog.text
    with pytest.raises(InputError, match="most of those are in the target text"):
        extract(TRANSLATION)


def test_a_factored_corpus_is_refused_for_phrase_tables(write, tmp_path):
    factored = "el|DT ave|NN sigue|VB al|IN río|NN .|SENT"
    corpus = (write("f", ["the bird"]), write("e", [factored]), write("alignment", ["0-0 1-1"]))
    with pytest.raises(InputError, match=r"e, line 1: .*'el\|DT'.*Remove the factors"):
        phrase_tables(corpus, write("input", ["the bird"]), tmp_path / "out")


def test_a_language_model_refuses_raw_or_foreign_hypotheses(write, tmp_path, caplog):
    train_language_model(write("text", [PREPARED]), tmp_path / "lm.arpa", 2)

    def oov_count(sentence, copies=300, **settings):
        hypothesis = Hypothesis(" ".join([sentence] * copies), 0, {})
        (values,) = NgramModel(tmp_path / "lm.arpa", **settings).list_values([hypothesis], None)
        return values["NgramModel_OOV"]

    with pytest.raises(InputError, match=r"not tokenised.*--lm-language"):
        oov_count(RAW, copies=10)
    assert oov_count(RAW, language="en") == 0
    with pytest.raises(InputError, match="does not know 67% of the words"):
        oov_count(TRANSLATION)
    assert oov_count(OTHER_DOMAIN) == 900
    assert "does not know 30% of the words" in caplog.text
