"""Given scores make the metric a plain mean, so SciPy can check documents, margins and ranks."""

import json

import numpy as np
import pytest
import sacrebleu
from scipy import stats

from mtfeat.api import CompareSettings, InputError, compare_scores
from mtfeat.report import render_report, summary, tables
from mtfeat.significance.ranking import rank
from mtfeat.textio import read_lines


@pytest.fixture
def scored(write):
    def compare_given(systems, docs=None, lower_is_better=False, against=None, **settings):
        files = {
            name: [write(f"{name}.{index}", run) for index, run in enumerate(np.atleast_2d(runs).tolist())]
            for name, runs in systems.items()
        }
        options = {
            "docs": docs and write("docs", docs),
            "lower_is_better": lower_is_better,
            "against": against,
        }
        return compare_scores(files, CompareSettings(**settings), **options)

    return compare_given


def difference(comparison, index=1):
    return comparison.score(comparison.systems[index]).difference


def sign_flip_p(differences):
    return stats.permutation_test((differences,), np.mean, permutation_type="samples").pvalue


def test_only_sentences_that_both_have_are_tested(scored):
    first, second = np.random.default_rng(0).normal(0.8, 0.05, (2, 15))
    lines = [["NA", *first[1:]], [*second[:13], "", "nan"]]
    found = scored(dict(zip("ab", lines, strict=True)), unit="sentence")
    assert difference(found).value == pytest.approx((second - first)[1:13].mean())
    assert difference(found).p == pytest.approx(sign_flip_p((second - first)[1:13]), abs=0.015)
    assert found.score(found.baseline).mean == pytest.approx(first[1:].mean())
    assert f"{first[1:].mean():.4f}" in tables.terminal_table(found)
    assert "12 of 15 sentences" in " ".join(summary.notes(found))
    assert "NaN" not in render_report(found) + tables.json_table(found)


def test_documents_change_sides_whole(scored):
    random = np.random.default_rng(1)
    documents = random.permutation(np.repeat(range(10), range(3, 13)))
    gains = random.normal(0.3, 1, 10)[documents] + random.normal(0, 0.1, len(documents))
    systems = {"a": 0 * gains, "b": gains}
    found = scored(systems, [f"doc {number}\tline {line}" for line, number in enumerate(documents)])
    assert difference(found).p == pytest.approx(sign_flip_p(np.bincount(documents, gains)), abs=0.015)
    assert 3 * difference(scored(systems)).p < difference(found).p
    assert (found.documents, found.warnings) == (10, ())
    assert "unit:document" in found.signature


def test_with_runs_it_is_the_paired_t_test_of_documents(scored):
    first, second = np.random.default_rng(2).normal(0, 1, (2, 12, 4))
    runs = [[side.ravel() + 1e-7 * run for run in range(3)] for side in (first, second)]
    found = scored(dict(zip("ab", runs, strict=True)), np.repeat(range(12), 4).tolist())
    paired = stats.ttest_rel(second.mean(axis=1), first.mean(axis=1))
    assert difference(found).p == pytest.approx(paired.pvalue)
    assert difference(found).interval == pytest.approx(tuple(paired.confidence_interval()))


@pytest.mark.parametrize(
    ("docs", "message"), [(["a", "b"], "has 2 lines"), (["a", " ", "b"], "line 2: names no document")]
)
def test_bad_documents(scored, docs, message):
    with pytest.raises(InputError, match=message):
        scored({"a": [1, 2, 3]}, docs)


def test_a_table_of_documents_needs_its_column(scored):
    with pytest.raises(InputError, match="docs::"):
        scored({"a": range(24)}, [f"domain{n // 12}\tdoc{n // 2}" for n in range(24)])


def test_equivalent_means_an_interval_within_the_margin(scored):
    base, noise = np.random.default_rng(3).normal(0, 1, (2, 400))
    noise -= noise.mean()  # whose mean has a standard error of 0.05
    systems = {"a": base, "same": base + noise, "noisy": base + 5 * noise, "up": base + 0.01, "copy": base}
    found = scored(systems, margin=0.2, trials=999)
    assert list(map(found.outcome, found.systems[1:])) == [
        "equivalent",
        "inconclusive",
        "better",
        "identical",
    ]
    assert "same is equivalent to a within 0.2" in summary.verdict(found)
    assert scored(systems, trials=999).outcome(found.systems[1]) == "inconclusive"
    assert scored(systems, lower_is_better=True, trials=999).outcome(found.systems[3]) == "worse"


def test_a_system_meets_the_one_that_it_names(scored):
    base, noise = np.random.default_rng(4).normal(0, 1, (2, 50))
    systems = {"base": base, "control": base + 2, "new": base + 2 + noise}
    found = scored(systems, against={"new": "control"}, trials=999)
    alone = scored({name: systems[name] for name in ("control", "new")}, trials=999)
    assert (difference(found, 2).p, difference(found, 2).interval) == (
        difference(alone).p,
        difference(alone).interval,
    )
    assert "new cannot be told apart from control" in summary.verdict(found)
    assert [each["against"] for each in tables.json_data(found)["systems"]] == [None, "base", "control"]
    for against, message in [
        ({"new": "contrl"}, "Did you mean"),
        ({"new": "new"}, "itself"),
        ({"base": "new"}, "baseline"),
    ]:
        with pytest.raises(InputError, match=message):
            scored(systems, against=against)


@pytest.mark.parametrize("lower_is_better", [False, True])
def test_a_ranking(scored, lower_is_better):
    noise = np.random.default_rng(5).normal(0, 1, (4, 100))
    means = {"c": 0.3, "d": 0, "a": 3, "b": 0.6}
    sign = -1 if lower_is_better else 1
    systems = {
        name: sign * (row - row.mean() + mean) for (name, mean), row in zip(means.items(), noise, strict=True)
    }
    found = scored(systems, rank=True, lower_is_better=lower_is_better, alpha=0.01, trials=999)
    assert [(each.name, each.best, each.worst, "".join(each.groups)) for each in found.ranking] == [
        ("a", 1, 1, "a"),
        ("b", 2, 3, "b"),
        ("c", 2, 4, "bc"),
        ("d", 3, 4, "c"),
    ]
    assert all("2 to 4" in tables.FORMATS[name](found) for name in ("text", "markdown", "latex"))


@pytest.mark.parametrize("sign", [1, -1])
def test_easier_sentences_win_no_place(scored, sign):
    ease = np.repeat([0.0, 50.0], 50) + np.random.default_rng(7).normal(0, 0.1, (3, 100))
    systems = {"good": ease[0] + 2, "fair": ease[1] + 1, "poor": np.where(ease[2] > 25, ease[2], np.nan)}
    found = scored({name: sign * row for name, row in systems.items()}, rank=True, lower_is_better=sign < 0)
    assert [(each.name, each.best, each.worst) for each in found.ranking] == [
        ("good", 1, 1),
        ("fair", 2, 2),
        ("poor", 3, 3),
    ]
    assert "No order fits" not in str(summary.notes(found))


@pytest.mark.parametrize(("c_over_a", "is_circle"), [(0, False), (1, True)])
def test_a_winner_stands_above_its_loser_or_a_note_says_why_not(scored, c_over_a, is_circle):
    # Each pair has sentences of its own. By the summed differences b would be first.
    rows = {"b": [0, 9, np.nan], "c": [np.nan, 0, c_over_a], "a": [1, np.nan, 0]}
    found = scored({name: np.repeat(row, 20) for name, row in rows.items()}, rank=True)
    assert ("No order fits" in str(summary.notes(found))) == is_circle
    assert is_circle or [each.name for each in found.ranking] == ["a", "b", "c"]


def test_no_group_holds_a_win():
    random = np.random.default_rng(6)
    for _ in range(100):
        wins = {(a, b) for a in "abcdef" for b in "abcdef" if a < b and random.random() < 0.3}
        groups = {each.name: set(each.groups) for each in rank("abcdef", wins)}
        assert all(groups.values()) and not any(groups[a] & groups[b] for a, b in wins)


@pytest.mark.parametrize(
    ("systems", "settings", "message"),
    [
        ({"a": ["1", "comet"]}, {}, "line 2: 'comet' is not a number"),
        ({"a": ["x\tSegment 0\tscore: 1", "y\tSegment 0\tscore: 1"]}, {}, "Valid: x, y"),
        ({"a": ["x\tSegment 0\tscore: 1", "x\tSegment 2\tscore: 1"]}, {}, "line 2: has segment 2"),
        ({"a": ["1", "2"], "b": ["", "2", "3"]}, {}, "has 3 lines"),
        ({"a": ["inf"]}, {}, "not a number"),
        ({"a": ["", "NA"]}, {}, "has no scores"),
        ({"a": ["1", ""], "b": ["", "2"]}, {}, "no sentence has a score in every file of a and b"),
        ({"a": ["1"]}, {"metrics": ("chrf",)}, "--metric has no effect"),
        ({"a": ["1"]}, {"margin": -0.2}, "such as 0.2"),
    ],
)
def test_bad_scores(scored, systems, settings, message):
    with pytest.raises(InputError, match=message):
        scored(systems, **settings)


def test_scores_as_people_and_programs_write_them(scored):
    comet = [f"my out.txt\tSegment {n}\tscore: {score:.4f}" for n, score in enumerate([0.5, -0.25])]
    metric = sacrebleu.BLEU(effective_order=True)
    bleus = [metric.sentence_score(text, ["a b c d e"]) for text in ("a b c d", "a c")]
    printed = [score.format(3, False, str(metric.get_signature())) for score in bleus]
    files = [["1", "2", "", " "], [*comet, "my out.txt\tscore: 0.1250"], printed]
    means = [scored({"a": lines}).baseline.scores["score"].mean for lines in files]
    assert means == pytest.approx([1.5, 0.125, (bleus[0].score + bleus[1].score) / 2], abs=0.001)


def test_written_scores_are_sacrebleus_and_can_be_compared(cli, write, garble, reference, tmp_path):
    outputs, folder = {"a": garble(0.3, 0), "b": garble(0.1, 0)}, tmp_path / "scores"
    systems = [f"{name}={write(name, lines)}" for name, lines in outputs.items()]
    cli("compare", "--ref", write("ref", reference), *systems, "--write-scores", folder, "-j", 1)
    expected = [sacrebleu.sentence_bleu(a, [b]).score for a, b in zip(outputs["b"], reference, strict=True)]
    assert list(map(float, read_lines(folder / "b.1.bleu"))) == pytest.approx(expected)
    result = cli("compare", "--scores", "--json", *(f"{name}={folder}/{name}.1.bleu" for name in outputs))
    better = json.loads(result.stdout)["systems"][1]
    assert (better["score"], better["verdict"]) == (pytest.approx(np.mean(expected)), "better")


def test_wmt24s_ratings_agree_with_scipy(data, scored):
    rows = [line.split("\t") for line in read_lines(data / "outputs/wmt24-en-cs/esa.tsv.gz")[1:]]
    systems = {name: [float(row[4]) for row in rows if row[0] == name] for name in ("GPT-4", "refA")}
    docs = [row[2] for row in rows if row[0] == "refA"]
    sums = np.bincount(np.unique(docs, return_inverse=True)[1], np.subtract(*systems.values()))
    peer = stats.permutation_test(
        (sums,), np.mean, permutation_type="samples", n_resamples=4000, random_state=0
    )
    assert difference(scored(systems, docs)).p == pytest.approx(peer.pvalue, abs=0.015)
