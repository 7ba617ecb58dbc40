import hashlib
import json

import numpy as np
import pytest
import sacrebleu
from scipy import stats

from mtfeat.api import CompareSettings, InputError, compare, compare_scores
from mtfeat.report import render_report, tables

QUICK = CompareSettings(trials=999)


@pytest.fixture
def outputs(garble):
    return {"old": garble(0.3, 1), "new": garble(0.1, 2)}


def test_lists_of_strings_give_what_files_do(run, outputs, reference):
    runs = {name: [lines] for name, lines in outputs.items()}
    expected = run(runs).records()
    assert compare(runs, [reference], QUICK).records() == expected
    assert compare(outputs, [reference], QUICK).records() == expected
    assert expected[1]["score"] == pytest.approx(sacrebleu.corpus_bleu(outputs["new"], [reference]).score)


def test_sentences_in_place_of_files_are_explained(outputs, reference):
    with pytest.raises(InputError, match="put the list of them in another list"):
        compare(outputs, reference)
    with pytest.raises(InputError, match="line 2: None is not a string"):
        compare({"a": ["a b", None]}, [["a b", "c d"]])


def test_every_metric_gets_its_own_test(outputs, reference):
    found = compare(outputs, [reference], CompareSettings(metrics=("chrf",), trials=999))
    alone = compare(outputs, [reference], CompareSettings(primary="chrf", trials=999))
    [record] = [each for each in found.records() if (each["system"], each["metric"]) == ("new", "chrf")]
    assert record in alone.records()
    assert all(np.isscalar(value) or value is None for value in record.values())
    for name in ("text", "markdown", "latex"):
        assert f"{record['difference']:+.2f}" in tables.FORMATS[name](found)


def test_each_group_is_scored_and_tested_alone(outputs, reference):
    labels = ["<news>", "chat_&"] * 40
    settings = CompareSettings(unit="sentence", trials=999)
    found = compare(outputs, [reference], settings, by=labels)
    alone = compare({name: lines[1::2] for name, lines in outputs.items()}, [reference[1::2]], settings)
    in_group = [{**record, "group": None} for record in found.records() if record["group"] == "chat_&"]
    assert in_group == alone.records()
    assert [group["name"] for group in tables.json_data(found)["groups"]] == labels[:2]
    assert r"chat\_\&" in tables.latex_table(found)
    assert "&lt;news&gt;" in render_report(found)


def test_wmts_docs_file_gives_documents_and_domains(cli, write):
    docs = write("set.docs", [f"domain{line // 8}\tdoc{line // 2}" for line in range(24)])
    systems = [write("old", [0] * 24), write("new", range(24))]
    found = json.loads(cli("compare", "--scores", "--docs", docs, "--by", docs, *systems, "--json").stdout)
    assert found["documents"] == 12
    assert [group["systems"][1]["difference"] for group in found["groups"]] == [3.5, 11.5, 19.5]


def test_groups_come_from_a_column_of_the_table_of_scores(write):
    rows = []
    for gain, name in enumerate("ab"):
        rows += [f"{name},{line},{'xy'[line % 2]},{gain * line}" for line in (5, 0, 3, 2, 1, 4)]
    table = write("t.csv", ["system,segment,domain,score", *rows])
    found = compare_scores(table, QUICK, by=f"{table}::domain")
    assert {label: group.records()[1]["difference"] for label, group in found.groups.items()} == {
        "x": 2,
        "y": 3,
    }
    with pytest.raises(InputError, match="line 8: segment 5 has 'b' here, and 'a' above"):
        compare_scores(table, QUICK, by=f"{table}::system")


def test_the_hashes_are_those_of_the_files(write, outputs, reference):
    files = {name: write(name, lines) for name, lines in outputs.items()}
    found = tables.json_data(compare(files, write("ref", reference), QUICK))["inputs"]
    assert [each["role"] for each in found] == ["reference", "output", "output"]
    assert found[2]["sha256"] == hashlib.sha256(files["new"].read_bytes()).hexdigest()


def test_written_ter_scores_keep_their_direction(cli, write, outputs, reference, tmp_path):
    systems = [f"{name}={write(name, lines)}" for name, lines in outputs.items()]
    folder = tmp_path / "scores"
    cli("compare", "--ref", write("ref", reference), *systems, "-m", "ter", "--write-scores", folder, "-j", 1)
    result = cli("compare", "--scores", f"old={folder}/old.1.ter", f"new={folder}/new.1.ter")
    assert "new is better than old (-" in result.stdout
    mixed = cli("compare", "--scores", f"old={folder}/old.1.ter", f"new={folder}/new.1.bleu", status=2)
    assert "same metric" in mixed.stderr


def test_a_ranking_is_holms_correction_of_paired_t_tests():
    scores = np.random.default_rng(0).normal(np.linspace(0, 1, 6)[:, None], 1, (6, 100))
    settings = CompareSettings(rank=True, unit="sentence", trials=999)
    found = compare_scores({str(number): row for number, row in enumerate(scores)}, settings)
    pairs = [(a, b) for a in range(6) for b in range(6) if scores[a].mean() > scores[b].mean()]
    expected = set()
    tests = sorted((stats.ttest_rel(scores[a], scores[b]).pvalue, str(a), str(b)) for a, b in pairs)
    for position, (p, winner, loser) in enumerate(tests):
        if p > 0.05 / (len(tests) - position):
            break
        expected.add((winner, loser))
    assert 0 < len(expected) < len(pairs)
    assert {(rank.name, loser) for rank in found.ranking for loser in rank.beats} == expected


def test_many_blank_references_are_refused(outputs, reference):
    partial = reference[:60] + [""] * 20
    with pytest.raises(InputError, match="20 of 80 lines have a translation but no reference, first line 61"):
        compare(outputs, [partial], QUICK)
    assert compare(outputs, [reference, partial], QUICK).sentences == 80
