import json

import pytest

from mtfeat.errors import InputError

LISTS = "H-1\t-1\tc\nH-1\t-2\td\nH-0\t-1\ta\nH-0\t-2\tb\n"  # the second sentence comes first
SCORES = [0.1, 0.2, 0.4, 0.3]
HIGHEST = ["a", "d"]
LOWEST = ["b", "c"]
NUMBERS = "".join(f"{score}\n" for score in SCORES)
COMET = "".join(f"mt\tSegment {n}\tscore: {score}\n" for n, score in enumerate(SCORES)) + "mt\tscore: 0.25\n"
METRICX = "".join(
    json.dumps({"id": 1 - n // 2, "hypothesis": "x", "prediction": score}) + "\n"
    for n, score in enumerate(SCORES)
)
TER = "".join(f"TER|nrefs:1|version:2.4.0 = {score}\n" for score in SCORES)


@pytest.mark.parametrize(
    ("name", "text", "options", "expected"),
    [
        ("Mine", NUMBERS + "\n", {}, HIGHEST),
        ("Mine", NUMBERS, {"costs": True}, LOWEST),
        ("Mine", COMET, {}, HIGHEST),
        ("Mine", METRICX, {}, LOWEST),
        ("Mine", TER, {}, LOWEST),
        ("Mine", "id\tscore\n1\t0,1\n1\t0,2\n0\t0,4\n0\t0,3\n", {}, HIGHEST),
        ("MetricX", NUMBERS, {}, LOWEST),
        ("MetricX", NUMBERS, {"higher_is_better": True}, HIGHEST),
        ("MetricX", NUMBERS.replace("0.", "-0."), {}, LOWEST),
    ],
)
def test_scores_follow_the_files_order_and_their_metrics_direction(best, name, text, options, expected):
    assert best(LISTS, values={name: text}, by=name, **options) == expected


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("Mine", "1\n2\n", "2 scores for 4 hypotheses"),
        ("Mine", "1\n2\nNA\n4\n", "no score for hypothesis 3"),
        ("Total", NUMBERS, "another name"),
        ("Mine", COMET, "higher is better"),
        ("Comet", NUMBERS, "higher is better"),
    ],
)
def test_bad_scores_and_a_wrong_direction_are_refused(best, name, text, message):
    with pytest.raises(InputError, match=message):
        best(LISTS, values={name: text}, by=name, costs=True)
