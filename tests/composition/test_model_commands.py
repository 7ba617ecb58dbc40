import json

import pytest

from mtfeat.composition import plots
from mtfeat.composition.phrase_uses import explain, score_file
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


def test_running_text_is_not_scored_as_phrases(cli, model, write):
    text = write("text", ["cook1 cook2", "bank1 cook1 cook2 bank2 bank3"])
    arguments = ("score", text, "-m", model.path, "--scorer", "type")
    refusal = cli(*arguments, status=2)
    assert not refusal.stdout
    assert "line 2" in refusal.stderr and "phrase<TAB>sentence" in refusal.stderr
    assert refusal.stderr.rstrip().endswith("--longest 5")
    scores = [float(line) for line in cli(*arguments, "--longest", 5).stdout.splitlines()]
    assert scores == pytest.approx(
        model.scorer("type").score_phrases(text.read_text().splitlines()), abs=1e-5
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["cook1 cook2\tcook5 cook1 cook2", "cook1 ship1\tbank5 cook1 ship1"],
        ['"cook1 cook2"\t"cook5 cook1 cook2"', '"cook1 ship1"\t"bank5 cook1 ship1"'],
        ["cook1 cook2\tcook5 cook1 cook2\tbank1", "cook1 ship1\tbank5 cook1 ship1\tbank2"],
        ["id,Sentence,Phrase", "1,cook5 cook1 cook2,cook1 cook2", "2,bank5 cook1 ship1,cook1 ship1"],
    ],
)
def test_phrases_to_score_may_come_in_a_table(model, write, lines):
    scorer = model.scorer()
    sentences = (["cook5", "cook1", "cook2"], ["bank5", "cook1", "ship1"])
    expected = [scorer.score_spans(words, [(1, 3)])[0] for words in sentences]
    assert list(score_file(scorer, write("uses", lines))) == expected


def test_sentences_before_their_phrases_are_refused(model, write):
    swapped = write("uses", ["cook5 cook1 cook2\tcook1 cook2", "bank5 cook1 ship1\tcook1 ship1"])
    with pytest.raises(InputError, match="line 1: the phrase is longer than its sentence"):
        list(score_file(model.scorer("type"), swapped))


def test_a_column_of_phrases_is_scored_alone(model, write):
    table = write("phrases.csv", ["count,mwe", "3,cook1 cook2", "4,cook1 ship1"])
    scorer = model.scorer("type")
    expected = scorer.score_phrases(["cook1 cook2", "cook1 ship1"]).tolist()
    assert list(score_file(scorer, f"{table}::mwe")) == expected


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

    from mtfeat.text import nltk_data, tagging

    monkeypatch.setattr(nltk.data, "path", [])
    tagging.load_tagger.cache_clear()
    with pytest.raises(InputError, match=r"-m nltk\.downloader averaged_perceptron_tagger_eng$"):
        tagged_model.scorer().score_phrases(["game7 game9"])
    with pytest.raises(InputError, match=r"-m nltk\.downloader wordnet wordnet_ic$"):
        nltk_data.require_nltk_data(nltk_data.WORDNET, nltk_data.WORDNET_IC)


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
