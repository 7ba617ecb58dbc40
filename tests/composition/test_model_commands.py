import json

import pytest

from mtfeat.composition import plots
from mtfeat.composition.phrase_uses import explain
from mtfeat.errors import InputError
from mtfeat.text.tagging import split_tagged


def test_train_then_score(cli, world, tmp_path):
    folder = tmp_path / "my modèle"
    inputs = ("--vectors", world.vectors, "--contexts", world.contexts, "--pairs", world.pairs)
    cli("model", "train", *inputs, "--no-tags", "-o", folder)
    lines = [
        "cook1 cook2\tCook5 cook1 cook2s, cook7.",
        "cook1 cook2\tbank5 cook1 cook2 bank7",
        "cook1 zzz\tcook1 zzz cook7",
        "",
        "cook1 cook2\tbank5 bank7",
        "cook1 cook2\ts1 cook1 cook2",
    ]
    result = cli("score", "-", "--model", folder, stdin="\r\n".join(lines))
    literal, idiomatic, *rest = result.stdout.splitlines()
    assert float(literal) > float(idiomatic) and rest == ["NA"] * 4
    assert "line 5: the phrase is not in its sentence (1 line)" in result.stderr


def test_a_sentence_is_explained(cli, model):
    sentence = "bank2 s1 bank3 bank4 s2 cook1 ship1 s3 bank5"
    shown = json.loads(
        cli("score", "-m", model.path, "-s", sentence, "--window", 2, "--longest", 2, "--json").stdout
    )
    assert [(entry["phrase"], entry["context"]) for entry in shown["phrases"]] == [
        ("cook1 ship1", ["bank3", "bank4", "bank5"]),
        ("bank3 bank4", ["bank2", "cook1", "ship1"]),
    ]
    nearest = shown["phrases"][1]["nearest"]
    assert all(word.startswith("bank") for word in nearest) and not {"bank3", "bank4"} & set(nearest)
    assert explain(model.scorer("best"), ["s1", "zzz"]) == []


def test_eval_prints_json(cli, model, tmp_path):
    (tmp_path / "uses.csv").write_text(
        "label,sentence1,sentence2\n"
        "1,cook5 cook1 cook2 cook7,cook1 cook2\n0,bank5 cook1 cook2 bank7,cook1 cook2\n"
    )
    shown = json.loads(
        cli("model", "eval", "idioms", tmp_path / "uses.csv", "--model", model.path, "--json").stdout
    )
    assert {result["name"]: result["value"] for result in shown["results"]} == {
        "type": 0.5,
        "token": 1,
        "best": 1,
    }


def test_missing_nltk_data_gets_the_command_that_installs_it(monkeypatch, tagged_model):
    import nltk

    from mtfeat.text import tagging

    monkeypatch.setattr(nltk.data, "path", [])
    tagging.load_tagger.cache_clear()
    with pytest.raises(InputError, match=r"-m nltk\.downloader averaged_perceptron_tagger_eng$"):
        tagged_model.scorer().score_phrases(["game7 game9"])
    with pytest.raises(InputError, match=r"-m nltk\.downloader wordnet wordnet_ic$"):
        tagging.require_nltk_data(tagging.WORDNET, tagging.WORDNET_IC)


def test_nltk_tags_are_used_when_none_are_given(data, tagged_model):
    assert tagged_model.tags(["the", "old", "man"]) == ["DT", "JJ", "NN"]


def test_tagged_text():
    assert split_tagged("### 1/2#CD") == (["#", "1/2"], ["#", "CD"])
    assert split_tagged("c#/NN a_b/DT") == (["c#", "a_b"], ["NN", "DT"])
    with pytest.raises(InputError, match="line 3: 'man' has no tag"):
        split_tagged("old#JJ man", "text", 3)


def test_plots(tagged_model, words_model, tmp_path):
    plots.plot_weights(tagged_model, tmp_path / "weights.svg")
    assert "JJ NN (60 pairs)" in (tmp_path / "weights.svg").read_text()
    with pytest.raises(InputError, match="only concat"):
        plots.plot_weights(words_model, tmp_path / "none.svg")
