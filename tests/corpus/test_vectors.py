import random
import sys
from dataclasses import replace

import numpy as np
import pytest

from mtfeat.composition.vectors import read_vectors, unit
from mtfeat.corpus.vectors import VectorSettings, train_vectors
from mtfeat.errors import InputError
from mtfeat.textio import read_lines

SMALL = VectorSettings(dimension=8, negatives=5, subsample=0, epochs=3)


@pytest.fixture
def topics(write):
    draw = random.Random(0)
    return write("text", [" ".join(draw.choices(draw.choice(["abcd", "wxyz"]), k=8)) for _ in range(400)])


def test_context_vectors_predict_a_words_company(topics, tmp_path):
    from gensim.models import KeyedVectors

    summary = train_vectors([topics], tmp_path / "out", SMALL, jobs=1)
    words, contexts = (
        KeyedVectors.load_word2vec_format(str(path)) for path in (summary.words, summary.contexts)
    )
    assert words.index_to_key == contexts.index_to_key and not np.allclose(words.vectors, contexts.vectors)
    assert min(words["a"] @ contexts[word] for word in "bcd") > max(words["a"] @ contexts[w] for w in "wxyz")


def test_a_seed_fixes_the_result(topics, tmp_path):
    results = [
        train_vectors([topics], tmp_path / "out", replace(SMALL, seed=seed), jobs=1).words.read_bytes()
        for seed in (1, 1, 2)
    ]
    assert results[0] == results[1] != results[2]


def test_words_are_cleaned_and_commonest_first(write, tmp_path):
    text = write("text", ["It’s (well-known), 1,000.5 हिन्दी.", "it &apos;s it"])
    settings = replace(SMALL, min_count=1, lowercase=True, split_punctuation=True)
    summary = train_vectors([text], tmp_path / "out", settings, jobs=1)
    words = [line.split(" ")[0] for line in read_lines(summary.words)[1:]]
    assert words[0] == "it" and {"'s", "(", "well-known", ")", ",", "1,000.5", "हिन्दी", "."} <= set(words)
    assert read_lines(tmp_path / "out" / "counts.txt")[0] == "it 3"


def test_too_little_text(write, topics, tmp_path, caplog):
    with pytest.raises(InputError, match="Give more text"):
        train_vectors([write("tiny", ["a b"])], tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_the_defaults_suit_a_small_text(topics, tmp_path, caplog):
    train_vectors([topics], tmp_path / "out", VectorSettings(negatives=2), jobs=1)
    assert not caplog.text
    vectors = read_vectors(tmp_path / "out" / "words.vec")
    a, b, w = (unit(vectors.matrix[vectors.words.index(word)]) for word in "abw")
    assert a @ b > a @ w + 0.3


def test_without_gensim(topics, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(InputError, match="needs gensim"):
        train_vectors([topics], tmp_path / "out")
