import itertools

import numpy as np
import pytest
from sacrebleu import BLEU
from sacrebleu.significance import PairedTest
from scipy import stats

from mtfeat.report import summary
from mtfeat.significance import resampling
from mtfeat.significance.verdict import RANDOMISATION, Runs, holm, judge


def mean(counts):
    """A metric whose tests are in the textbooks: the mean of one value for each sentence."""
    return counts[..., 0] / counts[..., 1]


def counts(values):
    values = np.atleast_2d(values).astype(float)
    return np.stack([values, np.ones_like(values)], axis=-1)


def difference(baseline, system, **options):
    return judge(Runs.of(counts(baseline)), Runs.of(counts(system)), mean, **options)


def simulate(random, runs, tuning, shared, gain=0.0, sentences=100):
    return [
        shift
        + random.normal(0, tuning, (number, 1))
        + random.normal(0, shared, sentences)
        + random.normal(0, 1, (number, sentences))
        for number, shift in zip(runs, (0, gain), strict=True)
    ]


def test_with_tuning_noise_alone_it_is_welchs_test():
    baseline, system = np.array([1.0, 1.4, 0.9, 1.1]), np.array([1.5, 2.4, 1.9, 1.2])
    found = difference(np.tile(baseline[:, None], 50), np.tile(system[:, None], 50))
    welch = stats.ttest_ind(system, baseline, equal_var=False)
    assert found.p == pytest.approx(welch.pvalue)
    assert found.interval == pytest.approx(tuple(welch.confidence_interval()))
    assert found.sensitivity.with_twice_the_runs < found.sensitivity.with_twice_the_sentences


def test_with_sampling_noise_alone_it_is_the_paired_t_test():
    baseline, system = np.random.default_rng(0).normal(0, 1, (2, 40))
    found = difference([baseline] * 3, [system] * 2)
    paired = stats.ttest_rel(system, baseline)
    assert found.p == pytest.approx(paired.pvalue)
    assert found.interval == pytest.approx(tuple(paired.confidence_interval()))
    assert found.sensitivity.with_twice_the_sentences < found.sensitivity.with_twice_the_runs


@pytest.mark.parametrize("runs", [(3, 3), (5, 2), (1, 2)])
@pytest.mark.parametrize(("tuning", "shared"), [(0, 0), (0.4, 0), (0, 1), (0.3, 1)])
def test_equal_systems_seldom_differ(runs, tuning, shared):
    random = np.random.default_rng(1)
    alarms = [difference(*simulate(random, runs, tuning, shared)).p <= 0.05 for _ in range(400)]
    assert np.mean(alarms) < 0.095  # four standard errors above 0.05


def test_the_stated_sensitivity_is_found_about_four_times_in_five():
    random = np.random.default_rng(2)

    def trials(runs, gain=0.0, sentences=100):
        return [difference(*simulate(random, runs, 0.2, 1, gain, sentences)) for _ in range(300)]

    stated = [found.sensitivity for found in trials((5, 5))]
    for field, runs, sentences in [
        ("detectable", 5, 100),
        ("with_twice_the_runs", 10, 100),
        ("with_twice_the_sentences", 5, 200),
    ]:
        gain = np.mean([getattr(each, field) for each in stated])
        assert 0.7 < np.mean([found.p <= 0.05 for found in trials((runs, runs), gain, sentences)]) < 0.9


@pytest.mark.parametrize("runs", [(1, 1), (3, 2), (1, 3)])
def test_the_interval_holds_zero_just_when_p_is_above_the_level(runs):
    random = np.random.default_rng(3)
    results = [difference(*simulate(random, runs, 0.1, 0.5, 0.4), trials=199) for _ in range(100)]
    assert {found.p > 0.05 for found in results} == {False, True}
    for found in results:
        assert (found.interval[0] <= 0 <= found.interval[1]) == (found.p > 0.05)


def test_swapping_the_systems_changes_only_the_sign():
    first, second = simulate(np.random.default_rng(4), (2, 4), 0.2, 1)
    there, back = difference(first, second), difference(second, first)
    assert (there.value, there.p) == pytest.approx((-back.value, back.p))


@pytest.mark.parametrize("runs", [1, 3])
@pytest.mark.parametrize("sentences", [1, 2, 5])
def test_a_few_sentences_prove_nothing(runs, sentences):
    found = difference(np.zeros((runs, sentences)), np.ones((runs, sentences)))
    assert found.p == pytest.approx(2 ** (1 - sentences), abs=0.015)
    assert found.interval is None


def test_one_run_a_side_is_the_exact_sign_flip_test():
    baseline, system = np.random.default_rng(5).integers(0, 6, (2, 12))
    exact = stats.permutation_test((system - baseline,), np.mean, permutation_type="samples").pvalue
    found = difference(baseline, system, trials=20_000)
    assert found.test == RANDOMISATION
    assert found.p == pytest.approx(exact, abs=0.012)


def test_the_pooled_test_with_unequal_runs_matches_every_deal():
    values = np.random.default_rng(6).integers(0, 9, (3, 6))
    observed = abs(values[0].mean() - values[1:].mean())
    hands = np.array([sum(hand) for hand in itertools.product(*values.T)])
    exact = np.mean(np.abs(hands / 6 - (values.sum() - hands) / 12) >= observed - 1e-9)
    found = resampling.pooled_test(counts(values[:1]), counts(values[1:]), mean, 20_000, 0)
    assert found == pytest.approx(exact, abs=0.012)


@pytest.mark.parametrize(("ours", "theirs"), [("ar", "ar"), ("pooled", "ar"), ("bootstrap", "bs")])
def test_the_literatures_tests_agree_with_sacrebleu(run, garble, reference, ours, theirs):
    outputs = {"a": garble(0.3, 1), "b": garble(0.25, 2)}
    peer = PairedTest(list(outputs.items()), {"": BLEU()}, [reference], theirs, n_samples=3000)()[1]["BLEU"]
    found = run({name: [lines] for name, lines in outputs.items()}, also=(ours,), trials=10_000)
    figures = found.score(found.systems[1]).literature
    assert 0.02 < peer[1].p_value < 0.9
    assert figures[f"p_{ours}"] == pytest.approx(peer[1].p_value, abs=0.03)
    if ours == "bootstrap":
        assert figures["ci_bootstrap"] == pytest.approx(peer[1].ci, rel=0.08)


def test_s_sel_is_the_standard_error_of_a_run():
    values = np.random.default_rng(7).normal(0, 1, (2, 200))
    [samples] = resampling.bootstrap_scores([counts(values)], mean, 4000, 0)
    assert samples.std(axis=0) == pytest.approx(stats.sem(values, axis=1), rel=0.05)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]


def test_the_corrected_p_decides(run, garble):
    systems = {"a": [garble(0.3, 1)], "b": [garble(0.25, 2)]}
    alone = run(systems)
    alpha = 1.2 * alone.score(alone.systems[1]).difference.p
    assert run(systems, alpha=alpha).systems[1].scores["bleu"].significant
    assert not run({**systems, "c": systems["a"]}, alpha=alpha).systems[1].scores["bleu"].significant


def test_the_seed_alone_decides_the_trials(run, garble):
    systems = {"a": [garble(0.3, 1)], "b": [garble(0.3, 2)]}
    first, again, other = (
        run(systems, seed=seed, also=("bootstrap",)).systems[1].scores for seed in (0, 0, 1)
    )
    assert first == again != other


@pytest.mark.parametrize("runs", [1, 3])
def test_identical_systems_get_p_of_one(run, three, runs):
    outputs = three["base"][:runs]
    found = run({"a": outputs, "b": outputs[::-1]}, also=("ar", "bootstrap", "pooled"))
    score = found.score(found.systems[1])
    assert score.difference.p == score.p_adjusted == 1
    assert [score.literature[f"p_{test}"] for test in found.settings.also] == [1, 1, 1]
    assert summary.verdict(found) == "b has output identical to a."


def test_one_changed_sentence_is_not_significant(run, garble, reference):
    found = run({"a": [garble(0.3, 1)], "b": [reference[:1] + garble(0.3, 1)[1:]]}, unit="sentence")
    assert found.score(found.systems[1]).difference.p == 1
    assert "too few sentences differ" in summary.advice(found)[0]


def test_copied_runs_are_flagged_and_add_no_evidence(run, garble):
    first, second = garble(0.3, 1), garble(0.25, 2)
    single = run({"a": [first], "b": [second]})
    copied = run({"a": [first] * 3, "b": [second, [f"{line} " for line in second]]})
    assert copied.systems[1].scores["bleu"].difference == single.systems[1].scores["bleu"].difference
    assert copied.baseline.scores["bleu"].sd is None
    assert "run 3" in copied.warnings[0] and "is a copy of run 1" in copied.warnings[1]
    notes = " ".join(summary.notes(copied))
    assert "paired approximate randomisation" in notes and "tuning noise is unknown" in notes


def test_a_copy_still_weighs_in_the_mean(run, three):
    found = run({"a": three["base"], "b": [three["good"][0], *three["good"]]})
    before, after = (np.mean(found.score(system).runs) for system in found.systems)
    assert found.score(found.systems[1]).difference.value == pytest.approx(after - before)


def test_a_lone_run_borrows_the_other_sides_noise(run, three):
    found = run({"a": three["base"], "b": three["same"][:1]})
    assert "the tuning noise of b is unknown" in " ".join(summary.notes(found))


def test_lower_ter_is_better(run, garble, reference):
    short = [" ".join(line.split()[:6]) for line in reference]
    found = run({"a": [[f"x {line} y" for line in short]], "b": [short]}, [short], primary="ter")
    assert summary.verdict(found).startswith("b is better than a (-")
