import json

import pytest

from mtfeat.errors import InputError
from mtfeat.nbest.list_files import ListFormat, first_translations, read_lists

TEXTS = [["a b", "a c"], ["d", "e f"]]
SCORES = [[-1.0, -2.5], [-0.5, -0.75]]
ROWS = [(n, text, score) for n in (0, 1) for text, score in zip(TEXTS[n], SCORES[n], strict=True)]


def each(pattern):
    return "".join(pattern.format(n=n, text=text, s=score, cost=-score) + "\n" for n, text, score in ROWS)


def sockeye(number):
    costs = [[-score] for score in SCORES[number]]
    record = {"sentence_id": number + 1, "translations": TEXTS[number], "scores": costs}
    return json.dumps(record | {"translation": TEXTS[number][0], "score": costs[0][0]}) + "\n"


FAIRSEQ = (
    "2024-01-01 | INFO | loading\nS-1\ty\nT-1\tref\n"
    "H-1\t-0.5\t▁d\nD-1\t-0.5\td\nP-1\t-1 -2\nH-1\t-0.75\t▁e ▁f\nD-1\t-0.75\te f\n"
    "S-0\tx\nH-0\t-1\t▁a ▁b\nD-0\t-1\ta b\nH-0\t-2.5\t▁a ▁c\nD-0\t-2.5\ta c\nGenerate test with beam=2\n"
)


@pytest.fixture
def read(tmp_path):
    def read(text, *, values=None, lines=None, **format):
        (tmp_path / "lists").write_text(text)
        files = {name: tmp_path / name for name in values or {}}
        for name, file in files.items():
            file.write_text(values[name])
        return read_lists(tmp_path / "lists", ListFormat(**format), files, lines and ("source", lines))

    return read


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (each("{n} ||| {text} ||| A={s} B=2 ||| {s}"), "A B"),
        (each("{n} ||| {text} |||  ||| {s}"), ""),
        (each("{n} ||| {text}  ||| LM0= {s} TM0= 1 2 TM0_x=y= 3 ||| {s} ||| 0=0"), "LM0 TM0_0 TM0_1 TM0_x=y"),
        (each("{n} ||| {text} ||| 0-0 1-1 ||| WordScores= -1 -2 ||| F0= {s} ||| {s}"), "F0"),
        (each("{n} ||| {text} |||  ||| F0={s} Score= 1 ||| {s}"), "F0 Score"),
        (each("{n} ||| {text} ||| F0= {cost} ||| {cost}"), "F0"),
        (each("{text}\t{s}"), ""),
        (each("{text}\t{cost}"), ""),
        (FAIRSEQ, ""),
        ("".join(line + "\n" for line in FAIRSEQ.split("\n") if not line.startswith("D")), ""),
        (sockeye(1) + sockeye(0), ""),
    ],
)
def test_every_format_gives_the_same_lists(read, text, names, caplog):
    lists = read(text, size=2)
    assert [nbest.texts for nbest in lists] == TEXTS
    assert [nbest.features[:, -1].tolist() for nbest in lists] == SCORES
    assert lists[0].names == (*names.split(), "Total")
    assert "WARNING" not in caplog.text


@pytest.mark.parametrize(
    "text",
    [
        each("{n} ||| {text} ||| A={s} ||| {s}"),
        each("{n} ||| {text}  ||| d: 0 lm: {s} ||| -inf"),
        each("{n}|||{text}|||{s}"),
        FAIRSEQ,
    ],
)
def test_first_translations_need_no_readable_scores(text):
    assert first_translations(text.splitlines(), "lists")[0] == ["a b", "d"]


def test_first_translations_leave_other_text_and_name_a_missing_sentence():
    assert first_translations(["0 ||| a ||| b", "a sentence"], "lists") is None
    with pytest.raises(InputError, match="no translation of sentence 1"):
        first_translations(["0 ||| a ||| F=1 ||| 1", "2 ||| c ||| F=1 ||| 1"], "lists")


def test_plain_lines_rank_in_their_order(read):
    lists = read(each("{text}"), size=2)
    assert [nbest.texts for nbest in lists] == TEXTS
    assert lists[1].scores[0] > lists[1].scores[1]


def test_sockeye_without_lists(read):
    lines = [
        '{"sentence_id": 1, "translation": "a", "score": 0.5}',
        '{"translation": "", "score": -Infinity}',
    ]
    assert [(nbest.texts, nbest.scores[0]) for nbest in read("\n".join(lines))] == [(["a"], -0.5), ([""], 0)]


def test_outside_numbers_follow_the_files_order(read):
    lists = read(FAIRSEQ, values={"Mine": "1\n2\n3\n4\n\n"})
    assert [nbest.features[:, 0].tolist() for nbest in lists] == [[3, 4], [1, 2]]


def test_gaps_keep_the_output_in_step(read, caplog):
    text = "0 ||| a ||| F=1 ||| 1\n2 ||| c ||| F=1 ||| 1\n"
    assert [nbest.texts for nbest in read(text, lines=["x", "", "z", ""])] == [["a"], [""], ["c"], [""]]
    assert not caplog.text
    assert len(read(text)) == 3
    assert "no list for line 2" in caplog.text


def test_scattered_and_unranked_lines_are_named(read, caplog):
    rows = [(0, "a", 2), (1, "b", 1), (0, "c", 3), (0, "d", 1)]
    lists = read("".join(f"{n} ||| {text} ||| F=1 ||| {score}\n" for n, text, score in rows))
    assert lists[0].texts == ["a", "c", "d"]
    assert "comes back" in caplog.text
    assert "--costs" in caplog.text


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n", {}, "is empty"),
        (each("{text}"), {}, "--size"),
        (each("{text}"), {"size": 3}, "no multiple of 3"),
        (each("{text}\t{s}") + "x\ny\t1\n", {"size": 2}, "line 5.*no score"),
        ("0 ||| a ||| F=1 ||| 1\n0 ||| b ||| F=\n", {}, "line 2.*not a k-best line"),
        ("0 ||| a ||| F=nan ||| 1\n", {}, "line 1.*not finite"),
        ("H-0\t-inf\ta\n", {}, "line 1.*not finite"),
        ('{"translations": ["a"]}\n', {}, "line 1.*JSON record"),
        ("1 ||| a ||| F=1 ||| 1\n", {"lines": ["x"]}, "run from 1 to 1, but source has 1"),
        ("0 ||| a ||| F=1 ||| 1\n", {"lines": ["x", "y"]}, "cut off"),
        (FAIRSEQ, {"values": {"Mine": "1\n2\n"}}, "2 lines for 4 hypotheses"),
        (FAIRSEQ, {"values": {"Mine": "1\n2\n3,5\n4\n"}}, "line 3.*not a finite number"),
        (FAIRSEQ, {"values": {"Total": "1\n2\n3\n4\n"}}, "another name"),
    ],
)
def test_bad_lists_are_refused(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


def test_real_marian_lists(unfetched):
    sizes = {"scorer-nbest": (20, 5), "wmt16-nbest": (100, 5)}
    for path in sorted(unfetched("nbest/marian").glob("*.gz")):
        lists = read_lists(path)
        assert (len(lists), len(lists[-1].texts)) == sizes.get(path.stem, (30, 3))
        assert "F0" in lists[0].names
        assert not any("@@" in text or "|||" in text for nbest in lists for text in nbest.texts)


def test_a_trailing_blank_line_is_no_hypothesis(read):
    assert [nbest.texts for nbest in read("a b\r\na c\r\nd\r\ne f\r\n\r\n", size=2)] == TEXTS


@pytest.mark.parametrize("costs", [False, True])
def test_sockeyes_costs_are_negated_once(write, costs):
    path = write("lists", ['{"sentence_id": 1, "translations": ["good", "bad"], "scores": [0.5, 2.0]}'])
    (nbest,) = read_lists(path, ListFormat(costs=costs))
    assert nbest.scores.tolist() == [-0.5, -2.0]


def test_costs_that_the_order_contradicts_get_a_warning(write, caplog):
    path = write("lists", ["0 ||| good ||| F0= -1 ||| -1", "0 ||| bad ||| F0= -2 ||| -2"])
    read_lists(path, ListFormat(costs=True))
    assert "drop --costs" in caplog.text


@pytest.mark.parametrize("pattern", ["{s}\t{text}", "{text} ||| {s}", "{text}\ttensor({s})"])
def test_a_score_in_another_form_is_not_taken_for_text(tmp_path, pattern):
    (tmp_path / "lists").write_text(each(pattern))
    with pytest.raises(InputError, match="several columns"):
        read_lists(tmp_path / "lists", ListFormat(size=2))
