"""The best scorer's evidence, on made-up vectors of English words."""

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from mtfeat.composition import ratings, wordnet_evidence
from mtfeat.composition.datasets import read_compounds, read_idioms
from mtfeat.composition.functions import Composer
from mtfeat.composition.phrase_uses import explain
from mtfeat.composition.phrase_vectors import Space, vector_arrays
from mtfeat.composition.training import train_model
from mtfeat.text import nltk_data

STOPS = "the of and in to a is that for on as with by it at from he this be or".split()  # noqa: SIM905
FILLERS = [f"word{i}" for i in range(80)]
WORDS = [*STOPS, "their", "apple", "fruit", "tree", "trees", "red", "tape", "rules", "paperwork", *FILLERS]
# Model-written, in the layout of WordNet's data.noun.
SYNSETS = """\
  1 a licence
00000001 20 n 01 tree 0 000 | a tall plant
00000002 20 n 01 apple_tree 0 001 @ 00000001 n 0000 | it bears apples, a fruit; "red tape"
00000003 04 n 02 red_tape 0 paperwork 0 000 | needless rules; "red tape everywhere"
00000004 04 n 01 unknown_tape 0 000 | rules
"""


@pytest.fixture
def matrix():
    matrix = np.random.default_rng(0).normal(size=(len(WORDS), 30)).astype(np.float32)
    matrix[WORDS.index("fruit")] += 2 * matrix[WORDS.index("apple")]
    return matrix


@pytest.fixture
def space(matrix):
    return Space(vector_arrays(WORDS, matrix, None), Composer("add"))


@pytest.fixture
def sources(tmp_path, monkeypatch):
    """A small WordNet, and ratings by which compounds of the first 20 fillers are idioms."""
    (tmp_path / nltk_data.WORDNET).mkdir(parents=True)
    (tmp_path / nltk_data.WORDNET / "data.noun").write_text(SYNSETS)
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    pairs = np.random.default_rng(0).integers(40, size=(150, 2))
    rows = [f"word{a}\tword{b}\t{0 if a < 20 else 5}\n" for a, b in sorted(set(map(tuple, pairs)))]
    (tmp_path / "ratings.tsv").write_text("".join(rows) + "no\tvectors\t3\n")
    monkeypatch.setattr(ratings, "RATINGS", tmp_path / "ratings.tsv")


@pytest.fixture
def english_model(sources, matrix, tmp_path):
    rows = (f"{word} {' '.join(map(str, row))}\n" for word, row in zip(WORDS, matrix, strict=True))
    (tmp_path / "words.vec").write_text("".join(rows))
    return train_model(tmp_path / "model", tmp_path / "words.vec")


def rows_of(space, *phrases):
    return np.array([space.vocabulary.rows(phrase.split()) for phrase in phrases])


def test_the_neighbourhood_is_that_of_brute_force(space):
    vectors = space.centred(space.words)
    for pair in rows_of(space, "apple tree", "red red"):
        total = vectors[pair].sum(axis=0)
        cosines = np.delete(vectors, pair, 0) @ total / np.linalg.norm(total)
        assert space.neighbourhood_density(pair[None]) == pytest.approx(
            np.sort(cosines)[-10:].mean(), abs=1e-5
        )


@pytest.mark.usefixtures("sources")
def test_ratings_are_those_of_scikit_learn(space):
    *compounds, _ = everything = read_compounds(ratings.RATINGS)
    pairs = rows_of(space, *(compound.phrase for compound in compounds))
    values = np.array([each.value for each in compounds]) - np.mean([each.value for each in everything])
    x, y = (space.centred(space.words[column]) for column in pairs.T)
    straight = x @ x.T + y @ y.T
    kernel = straight + straight**2 + (x @ y.T + y @ x.T) / 2

    def fit(start):
        return KernelRidge(alpha=4, kernel="precomputed").fit(kernel[start:, start:], values[start:])

    space.arrays |= ratings.rating_arrays(space)
    assert ratings.predicted_ratings(space, pairs) == pytest.approx(fit(0).predict(kernel), abs=1e-3)
    without_first = fit(1).predict(kernel[:1, 1:])[0]
    assert ratings.held_out_ratings(space)[tuple(pairs[0])] == pytest.approx(without_first, abs=1e-3)


@pytest.mark.usefixtures("sources")
def test_a_definition_counts_with_its_parents_and_without_its_examples(space):
    space.arrays |= wordnet_evidence.wordnet_arrays(space)
    pairs = rows_of(space, "apple tree", "Apple trees", "red tape", "tape red", "word79 word79")
    # Standardised over two nouns, a trait is 1 for the higher and -1 for the lower.
    expected = {"listed": [1, 1, 1], "definition": [1, 1, -1], "kind": [1, 1, -1], "synonyms": [-1, -1, 1]}
    for name, values in (expected | {"modifier": [1, 1, -1]}).items():
        assert wordnet_evidence.wordnet_feature(name, space, pairs) == pytest.approx(
            [*values, 0, 0], abs=1e-4
        ), name


def test_best_uses_both_sources_and_a_longer_phrase_inherits_from_its_pairs(english_model):
    score = english_model.scorer("best").score_phrases
    idioms, literal = (score([f"word{a} word70" for a in range(start, start + 20)]) for start in (0, 20))
    assert idioms.mean() + 1 < literal.mean()
    scorer = english_model.scorer("best")
    words = ["word60", "red", "tape", "word61"]
    with_wordnet = scorer.score_spans(words, [(1, 3), (0, 3), (0, 2)])
    del english_model.space.arrays["defined_pairs"]
    assert np.sign(with_wordnet - scorer.score_spans(words, [(1, 3), (0, 3), (0, 2)])).tolist() == [-1, -1, 0]


def test_other_languages_get_no_english_evidence(model):
    assert not {"rated_vectors", "defined_pairs"} & set(model.space.arrays)


def test_lists_show_content_phrases(english_model):
    words = "in the red tape of their apple tree , word1".split()  # noqa: SIM905
    assert {entry.phrase for entry in explain(english_model.scorer("best"), words)} == {
        "red tape",
        "apple tree",
    }


def test_no_rated_compound_is_in_a_set_that_judges_the_scorer(data):
    judged = read_compounds(data / "eval/reddy2011/reddy2011.tsv")
    judged += [use for path in (data / "eval/idioms").glob("*.csv") for use in read_idioms(path)]
    rated, others = (
        {each.phrase.lower().rstrip("s") for each in found}
        for found in (read_compounds(ratings.RATINGS), judged)
    )
    assert len(rated) > 2000 and not rated & others


def test_annotate_lists_content_phrases(english_model, cli, write, tmp_path):
    sources = ["in the", "of their", "the red", "red tape"]
    grammar = write("grammar", [f"[X] ||| {source} ||| x ||| F=1" for source in sources])
    output = cli("annotate", grammar, "--model", english_model.path, "-o", tmp_path / "out")
    listed = (output.stdout + output.stderr).partition("least compositional phrases:")[2]
    assert [source for source in sources if source in listed] == ["red tape"]
