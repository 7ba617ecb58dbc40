import numpy as np
import pytest
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from mtfeat.composition import datasets, evaluation
from mtfeat.composition.datasets import Judgement, SimilarityRating
from mtfeat.composition.locating import locate, tokenize
from mtfeat.composition.vectors import unit
from mtfeat.composition.vocabulary import Vocabulary
from mtfeat.errors import InputError


def test_similarity_is_the_mean_of_each_participants_spearman(world, words_model):
    rng = np.random.default_rng(0)
    rows, ratings = rng.integers(20, 120, size=(12, 4)), rng.integers(1, 8, size=(3, 12))
    sums = unit(unit(world.matrix)[rows].reshape(12, 2, 2, -1).sum(axis=2))
    cosines = (sums[:, 0] * sums[:, 1]).sum(axis=1)
    items = [tuple(world.words[row] for row in four) for four in rows] + [("no", "such", "words", "here")]
    judged = [
        SimilarityRating(str(person), "noun-noun", ("NN", "NN"), words, rating)
        for person, own in enumerate(ratings)
        for words, rating in zip(items, [*own, 1], strict=True)
    ]
    (result,) = evaluation.evaluate_similarity(words_model, judged)
    assert result.value == pytest.approx(np.mean([spearmanr(cosines, own)[0] for own in ratings]))
    assert (result.scored, result.total) == (12, 13)
    assert result.interval[0] < result.value < result.interval[1]


def test_compounds_and_idioms_match_scipy_and_scikit_learn(world, model):
    sentences, scorer = world.sentences[:30], model.scorer()
    scores = [scorer.score_spans(words, locate(words[4:6], words)).mean() for words in sentences]
    labels = np.random.default_rng(0).integers(2, size=30)
    judged = [
        Judgement(" ".join(w[4:6]), " ".join(w), label) for w, label in zip(sentences, labels, strict=True)
    ]
    judged.append(Judgement("no vector", "no vector here", 1))
    idioms = evaluation.evaluate_idioms(scorer, judged)
    assert (idioms.value, idioms.scored, idioms.total) == (
        pytest.approx(roc_auc_score(labels, scores)),
        30,
        31,
    )
    assert evaluation.evaluate_compositionality(scorer, judged).value == pytest.approx(
        spearmanr(scores, labels)[0]
    )
    assert evaluation.evaluate_idioms(scorer, judged[-1:]).value is None
    assert evaluation.evaluate_compositionality(scorer, judged[-1:]).value is None


@pytest.mark.parametrize(
    ("phrase", "sentence", "places"),
    [
        ("couch potato", "Two Couch Potatoes.", [(1, 3)]),
        ("shelf life", "short shelf lives", [(1, 3)]),
        ("best man", "the best men's hats", [(1, 3)]),
        ("crocodile tears", "a crocodile tear", [(1, 3)]),
        ("red tape", "“red tape”, red-tape and red tapes", [(1, 3)]),
        ("red tape", "red tape &amp; red tape", [(0, 2), (3, 5)]),
        ("red tape", "a red tapestry", []),
    ],
)
def test_a_phrase_is_found_in_ordinary_writing(phrase, sentence, places):
    assert locate(phrase.split(), tokenize(sentence, Vocabulary.of(["red", "tape"]))) == places


def test_judgement_files(tmp_path):
    path = tmp_path / "judgements"
    path.write_text('Sentence2;label;sentence1\nred tape;0;"Cut; the ""red tape""\nnow"\n;;\n')
    assert datasets.read_idioms(path) == [Judgement("red tape", 'Cut; the "red tape" now', 0)]
    path.write_text("end\tuser\t3.8\t4.8\t4.25\n")
    assert datasets.read_compounds(path) == [Judgement("end user", "", 4.25)]
    with pytest.raises(InputError, match="label, sentence1, sentence2"):
        datasets.read_idioms(path)
    path.write_text("end\tuser\t4.25\ngame\tplan\t3,8\n")
    with pytest.raises(InputError, match=r"line 2: '3,8' has a decimal comma, but '4\.25' has a point"):
        datasets.read_compounds(path)


def test_the_real_sets_are_read_whole(data):
    ratings = datasets.read_similarity(data / "eval/mitchell-lapata2010/ratings.txt")
    assert len(ratings) == 5832 and ratings[0].words == ("use", "knowledge", "exercise", "influence")
    assert len(datasets.read_compounds(data / "eval/reddy2011/reddy2011-with-sentences.tsv")) == 270
    assert len(datasets.read_phrases(data / "eval/reddy2011/reddy2011.tsv")) == 90


@pytest.mark.parametrize(
    "text",
    [
        "modifier,head,compound_mean\nred,tape,1\n",
        '"modifier"\t"head"\t"compound_mean"\n"red"\t"tape"\t"1"\n',
        "red;tape;1\n",
        "red tape 1\n",
        "Ratings\n\nHead;Modifier;Compound_Mean\ntape;red;1,0\n",
        '{"head": "tape", "modifier": "red", "compound_mean": 1}\n',
    ],
)
def test_a_set_that_can_be_evaluated_can_be_excluded(tmp_path, text):
    (tmp_path / "set").write_text(text)
    assert datasets.read_compounds(tmp_path / "set") == [("red tape", "", 1.0)]
    assert datasets.read_phrases(tmp_path / "set") == {("red", "tape")}
