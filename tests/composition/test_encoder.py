"""The encoder, against the transformers package."""

import os
import re

import numpy as np
import pytest

from mtfeat.composition.encoder import NAME, Encoder, read_layers
from mtfeat.composition.training import train_model
from mtfeat.errors import InputError, MtfeatError

WORDS = ["They", "cut", "red", "tape", "unbureaucratically", "."]
# RobertaModel's hidden_states[4] in transformers 5.27: the mean over each word's pieces, first 3 dimensions.
EXPECTED = [
    [0.0713, -0.0274, 0.1389],
    [-0.0176, 0.0666, -0.1813],
    [-0.2179, -0.6219, -0.037],
    [-0.2892, 0.1399, 0.5471],
    [-0.5379, 0.4453, -0.0192],
    [-0.1368, -0.8916, -0.1532],
]


@pytest.fixture(scope="module")
def layers():
    if not os.environ.get("MTFEAT_TEST_ENCODER"):
        pytest.skip("needs a 500 MB download: set MTFEAT_TEST_ENCODER to roberta-base, or to its folder")
    try:
        return read_layers(os.environ["MTFEAT_TEST_ENCODER"])[0]
    except MtfeatError as error:
        pytest.skip(f"needs {NAME}: {error}")


def test_states_equal_those_of_transformers(layers):
    four = {name: array for name, array in layers.items() if not re.search(r"layer\.[4-9]", name)}
    np.testing.assert_allclose(Encoder(four).word_states(WORDS)[:, :3], EXPECTED, atol=1e-3)


def test_a_sentence_of_any_length_and_any_words(layers):
    states = Encoder(layers).word_states([*WORDS * 70, "", "\udcff", "<s>", "猫" * 300])
    assert states.shape == (424, 768) and np.isfinite(states).all()


@pytest.mark.usefixtures("layers")
def test_only_the_best_scorer_uses_it(world, words_model, tmp_path, monkeypatch):
    monkeypatch.setattr("mtfeat.composition.samples._SENTENCES", 5)
    model = train_model(tmp_path / "m", world.vectors, encoder=os.environ["MTFEAT_TEST_ENCODER"])

    def scores(model, kind):  # neither word has a vector, so only the encoder sees the difference
        scorer = model.scorer(kind, scale="raw")
        return [scorer.score_spans([word, "cook1", "cook2"], [(1, 3)])[0] for word in ("literally", "Mr")]

    assert scores(model, "type") == scores(words_model, "type")
    assert len(set(scores(words_model, "best"))) == 1 and len(set(scores(model, "best"))) == 2


@pytest.mark.parametrize(
    ("make", "complaint"), [(None, "not the encoder"), ("junk", "Download them again"), ("other", "differ")]
)
def test_another_encoder_is_refused(world, tmp_path, make, complaint):
    safetensors = pytest.importorskip("safetensors.numpy", reason="needs the encoder extra")
    if make:
        other = safetensors.save({"roberta.embeddings.position_embeddings.weight": np.ones((2, 2))})
        (tmp_path / "model.safetensors").write_bytes(b"junk" if make == "junk" else other)
        (tmp_path / "tokenizer.json").write_text("{}")
    with pytest.raises(InputError, match=complaint):
        train_model(tmp_path / "m", world.vectors, encoder=tmp_path)
