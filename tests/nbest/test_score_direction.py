import json

import pytest

from mtfeat.errors import InputError

FALLING = (3, 2, 1)
RISING = (1, 2, 3)
UNSORTED = (2, 1, 3)


def lines(pattern, sign=1):
    """Return a writer of one list, in which each hypothesis is the size of its own score."""
    return lambda order: "".join(pattern.format(text=f"w{size}", s=sign * size / 2) + "\n" for size in order)


def sockeye(order):
    texts = [f"w{size}" for size in order]
    return json.dumps(
        {"sentence_id": 1, "translation": "", "score": 0, "translations": texts, "scores": order}
    )


MOSES = lines("0 ||| {text} ||| F= 1 ||| {s}")
NEMATUS = lines("0 ||| {text} ||| {s}")
POSITIVE = lines("{text}\t{s}")
LOG_PROBABILITIES = lines("{text}\t{s}", -1)


@pytest.mark.parametrize(
    ("write_list", "orders", "expected"),
    [
        (MOSES, [FALLING, UNSORTED], "w3"),
        (lines("0 ||| {text} ||| F= 1 ||| {s}", -1), [FALLING, RISING, UNSORTED], "w1"),
        (LOG_PROBABILITIES, [FALLING, RISING, UNSORTED], "w1"),
        (sockeye, [RISING, UNSORTED], "w1"),
        (NEMATUS, [RISING], "w1"),
    ],
)
def test_the_tool_gives_the_direction(best, write_list, orders, expected):
    for order in orders:
        assert best(write_list(order), size=3) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        MOSES(RISING),
        sockeye(FALLING),
        *map(NEMATUS, (FALLING, UNSORTED)),
        *map(POSITIVE, (FALLING, RISING, UNSORTED)),
    ],
)
def test_scores_in_doubt_need_the_user_to_give_the_direction(best, text):
    with pytest.raises(InputError, match=r"--costs.*--higher-is-better"):
        best(text, size=3)
    assert best(text, size=3, costs=True) == ["w1"]
    assert best(text, size=3, higher_is_better=True) == ["w3"]


@pytest.mark.parametrize("text", [LOG_PROBABILITIES(RISING), "a\nb\nc\n"])
def test_costs_that_the_file_cannot_hold_are_refused(best, text):
    with pytest.raises(InputError, match="Leave out --costs"):
        best(text, size=3, costs=True)


def test_choosing_by_another_score_needs_no_direction_of_the_total(best):
    assert best(POSITIVE(UNSORTED), size=3, values={"Mine": "1\n9\n2\n"}, by="Mine") == ["w1"]
    assert best("0 ||| a ||| F= 2 ||| -1\n0 ||| b ||| F= 1 ||| -2\n", by="F", costs=True) == ["b"]
