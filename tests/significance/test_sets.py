import re

import pytest

from mtfeat.report import render_report, tables
from mtfeat.significance.test_sets import as_tuned, overlap_warnings, pool


@pytest.fixture
def part(run, three, reference):
    def compare_lines(lines, **settings):
        systems = {name: [output[lines] for output in runs] for name, runs in three.items()}
        return run(systems, [reference[lines]], **settings)

    return compare_lines


def test_a_pool_is_the_sets_joined(part):
    docs = [f"d{line // 5}" for line in range(40)]  # the two sets happen to use the same names
    pooled = pool([part(slice(40), docs=docs), part(slice(40, 80), docs=docs)])
    whole = part(slice(80), docs=[f"d{line // 5}" for line in range(80)])
    assert [each.scores for each in pooled.systems] == [each.scores for each in whole.systems]


def test_a_set_given_twice_is_no_more_evidence(part):
    once = part(slice(40))
    twice = pool([once, once])
    assert twice.score(twice.systems[2]).difference.p == pytest.approx(
        once.score(once.systems[2]).difference.p
    )


def test_the_pool_gives_the_headline_and_the_advice(part):
    sets = {"one": part(slice(40)), "two": part(slice(40, 80))}
    sets["both"] = pool(list(sets.values()))
    data = tables.json_data(sets)
    assert (list(data["sets"]), data["pooled"]["sentences"]) == (["one", "two"], 80)
    assert tables.terminal_table(sets).count("same: add") == 1
    assert "· both · 80 sentences" in render_report(sets)


def test_tuned_data_has_scores_but_no_verdict(run, three):
    tested = run(three, also=("ar",))
    tuned = as_tuned(tested, tested)
    for name in ("text", "markdown", "latex"):
        text = tables.FORMATS[name](tuned)
        assert f"{tested.systems[1].bleu:.2f}" in text
        assert not re.search(r"better|inconclusive|\bp\b|interval|\\dagger", text)
    before, after = (tables.json_data(each)["systems"][1] for each in (tested, tuned))
    assert after.keys() == before.keys() and after["difference"] == before["difference"]
    assert [after[key] for key in ("p", "p_adjusted", "p_ar", "interval", "significant")] == [None] * 4 + [
        False
    ]
    assert after["metrics"]["bleu"]["p"] is None and not tuned.warnings


def test_a_gain_that_is_only_on_dev_is_warned_of(run, three):
    tuned = as_tuned(run(three), run({**three, "good": three["same"]}))
    [warning] = tuned.warnings
    assert re.match(r"good: its \+\d+\.\d\d BLEU on the dev set does not carry over", warning)
    assert warning in tables.terminal_table(tuned, 1000)


def test_a_test_set_that_was_tuned_on_is_warned_of(part):
    first, middle, last = (part(slice(start, start + 40)).references[0] for start in (0, 20, 40))
    assert "20 of its 40 sentences are also in the dev" in overlap_warnings(first, (), "test", middle)[0]
    assert "also in the select" in overlap_warnings(first, middle, "test", last)[0]
    assert not overlap_warnings(first, (), "test", last)
