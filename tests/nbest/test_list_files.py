import json

import pytest

from mtfeat.errors import InputError
from mtfeat.nbest.list_files import first_translations, read_lists
from mtfeat.text.text_file import TextFile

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
# Each is laid out as the tool's source prints it: its name, its output, and the features besides Total.
OUTPUTS = [
    ("cdec", each("{n} ||| {text} ||| A={s} B=2 ||| {s}"), "A B"),
    ("cdec", each("{n} ||| {text} |||  ||| {s}"), ""),
    (
        "moses",
        each("{n} ||| {text}  ||| LM0= {s} TM0= 1 2 TM0_x=y= 3 ||| {s} ||| 0=0"),
        "LM0 TM0_0 TM0_1 TM0_x=y",
    ),
    ("moses", each("{n} ||| {text}  ||| d: 0 lm: {s} tm: 1 tm: 2 ||| {s} ||| 0=0 ||| 0-0"), "d lm tm_0 tm_1"),
    ("moses", each("{n}||| {text}  ||| d= 0 lm= {s} ||| {s}"), "d lm"),
    ("moses", each("{n}|||{text}|||lm= {s}|||{s}"), "lm"),
    ("moses", each("{n} ||| {text}  ||| 0 {s} ||| {s}"), "F_0 F_1"),
    ("moses", each("{n} ||| {text} |0-1,wa=0-0 1-1 ,total=-2, LM0= -1|  ||| LM0= -1 ||| {s}"), "LM0"),
    ("joshua", each("{n} ||| {text} |0-1| ||| tm_pt_0=-3.100 lm_0={s} ||| {s}"), "lm_0 tm_pt_0"),
    ("marian", each("{n} ||| {text} ||| 0-0 1-1 ||| WordScores= -1 -2 ||| F0= {s} ||| {s}"), "F0"),
    ("marian", each("{n} ||| {text} </s> ||| 0.9,7.1e-05 1,1e+00 ||| F0= {s} ||| {s}"), "F0"),
    ("marian", each("{n} ||| {text} |||  ||| F0={s} Score= 1 ||| {s}"), "F0 Score"),
    ("nematus", each("{n} ||| {text} ||| {cost}"), ""),
    ("nematus", each("{n} ||| {text} ||| {s}"), ""),
    ("nematus", each("{n} ||| {text} ||| {cost} 3.5 4.5"), "Rescore_1 Rescore_2"),
    ("nematus", each("{n} ||| {text} ||| {cost} ||| 0.5 0.25 0.99"), ""),
    ("fairseq", FAIRSEQ, ""),
    ("fairseq", "".join(line + "\n" for line in FAIRSEQ.split("\n") if not line.startswith("D")), ""),
    ("sockeye", sockeye(1) + sockeye(0), ""),
    ("ctranslate2", each("{s} ||| {text}"), ""),
    ("ctranslate2", each("{s} ||| deu_Latn {text} </s> ||| -0.1 -0.2"), ""),
    ("opennmt", each("{text}\t{s}"), ""),
    ("opennmt", each("{text} ||| 0-0 1-1\t{s}"), ""),
    ("opennmt", each("{text}\t{s}").replace("\n", "\n \n", 1), ""),
    ("eole", each("{text}\t{s}\t1.0"), "Estimate"),
    ("plain", each("{s}\t{text}"), ""),
]


@pytest.mark.parametrize(("tool", "text", "names"), OUTPUTS)
def test_every_tool_gives_the_same_lists(read, tool, text, names):
    for name in ("auto", tool):
        lists = read(text, size=2, name=name)
        assert [nbest.texts for nbest in lists] == TEXTS
        assert [nbest.features[:, -1].tolist() for nbest in lists] == SCORES
        assert lists[0].names == (*names.split(), "Total")


@pytest.mark.parametrize(
    "text",
    [
        each("{text}"),
        each("{text} ||| 0-0 1-1"),
        each("{text}|||0-01-1"),  # OpenNMT-py detokenises the alignment along with the text
        each("{n} ||| {text} ||| d: 0 lm: -3"),
        "a b\r\na c\r\nd\r\ne f\r\n\r\n",
        "a b\na c\n\nd\ne f\n\n",
    ],
)
def test_lists_without_scores_rank_in_their_order(read, text):
    lists = read(text, size=2)
    assert [nbest.texts for nbest in lists] == TEXTS
    assert lists[1].scores[0] > lists[1].scores[1]


def test_a_blank_line_is_an_empty_translation(read):
    assert [nbest.texts for nbest in read("a\nb\n\n\nc\n\n", size=2)] == [["a", "b"], ["", ""], ["c", ""]]
    assert [nbest.texts for nbest in read("-1 ||| a\n0 ||| \n-2.5 ||| c\n", size=1)] == [["a"], [""], ["c"]]


def test_whole_lines_are_taken_as_they_stand(best):
    assert best("a\t-1 </s>\nb\t-2 </s>\n", column="line", size=1) == ["a -1 </s>", "b -2 </s>"]


def test_sockeye_without_lists(read):
    lines = [
        '{"sentence_id": 1, "translation": "a", "score": 0.5}',
        '{"sentence_id": 2, "translation": "", "score": -Infinity}',
    ]
    assert [(nbest.texts, nbest.scores[0]) for nbest in read("\n".join(lines))] == [(["a"], -0.5), ([""], 0)]


@pytest.mark.parametrize(
    "text",
    [
        each("{n} ||| {text} </s> ||| A={s} ||| {s}"),
        each("{n} ||| {text}  ||| d: 0 lm: {s} ||| -inf"),
        each("{n}|||{text}|||{s}"),
        FAIRSEQ,
        sockeye(0) + sockeye(1),
    ],
)
def test_first_translations_need_no_finite_scores(write, text):
    assert first_translations(TextFile(write("lists", text.splitlines())))[0] == ["a b", "d"]


def test_first_translations_leave_other_text(write):
    for lines in (["0 ||| a ||| b", "a sentence"], ["0 ||| source ||| output"], ["a\t-1"]):
        assert first_translations(TextFile(write("lists", lines))) is None


@pytest.mark.parametrize(
    ("ids", "message"), [((0, 2), "no translation of sentence 1"), ((0, 1, 0), "the id 0 comes back")]
)
def test_first_translations_are_one_for_each_sentence(write, ids, message):
    path = write("lists", [f"{number} ||| a ||| F=1 ||| 1" for number in ids])
    with pytest.raises(InputError, match=message):
        first_translations(TextFile(path))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("\n", {}, "is empty"),
        (each("{text}"), {}, "--size"),
        (each("{text}"), {"size": 3}, "no multiple of 3"),
        (each("{text}\t{s}") + "x\ny\t1\n", {"size": 2}, "line 5.*no score"),
        (each("{text}\t{s}"), {"name": "moses"}, "OpenNMT-py's.*Leave out --format"),
        (each("{text} ||| {s}"), {"size": 2}, "lists::1"),
        (each("{text}\ttensor({s})"), {"size": 2}, "lists::"),
        ("```\n" + each("{text}\t{s}") + "```\n", {"size": 2}, "line 2.*more than a translation"),
        (each('{{"text": "{text}"}},'), {"size": 2}, "more than a translation"),
        (each("['{text}']"), {"size": 2}, "more than a translation"),
        (each("\t{s}"), {"size": 2}, "every hypothesis is empty"),
        ("0 ||| a ||| F=1 ||| 1\n0 ||| b ||| F=\n", {}, "line 2.*not a k-best line"),
        ("0 ||| source ||| output ||| -1\n", {}, "line 1.*FILE::COLUMN"),
        ("0 ||| a ||| F=nan ||| 1\n", {}, "line 1.*not finite"),
        ("H-0\t-inf\ta\n", {}, "line 1.*not finite"),
        (sockeye(0) + sockeye(1)[:-9], {}, "line 2.*JSON record"),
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
