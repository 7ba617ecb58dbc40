import json
import shutil
import sys

import numpy as np
import pytest

from mtfeat.compounds import (
    cross_validate,
    find_idioms,
    load_paraphraser,
    ranker,
    read_paraphrases,
    train_paraphraser,
)
from mtfeat.compounds.features import Features
from mtfeat.compounds.list_selection import NgramScorer
from mtfeat.compounds.semeval_scorer import pair_scores, tokens
from mtfeat.compounds.training import make_cases
from mtfeat.errors import InputError


def texts(model, compound, top=60):
    return [paraphrase.text for paraphrase in model.paraphrase(compound, top)]


@pytest.mark.parametrize("method", ["default", "published"])
def test_neighbours_decide_the_paraphrase_even_without_a_corpus(train, caplog, method):
    model, _ = train(method=method)

    def chance(compound, *words):
        return sum(p.probability for p in model.paraphrase(compound, 60) if set(words) <= set(p.text.split()))

    assert chance("beer shop", "sells") > chance("denim jacket", "sells")
    assert chance("beer shop", "made", "of") < chance("denim jacket", "made", "of")
    assert "features are off: prepositions, subject and object" in caplog.text
    assert "language model" in model.features_off


def test_the_published_method_has_the_papers_features_only(train, toy):
    model, _ = train([toy / "corpus.txt"], method="published")
    paper = ("lm", "tp=", "pat", "prep_", "noprep=", "subj_", "obj_", "other_")
    assert all(name.startswith(paper) for name in model.weights)
    assert {"tp=Y_VBZ", "noprep=Y_of", "subj_subj0", "obj_n_vbn_by", "subj_sell"} <= set(model.weights)


def test_the_corpus_adds_verbs_that_training_lacks(trained):
    found = {p.text: p.explanation for p in trained[0].paraphrase("beer bar", 60, explained=True)}
    why = found["bar that serves beer"]
    assert (why.origin, why.template, why.used_by) == ("corpus", "Y that VBZ X", [])
    assert why.neighbours[0][0] == "wine bar"


def test_lists_are_ranked_and_differ_in_more_than_determiners(trained):
    found = trained[0].paraphrase("apple shop", 60)
    assert len({tokens(p.text) for p in found}) == len(found) > 5
    assert [p.score for p in found] == sorted((p.score for p in found), reverse=True)
    assert trained[0].paraphrase("apple shop", 3) == found[:3]


def test_plurals_capitals_hyphens_and_unknown_nouns(trained):
    model = trained[0]
    assert texts(model, "Beer Shop") == texts(model, "BEER SHOP") == texts(model, "beer-shop")
    assert "shops that sell beer" in texts(model, "beer shops")
    assert ("van", "for", "ice-cream") in map(tokens, texts(model, "ice-cream van"))
    assert "blorf of the zyxq" in texts(model, "zyxq blorf")


def test_a_compound_is_not_its_own_neighbour_in_training(train, toy, tmp_path):
    (tmp_path / "gold").write_text((toy / "gold.tsv").read_text() + "wine\tbar\tbar that pours wine\t9\n")
    model, _ = train(gold=tmp_path / "gold")
    shortlists = {
        str(case.compound): case.shortlist.texts for case in make_cases(model.resources, model.settings)
    }
    assert not any("pour" in text for text in shortlists["wine bar"])
    assert "bar that pours wine" in texts(model, "wine bar")


def test_cross_validation(trained, toy):
    gold = read_paraphrases(toy / "gold.tsv", gold=True)
    scores = cross_validate(trained[0], gold, top=1)
    assert (scores.non_isomorphic, scores.reachable_recall, scores.mean_length) == pytest.approx((1, 1, 1))
    with pytest.raises(InputError, match="11 folds for 10"):
        cross_validate(trained[0], gold, folds=11)


def test_the_ranker_finds_the_maximum_likelihood():
    features = Features(["a", "b"], ["one", "two"], np.array([[1, 0], [0, 1], [0, 0]], dtype=np.float32))
    instances = [ranker.instance(features, np.array([6, 1, 2]), published=False)]
    assert ranker.fit(instances, 1e-4) == pytest.approx({"a": np.log(3), "b": np.log(0.5)}, abs=0.01)
    assert ranker.fit(instances, 1e-4, without=["two"]) == pytest.approx({"a": np.log(4)}, abs=0.01)
    published = ranker.instance(features, np.array([6, 1, 0]), published=True)
    assert (published.targets.tolist(), published.included.tolist()) == ([1, 0, 0], [True, False, True])


def test_the_selectors_pair_scores_are_close_to_the_measures():
    patterns = ["Y of X", "Y made of X", "Y is made of X", "Y provides X", "Y providing X", "Y used for X"]
    phrases = [(tuple(text.split()), plural) for text in patterns for plural in (False, True)]
    spelt = [tuple(("market" + "s" * plural if w == "X" else w) for w in key) for key, plural in phrases]
    estimate = NgramScorer().pair_scores(phrases, phrases).toarray()
    assert estimate == pytest.approx(pair_scores(spelt, spelt), abs=0.03)


def test_a_saved_model_gives_the_same_answers_and_holds_no_pickle(trained):
    model, folder = trained
    assert load_paraphraser(folder).paraphrase("beer shop", 60) == model.paraphrase("beer shop", 60)
    assert {path.suffix for path in folder.iterdir()} <= {".json", ".npy", ".txt", ".arpa"}


def test_newer_and_damaged_models_are_refused(trained, tmp_path):
    folder = shutil.copytree(trained[1], tmp_path / "model")
    (folder / "evidence-keys.npy").write_bytes(b"\x93NUMPY")
    with pytest.raises(InputError, match="damaged"):
        load_paraphraser(folder)
    manifest = json.loads((folder / "mtfeat.json").read_text())
    (folder / "mtfeat.json").write_text(json.dumps({**manifest, "format": 99}))
    with pytest.raises(InputError, match="Upgrade"):
        load_paraphraser(folder)


def test_kenlm_is_not_needed(trained, monkeypatch):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    model = load_paraphraser(trained[1])
    assert model.weights["lm"] and model.paraphrase("beer shop", 60) == trained[0].paraphrase("beer shop", 60)


def test_the_users_own_language_model(trained, train, tmp_path):
    own = shutil.copy(trained[1] / "lm.arpa", tmp_path / "own.arpa")
    _, folder = train(lm=own)
    assert "lm" in load_paraphraser(folder).weights
    own.unlink()
    with pytest.raises(InputError, match=r"own\.arpa, is gone"):
        load_paraphraser(folder)


def test_bad_training_input_writes_nothing(train, toy, tmp_path):
    (tmp_path / "numbers").write_text("1 2 3\n")
    with pytest.raises(InputError, match="English running text"):
        train([tmp_path / "numbers"])
    (tmp_path / "one").write_text("wine\tbar\tbar for wine\t2\n")
    with pytest.raises(InputError, match="two or more compounds"):
        train_paraphraser(tmp_path / "one", tmp_path / "model")
    with pytest.raises(InputError, match="would overwrite"):
        train_paraphraser(tmp_path / "one", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["numbers", "one"]


def test_missing_nltk_data_is_named_with_its_download_command(toy, tmp_path, monkeypatch):
    monkeypatch.setattr("nltk.data.path", [str(tmp_path)])
    with pytest.raises(
        InputError, match=r"-m nltk\.downloader averaged_perceptron_tagger_eng wordnet wordnet_ic"
    ):
        train_paraphraser(toy / "gold.tsv", tmp_path / "model")
    assert not any(tmp_path.iterdir())


def test_paraphrase_command_needs_no_nltk_data(cli, trained, tmp_path):
    arguments = "compound", "paraphrase", "olive oil", "-i", "-", "--model", trained[1], "--tsv", "--top", 2
    result = cli(*arguments, stdin="\ufeffbeer shop\r\n\r\n", env={"NLTK_DATA": str(tmp_path)})
    rows = [line.split("\t") for line in result.stdout.splitlines()]
    assert [row[:2] for row in rows] == [["olive", "oil"]] * 2 + [["beer", "shop"]] * 2
    assert rows[2][2] == "shop that sells beer"


def test_explain_command(cli, trained):
    shown = cli("compound", "paraphrase", "beer bar", "--model", trained[1], "--explain", "--top", 1).stdout
    assert "neighbours: wine bar" in shown
    assert "template: Y that VBZ X, VBZ = sells" in shown
    assert (
        "not two words"
        in cli("compound", "paraphrase", "wine", "bar", "--model", trained[1], status=2).stderr
    )


def test_idioms_get_a_warning(cli, trained, toy, tmp_path):
    from mtfeat.composition.training import train_model

    extra = "couch 1 0 0\npotato -0.5 0 1\nolive 0 1 0\noil 0 1 0.01\n"
    (tmp_path / "words.vec").write_text((toy / "words.vec").read_text() + extra)
    composition = train_model(tmp_path / "composition", tmp_path / "words.vec", tags=False)
    assert find_idioms(["Couch Potatoes", "zyxq oil"], trained[0], composition) == [True, None]
    arguments = "--model", trained[1], "--composition", tmp_path / "composition", "--top", 1
    result = cli("compound", "paraphrase", "couch potato", "olive oil", *arguments)
    assert "'couch potato' looks idiomatic" in result.stderr
    assert "olive" not in result.stderr
