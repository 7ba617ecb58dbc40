import json

import pytest

from mtfeat.errors import InputError

TEXTS = [["a b", "a c"], ["d", "e f"]]
SCORES = [[-2.5, -1.5], [-0.5, -0.75]]
PAIRS = [list(zip(*sentence, strict=True)) for sentence in zip(TEXTS, SCORES, strict=True)]
BEST = ["a c", "d"]


def records(make, order=(0, 1)):
    return "".join(json.dumps(make(number)) + "\n" for number in order)


def rows(pattern, header=None):
    lines = [pattern.format(n=n, m=n + 1, text=text, s=score) for n in (0, 1) for text, score in PAIRS[n]]
    return "\n".join([header, *lines] if header else lines) + "\n"


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (records(lambda n: {"translations": TEXTS[n], "scores": SCORES[n]}), {}),
        (records(lambda n: {"id": n + 1, "hypotheses": TEXTS[n], "logprobs": SCORES[n]}, (1, 0)), {}),
        (records(lambda n: {"hypotheses": [text.split() for text in TEXTS[n]], "scores": SCORES[n]}), {}),
        (records(lambda n: {"hypotheses": [{"text": text, "score": s} for text, s in PAIRS[n]]}), {}),
        (records(lambda n: {"out": TEXTS[n], "lp": SCORES[n]}), {"column": "out", "score_column": "lp"}),
        (
            json.dumps(
                [{"id": f"s{n}", "translations": TEXTS[n], "scores": SCORES[n]} for n in (0, 1)], indent=1
            ),
            {},
        ),
        (rows('{{"id": {n}, "mt": "{text}", "score": {s}}}'), {"column": "mt"}),
        (rows("{m},{text},{s}", "sent_id,hyp,score"), {"column": "hyp"}),
        (rows("{text}\t{s}", "text\tscore"), {"column": "text", "size": 2}),
        (rows("{n}\t{text}\t{s}"), {"column": "2", "id_column": "1", "score_column": "3"}),
        (rows("{n} ||| source ||| {text} ||| {s}"), {"column": "3", "id_column": "1", "score_column": "4"}),
    ],
)
def test_every_table_gives_the_same_lists(read, text, options):
    lists = read(text, **options)
    assert [nbest.texts for nbest in lists] == TEXTS
    assert [nbest.scores.tolist() for nbest in lists] == SCORES


@pytest.mark.parametrize(
    ("text", "options", "message", "cure", "expected"),
    [
        (
            records(lambda n: {"id": n, "samples": TEXTS[n]}),
            {"size": 2},
            "lists::samples",
            {"column": "samples"},
            ["a b", "d"],
        ),
        (records(lambda n: TEXTS[n]), {}, "--format wide", {"name": "wide"}, ["a b", "d"]),
        (rows("{text}\t{s}", "text\tscore"), {"size": 2}, "lists::text", {"column": "text"}, BEST),
        (rows("{text}\t{s}", "text\tscore"), {"column": "1"}, "--size", {"size": 2}, BEST),
        (
            rows("{text}\t{s}", "text\tlm"),
            {"column": "1", "size": 2},
            "--score-column 2",
            {"score_column": "2"},
            BEST,
        ),
        (
            rows("{text}\t{s}", "text\tlm"),
            {"column": "1", "size": 2},
            "none",
            {"score_column": "none"},
            ["a b", "d"],
        ),
        (
            records(lambda n: [{"translation_text": text} for text in TEXTS[n]]),
            {},
            "wide",
            {"name": "wide"},
            ["a b", "d"],
        ),
        (json.dumps({"translations": TEXTS[0], "scores": SCORES[0]}), {}, "--size", {"size": 2}, ["a c"]),
        ("id,text\n0,a\n1,b\n2,c\n3,d\n", {"column": "text"}, "--size", {"size": 2}, ["a", "c"]),
    ],
)
def test_a_table_in_doubt_is_refused_with_a_cure_that_works(best, text, options, message, cure, expected):
    with pytest.raises(InputError, match=message):
        best(text, **options)
    assert best(text, **options, **cure) == expected


def test_ids_are_not_taken_for_hypotheses(read):
    with pytest.raises(InputError, match="leave out --format wide"):
        read(rows("{n}\t{text}"), name="wide")


def test_each_sentence_gives_one_line(best):
    lists = [["two\nlines\r\n"], [], ["half \ud83d"]]
    text = records(lambda n: {"hypotheses": lists[n], "scores": [-1] * len(lists[n])}, range(3))
    assert best(text) == ["two lines", "", "half \ufffd"]


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"hypotheses": ["a", "b"], "scores": [-1]}, "2 hypotheses and 1 scores"),
        ({"hypotheses": ["a", "b"], "scores": [-1, None]}, "no score"),
        ({"hypotheses": [[4, 5]], "scores": [-1]}, "not a hypothesis"),
        ({"scores": [-1]}, "no array"),
    ],
)
def test_a_bad_record_is_named(read, record, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        read(records(lambda n: record if n else {"hypotheses": ["a"], "scores": [-1]}))
