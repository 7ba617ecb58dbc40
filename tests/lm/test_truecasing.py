"""Lowercasing is undone. The sentences are model-written."""

import itertools
import random

import pytest

from mtfeat.lm.loading import load_language_model
from mtfeat.lm.truecasing import likeliest_forms, load_truecaser, train_truecaser, truecaser_files
from mtfeat.text.casing import Recaser
from mtfeat.text.languages import lowercase
from mtfeat.text.prepare import Preparation

HOUSES = ["We saw the White House today.", "He has a white car and a house.", "They like a white car."] * 2


@pytest.fixture
def trained(tmp_path):
    def train(lines, language):
        train_truecaser(lines, [], Preparation(language), tmp_path / "forms.txt", jobs=1)
        return load_truecaser(tmp_path / "forms.txt", language, "en")

    return train


@pytest.mark.parametrize(
    ("language", "seen", "wanted"),
    [
        (
            "es",
            ["El tren va a Lima con el iPhone de la ONU."],
            "¿ Va el tren a Lima ? iPhone de la ONU . 3 tren",
        ),
        ("de", ["Der Zug fährt und der Bus fährt."], "&quot; Der Bus fährt . &quot; Und der Zug ."),
        ("tr", ["Bu ilk İzmir ve Isparta treni."], "İlk Isparta ve İzmir treni ."),
        ("en", HOUSES, "They saw : &quot; He has the White House and a white car . &quot;"),
        ("en", ["no capital anywhere"], "No capital"),
    ],
)
def test_case_comes_from_the_context(trained, caplog, language, seen, wanted):
    assert trained(seen, language)(lowercase(wanted, language).split()) == wanted.split()
    assert "discount" not in caplog.text


def test_the_search_finds_the_best_of_all_sentences(trained, tmp_path):
    trained(HOUSES, "en")
    model = load_language_model(truecaser_files(tmp_path / "forms.txt")[1])
    draw = random.Random(0)
    words = " ".join(HOUSES).replace(".", " .").split()
    for length in [0, 1, 2, 6, 6, 6]:
        candidates = [draw.sample(words, 2) for _ in range(length)]
        every = model.score_phrases([["<s>", *path, "</s>"] for path in itertools.product(*candidates)])
        found = model.score_phrases([["<s>", *likeliest_forms(model, candidates), "</s>"]])
        assert found == pytest.approx([max(every)], abs=1e-4)


@pytest.mark.parametrize(
    ("language", "source", "wanted"),
    [
        ("en", "Red McNeil .", "La red McNeil ."),
        ("en", "We saw the Red net .", "La Red ."),
        ("en", "We saw La Paz .", "La red la Paz ."),
        ("en", "Storm Hits Red Coast", "La red"),
        ("de", "Das ist Red .", "La red ."),
        ("en", "THE &quot; NET &quot;", "LA &quot; RED &quot;"),
        ("ja", "NHK の NEWS", "La red NHK"),
        ("en", "the net", "la red"),
        ("en", "the net .", "La red ."),
    ],
)
def test_case_comes_from_the_source(language, source, wanted):
    recase = Recaser(["la", "red"], "es", language)
    assert recase(wanted.lower().split(), source.split()) == wanted.split()
