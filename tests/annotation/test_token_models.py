import pytest

from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.features import TokenModel
from mtfeat.lm.kneser_ney import train_token_model
from mtfeat.textio import read_lines, split_words


@pytest.mark.parametrize("token", [len, lambda word: f"é{word.encode().hex()}"], ids=["short", "long"])
def test_the_model_is_that_of_the_tokens_as_text(token, example, tmp_path, monkeypatch):
    monkeypatch.setattr("mtfeat.annotation.token_models._SENTENCES_PER_BLOCK", 7)
    paths = [example / f"train.{side}" for side in ("en", "es", "align")]
    TokenModel("Model", token, 3).train(TrainingCorpus(*paths, jobs=2), tmp_path / "model")

    lines = [" ".join(str(token(word)) for word in split_words(line)) for line in read_lines(paths[1])]
    text = "".join(f"{line}\n" for line in lines).encode()
    train_token_model([text], tmp_path / "expected", [0, 0, 0], mapped=True, jobs=1)
    assert (tmp_path / "model").read_bytes() == (tmp_path / "expected").read_bytes()
