import numpy as np
import pytest
from scipy import stats

from mtfeat.api import CompareSettings, InputError, compare_scores
from mtfeat.significance.blocks import consecutive_blocks


def difference(comparison):
    return comparison.score(comparison.systems[1]).difference


def compare_gains(gains, **settings):
    return compare_scores({"a": 0 * gains, "b": gains}, CompareSettings(**settings))


@pytest.mark.parametrize(("sentences", "blocks"), [(5, 5), (500, 8), (1000, 13), (3003, 40), (10_000, 40)])
def test_blocks_are_consecutive_and_even(sentences, blocks):
    numbers = consecutive_blocks(sentences)
    sizes = np.bincount(numbers)
    assert (np.diff(numbers) >= 0).all()
    assert len(sizes) == blocks
    assert np.ptp(sizes) <= 1


def test_shuffled_text_gets_short_blocks():
    text = [f"the topic{line // 5} word{line}" for line in range(500)]
    shuffled = np.random.default_rng(0).permutation(text).tolist()
    assert consecutive_blocks(500, text).max() + 1 == 8
    assert consecutive_blocks(500, shuffled).max() + 1 == 40


def test_blocks_start_where_documents_do():
    documents = np.repeat(range(24), [13, 25, 31, 17, 22, 29] * 4)
    text = [
        f"topic{document}part{line // 11} topic{document}other{(line + 5) // 11}"
        for line, document in enumerate(documents)
    ]
    blocks = consecutive_blocks(len(text), text)
    assert blocks.max() + 1 == 8
    assert len(set(zip(documents, blocks, strict=True))) == 24


def test_blocks_change_sides_whole():
    gains = np.random.default_rng(1).normal(0.03, 1, 900)
    exact = stats.permutation_test((gains.reshape(12, 75).sum(axis=1),), np.mean, permutation_type="samples")
    found = compare_gains(gains)
    assert difference(found).p == pytest.approx(exact.pvalue, abs=0.015)
    assert "unit:block" in found.signature


def test_unknown_documents_raise_few_false_alarms():
    random = np.random.default_rng(2)
    alarms = {"block": 0, "sentence": 0}
    for _ in range(60):
        gains = np.repeat(random.normal(0, 1, 50), 13) + random.normal(0, 1, 650)
        for unit in alarms:
            alarms[unit] += difference(compare_gains(gains, unit=unit, trials=99)).p <= 0.05
    assert alarms["block"] <= 8
    assert alarms["sentence"] >= 18


def test_a_large_gain_does_not_widen_the_interval():
    gains = np.random.default_rng(3).normal(0, 1, 900)
    near_zero = difference(compare_gains(gains)).interval
    far = difference(compare_gains(gains + 5))
    by_t = stats.ttest_1samp(gains.reshape(12, 75).mean(axis=1), 0).confidence_interval()
    assert np.subtract(far.interval, 5) == pytest.approx(near_zero)
    assert near_zero == pytest.approx(tuple(by_t), abs=0.01)
    assert far.p < 1e-6  # below the smallest p of 12 swaps


def test_the_document_cannot_be_the_unit_where_it_is_unknown():
    with pytest.raises(InputError, match="--docs"):
        compare_gains(np.arange(20.0), unit="document")
