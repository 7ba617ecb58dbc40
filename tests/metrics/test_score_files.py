import json
import math

import pytest
import sacrebleu

from mtfeat.errors import InputError
from mtfeat.metrics.score_files import read_score_file

SCORES = {"old": [0.5, 0.25, 0.75], "new": [0.625, 0.125, 1.0]}
ROWS = [(system, segment, score) for system, row in SCORES.items() for segment, score in enumerate(row)]
SHUFFLED = [ROWS[index] for index in (2, 0, 1, 4, 5, 3)]


def lines_of(form, rows=ROWS, header=None):
    lines = [form.format(system=system, segment=segment, score=score) for system, segment, score in rows]
    return lines if header is None else [header, *lines]


def comet_lines():
    by_segment = sorted(ROWS, key=lambda row: row[1])
    lines = lines_of("{system}\tSegment {segment}\tscore: {score:.4f}", by_segment)
    return [*lines, "old\tscore: 0.5000", "new\tscore: 0.5833", "Predictions saved in: all.json."]


def comet_json():
    records = {name: [{"src": "a", "mt": "b", "COMET": each} for each in row] for name, row in SCORES.items()}
    return json.dumps(records, indent=4).splitlines()


def metricx_lines():
    keys = ("system_id", "segment_id", "prediction")
    return [json.dumps({"hypothesis": "b", **dict(zip(keys, row, strict=True))}) for row in SHUFFLED]


@pytest.mark.parametrize(
    ("name", "lines", "metric", "higher_is_better"),
    [
        ("out.txt", comet_lines(), "COMET", True),
        ("out.json", comet_json(), "COMET", True),
        ("out.jsonl", metricx_lines(), "MetricX", False),
        ("MetricX-24-refA.seg.score", lines_of("{system}\t{score}"), "MetricX-24-refA", True),
        (
            "mqm.tsv",
            lines_of("{system}\t{score} {segment}", ROWS, "system mqm_avg_score seg_id"),
            "MQM",
            True,
        ),
        ("t.csv", lines_of("{system},{segment},{score}", SHUFFLED, "system,segment,score"), None, None),
        ("t.csv", lines_of("{score};{system};{segment}", SHUFFLED, "TER;System;Nr"), "TER", False),
        ("t.tsv", lines_of("{system}\t{segment}\t{score}", SHUFFLED), None, None),
        ("t.tsv", lines_of("{system}\t{score}", ROWS, "system\tchrF2"), "chrF", True),
    ],
)
def test_a_file_of_several_systems(write, name, lines, metric, higher_is_better):
    found = read_score_file(write(name, lines))
    assert found.systems == SCORES
    assert (found.metric.name, found.higher_is_better()) == (metric, higher_is_better)


@pytest.mark.parametrize("short", [False, True])
@pytest.mark.parametrize(
    ("scorer", "higher_is_better"),
    [
        (sacrebleu.BLEU(effective_order=True), True),
        (sacrebleu.CHRF(word_order=2), True),
        (sacrebleu.TER(), False),
    ],
)
def test_sacrebleus_own_lines(write, scorer, higher_is_better, short):
    scores = [scorer.sentence_score(text, ["a b c d e"]) for text in ("a b c d", "a c")]
    signature = scorer.get_signature().format(short)
    found = read_score_file(write("lines", [score.format(4, False, signature) for score in scores]))
    assert found.scores() == pytest.approx([score.score for score in scores], abs=1e-4)
    assert found.higher_is_better() is higher_is_better
    with pytest.raises(InputError, match="Leave out --"):
        found.higher_is_better(not higher_is_better)


def test_a_metric_that_only_a_name_tells_can_be_overruled(write):
    negated = read_score_file(write("system.1.ter", ["-12", "-30"]))
    assert negated.higher_is_better() is False
    assert negated.higher_is_better(True) is True


def test_raters_are_averaged_and_an_unrated_segment_has_no_score(write):
    rows = ["system,segment,rater,score", "a,1,x,10", "a,1,y,20", "a,2,x,40", "b,2,y,70"]
    found = read_score_file(write("ratings.csv", rows))
    assert found.scores("a") == [15, 40]
    assert found.scores("b") == pytest.approx([math.nan, 70], nan_ok=True)


def test_a_column_is_chosen_by_name(write):
    path = write("t.csv", ["segment,COMET,TER", "1,0.5,20", "2,0.75,10"])
    assert read_score_file(f"{path}::TER").scores() == [20, 10]
    with pytest.raises(InputError, match=r"which column holds the scores.*t\.csv::"):
        read_score_file(path)


def test_a_name_is_one_system_in_both_unicode_forms(write):
    rows = ["system,segment,score", "caf\u00e9,1,0.5", "cafe\u0301,2,0.25"]
    assert read_score_file(write("t.csv", rows)).systems == {"café": [0.5, 0.25]}


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["system,segment,score", "a,1,0.5", "a,1,0.6"], "line 3: this segment has a score already"),
        (["system,segment,score", "a,1,0.5", "A,2,0.6"], "line 3: has the system 'A', but line 2 has 'a'"),
        (["system,segment,TER", "a,1,0.5", "a,2,0.4", "a,3,#DIV/0!"], "line 4: '#DIV/0!' is not a number"),
        (["system,score", "a,0.5", "a,0.6", "b,0.7"], "1 scores of b, but 2 of a"),
        (["metric,score", "BLEU,0.5", "TER,0.6"], "several metrics: BLEU, TER"),
        (["TER|version:2.6.0 = 1.0", "BLEU|version:2.6.0 = 1.0"], "several metrics"),
    ],
)
def test_what_is_in_doubt_is_refused(write, lines, message):
    with pytest.raises(InputError, match=message):
        read_score_file(write("scores.csv", lines))
