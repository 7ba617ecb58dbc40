import numpy as np
import pytest

from mtfeat.composition import training
from mtfeat.phrases import least_compositional

CONTENT = ["red", "tape", "tapes", "blind", "eye", "black", "market", "john", "paul", "long", "last"]
TEXT = [
    '"The red tape, of the eye."',
    "= Red tapes of the market",
    "the blind eye of John Paul",
    "black market of 5 tapes, the unknown eye",
    *["the eye , at long last"] * 4,
    "at long last",
]


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    function_words = "the of at a an to in on for by with from is are was be it he she we".split()  # noqa: SIM905
    random = np.random.default_rng(0)
    rows = [f"{word} {' '.join(map(str, random.normal(size=6)))}\n" for word in function_words + CONTENT]
    (folder / "vectors").write_text("".join(rows))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "wordnet_arrays", lambda _: {})  # reading WordNet takes seconds
        return training.train_model(folder / "model", folder / "vectors", tags=False)


def listed(cli, model, text, *options):
    lines = cli("phrases", text, "--model", model.path, *options).stdout.splitlines()
    assert lines[0] == "phrase\tscore\tuses\tforms\texample"
    return {phrase: cells for phrase, *cells in (line.split("\t") for line in lines[1:])}


def test_a_raw_texts_phrases_are_listed_by_the_best_score(cli, model, write):
    rows = listed(cli, model, write("text", TEXT))
    assert sorted(map(str.lower, rows)) == ["at long last", "black market", "blind eye", "red tape"]
    assert rows["red tape"][1:] == ["2", "red tape; red tapes", 'The red tape , of the eye . "']
    [score] = model.scorer("best").score_spans(TEXT[2].split(), [(1, 3)])
    assert rows["blind eye"] == [f"{score:.2f}", "1", "blind eye", TEXT[2]]
    scores = [float(cells[0]) for cells in rows.values()]
    assert scores == sorted(scores)
    assert list(listed(cli, model, write("text", TEXT), "--top", 2)) == list(rows)[:2]


def test_a_large_text_has_only_its_commonest_phrases_scored(cli, model, write, monkeypatch):
    monkeypatch.setattr(least_compositional, "_MAX_SCORED_PHRASES", 3)
    assert list(listed(cli, model, write("text", TEXT))) == ["at long last"]
    assert len(listed(cli, model, write("text", TEXT), "--min-uses", 1)) == 4


@pytest.mark.parametrize("lines", [[], ["", "the of"]])
def test_a_text_without_phrases(cli, model, write, lines):
    assert listed(cli, model, write("text", lines)) == {}


def test_score_points_here_for_running_text(cli, model, write):
    text = write("my text", TEXT)
    assert f"mtfeat phrases '{text}'" in cli("score", text, "--model", model.path, status=2).stderr
