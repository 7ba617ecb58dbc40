import numpy as np
import pytest
import sacrebleu

from mtfeat.config.weights import read_weights
from mtfeat.errors import InputError, MtfeatError
from mtfeat.tuning.loop import TuningSettings, tune
from mtfeat.tuning.result import load_result

TUNERS = ["mira", "mert", "pro", "expected-bleu"]
NAMES = ["Big", "Small", "Errors"]


def settings(tuner="mira", **changes):
    restarts = 2 if tuner.endswith("mert") else None
    return TuningSettings(tuner, **{"iterations": 3, "k": 20, "restarts": restarts, **changes})


def bleu(texts, *references):
    return sacrebleu.corpus_bleu(texts, references, tokenize="none").score


def translate(problem, weights):
    return [kbest.texts[0] for kbest in problem.decoder.decode(problem.arguments[1], weights)]


@pytest.mark.parametrize("tuner", [*TUNERS, "moses-mert"])
def test_tuning_finds_the_feature_that_helps_on_unseen_sentences(task, tmp_path, tuner, program):
    if tuner == "moses-mert":
        program("mert")
    result = tune(*task().arguments, tmp_path / "run", settings(tuner, iterations=10))
    unseen = task(seed=1)
    ideal = bleu(translate(unseen, {"Errors": -1}), unseen.references)
    assert bleu(translate(unseen, unseen.weights), unseen.references) < 0.6 * ideal
    assert bleu(translate(unseen, result.weights), unseen.references) > 0.9 * ideal


def test_the_result_is_what_decoding_gives(task, tmp_path):
    problem = task()
    result = tune(*problem.arguments, tmp_path / "run", settings())
    assert result.translations == translate(problem, read_weights(tmp_path / "run/weights"))
    decoded = [bleu(translate(problem, row.weights), problem.references) for row in result.iterations]
    assert result.curve == pytest.approx(decoded)
    assert result.iterations[0].weights == {**problem.weights, "Errors": 0}
    assert load_result(tmp_path / "run") == result


@pytest.mark.parametrize("iterations", [0, 1, 6])
def test_the_best_lists_are_those_of_the_resulting_weights(task, tmp_path, iterations):
    problem = task()
    kept = []
    result = tune(*problem.arguments, tmp_path / "a", settings(iterations=iterations), best_lists=kept)
    decoded = problem.decoder.decode(problem.arguments[1], result.weights, k=20, unique=True)
    assert [nbest.features.tolist() for nbest in kept] == [nbest.features.tolist() for nbest in decoded]
    assert result.curve == tune(*problem.arguments, tmp_path / "b", settings(iterations=iterations)).curve


@pytest.mark.parametrize("tuner", TUNERS)
def test_other_columns_change_nothing(task, tmp_path, tuner):
    plain = tune(*task().arguments, tmp_path / "a", settings(tuner), tuned=NAMES)
    assert tune(*task(extra=["A", "Z"]).arguments, tmp_path / "b", settings(tuner), tuned=NAMES) == plain


def test_columns_fixed_at_zero_change_nothing(task, tmp_path):
    plain = tune(*task().arguments, tmp_path / "a", settings())
    assert tune(*task(extra=["A", "Z"]).arguments, tmp_path / "b", settings(), fixed=["A", "Y", "Z"]) == plain


@pytest.mark.parametrize("tuner", TUNERS)
def test_a_seed_repeats_a_run_and_another_does_not(task, tmp_path, tuner):
    one, again, two = (tune(*task().arguments, tmp_path / "run", settings(tuner, seed=s)) for s in (0, 0, 1))
    assert one == again
    assert one.weights != two.weights


@pytest.mark.parametrize("tuner", [*TUNERS, "moses-mert"])
def test_a_fixed_weight_stays_and_still_counts(task, tmp_path, tuner, program):
    if tuner not in TUNERS:
        program("mert")
    result = tune(*task().arguments, tmp_path / "run", settings(tuner), fixed=["Small"])
    assert {row.weights["Small"] for row in result.iterations} == {0.2}
    assert result.bleu > result.curve[0] + 10


def test_shared_first_lists_save_a_decode(task, tmp_path):
    alone, shared = task(), task()
    first = list(task().decoder.decode(alone.arguments[1], alone.weights, k=20))
    assert tune(*shared.arguments, tmp_path / "a", settings(), first=first) == tune(
        *alone.arguments, tmp_path / "b", settings()
    )
    assert shared.decoder.calls == alone.decoder.calls - 1
    with pytest.raises(MtfeatError, match="24 n-best lists for 25"):
        tune(*shared.arguments, tmp_path / "a", first=first[:-1])


def test_the_best_weights_are_kept_and_tuning_stops_early(task, tmp_path, caplog):
    problem = task()
    first = list(problem.decoder.decode(problem.arguments[1], problem.weights, k=20))
    for texts, _ in problem.decoder.spaces:  # from now on the decoder does worse than the lists promise
        texts[:] = ["w1 x x x"] * len(texts)
    result = tune(*problem.arguments, tmp_path / "run", settings(iterations=9, patience=2), first=first)
    assert (len(result.curve), result.best_iteration) == (3, 0)
    assert read_weights(tmp_path / "run/weights") == {**problem.weights, "Errors": 0}
    assert "did not raise" in caplog.text


def test_subwords_are_joined_for_bleu_only(task, tmp_path):
    pieces = task()
    for texts, _ in pieces.decoder.spaces:
        texts[:] = [text.replace("w", "w@@ ") for text in texts]
    joined = tune(*pieces.arguments, tmp_path / "a", settings(), postprocess=lambda t: t.replace("@@ ", ""))
    assert joined.curve == tune(*task().arguments, tmp_path / "b", settings()).curve
    assert "@@" in joined.translations[0]


def test_several_references(task, tmp_path):
    decoder, segments, (first,), weights = task().arguments
    second = [line.replace("w3", "x") + " more" for line in first]
    result = tune(decoder, segments, [first, second], weights, tmp_path / "run", settings())
    assert result.bleu == pytest.approx(bleu(result.translations, first, second))
    with pytest.raises(InputError, match="reference 2 has 24 lines, but the input has 25"):
        tune(decoder, segments, [first, second[1:]], weights, tmp_path / "run")


@pytest.mark.parametrize("how", [{"tuned": [*NAMES, "SegScore"]}, {"added": ["SegScore"]}])
def test_a_feature_that_never_reaches_the_decoder_stops_the_run(task, tmp_path, how):
    with pytest.raises(InputError, match=r"SegScore.*annotated grammars"):
        tune(*task().arguments, tmp_path / "run", **how)
    assert not list(tmp_path.iterdir())


def test_references_that_match_nothing_are_refused(task, tmp_path):
    decoder, segments, _, weights = task().arguments
    with pytest.raises(InputError, match="target language"):
        tune(decoder, segments, [["otra cosa"] * 25], weights, tmp_path / "run")


def test_mert_refuses_many_features_but_mira_takes_them(task, tmp_path):
    problem = task()
    for number, (_, columns) in enumerate(problem.decoder.spaces):
        columns.update({f"Word_{number}_{i}": np.arange(60.0) % (i + 2) for i in range(3)})
    with pytest.raises(InputError, match="mira or pro"):
        tune(*problem.arguments, tmp_path / "run", settings("mert"))
    assert len(tune(*problem.arguments, tmp_path / "run", settings(iterations=1)).tuned) == 78


@pytest.mark.parametrize("tuner", TUNERS)
def test_lists_without_a_choice_leave_the_weights(task, tmp_path, tuner):
    problem = task()
    problem.decoder.spaces = [(t[:1], {n: v[:1] for n, v in c.items()}) for t, c in problem.decoder.spaces]
    result = tune(*problem.arguments, tmp_path / "run", settings(tuner))
    assert result.stopped == "the weights stopped moving"


def test_a_missing_tuner_program_is_found_before_decoding(task, tmp_path):
    problem = task()
    with pytest.raises(InputError, match=r"nowhere/kbmira does not exist.*--tuner-program"):
        tune(*problem.arguments, tmp_path / "run", settings("moses-kbmira", program="nowhere/kbmira"))
    assert problem.decoder.calls == 0


def test_a_tuner_program_that_writes_nothing_fails_the_run(task, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(MtfeatError, match="did not write 4 usable weights"):
        tune(*task().arguments, tmp_path / "run", settings("moses-kbmira", program="true"))
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"tuner": "mirra"}, "Did you mean 'mira'"),
        ({"restarts": 3}, "no setting 'restarts'"),
        ({"k": 1}, "2 to 100,000"),
        ({"step": float("nan")}, "above 0"),
        ({"tuner": "pro", "step": 2}, "1 or less"),
        ({"patience": 0}, "1 or more"),
        ({"tokenize": "13"}, "13a"),
    ],
)
def test_bad_settings(given, message):
    with pytest.raises(InputError, match=message):
        TuningSettings(**given)
