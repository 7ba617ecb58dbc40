import csv
import gzip
import json
import random

import pytest

from mtfeat.compounds import Compound, read_paraphrases, score, score_files
from mtfeat.compounds.files import parse_compound, read_compounds
from mtfeat.compounds.semeval_scorer import pair_scores, score_compound, word_match
from mtfeat.errors import InputError

GOLD = "wine\tbar\tbar for wine\t3\nwine\tbar\ta bar that serves wine\t2\nwine\tbar\tbar with wine\t1\n"
WINE_BAR = Compound("wine", "bar")


def slow_overlap(system, reference):
    if sum(any(word_match(s, r) for r in reference) for s in system) < 3:
        return 0
    total = 0
    for n in range(1, min(len(system), len(reference)) + 1):
        for i in range(len(system) - n + 1):
            matches = [
                [word_match(system[i + k], reference[j + k]) for k in range(n)]
                for j in range(len(reference) - n + 1)
            ]
            total += max((sum(match) for match in matches if all(match)), default=0)
    return total


@pytest.mark.parametrize(
    ("system", "reference", "expected"),
    [
        ("saw cutting plastic", "saw cuts plastic", 0.719008),
        ("bar for wine", "bar used for wine", 0.25),
        ("bar of wine", "bar for wine", 0),
        ("the bar which serves a wine", "bar serves wine", 1),
        ("the", "a", 0),
    ],
)
def test_one_pair(system, reference, expected):
    assert score_compound([(reference, 1)], [system]) == pytest.approx((expected, expected), abs=1e-6)


def test_word_match_needs_three_letters_in_common():
    assert word_match("cutting", "cuts") == pytest.approx(36 / 121)
    assert word_match("car", "cars") == word_match("cars", "car") == pytest.approx(36 / 49)
    assert word_match("on", "one") == word_match("consideration", "constitutional") == 0


def test_pair_scores_equal_brute_force():
    rng = random.Random(1)
    words = ["bar", "bars", "wine", "of", "for", "serves", "serving", "service", "used", "uses"]
    system, references = ([tuple(rng.choices(words, k=rng.randint(1, 7))) for _ in range(20)] for _ in "ab")
    for s, row in zip(system, pair_scores(system, references), strict=True):
        overlaps = [(slow_overlap(s, r), max(slow_overlap(s, s), slow_overlap(r, r))) for r in references]
        assert row == pytest.approx([overlap and overlap / divisor for overlap, divisor in overlaps])


def test_a_reference_is_used_once_and_ranks_are_dense():
    gold = [("bar for wine", 5), ("bar of wine", 1), ("bar with wine", 1)]
    assert score_compound(gold, ["bar of wine"] * 2) == pytest.approx((8 / 25, 8 / 9))


def test_precision_and_recall_are_over_paraphrases_given_twice():
    gold = {WINE_BAR: [("bar for wine", 3), ("bar of wine", 1), ("bar of the wine", 1), ("bar in wine", 1)]}
    system = {WINE_BAR: ["bar in wine", "bar for wine"]}
    scores = score(gold, system)
    assert (scores.mean_average_precision, scores.reachable_recall) == (0.25, 0.5)
    assert score(gold, system, {WINE_BAR: ["bar of wine", "bar for wine"]}).reachable_recall == 1


def test_calibrated_cases(unfetched):
    folder = unfetched("eval/semeval2013/scorer-cases").parent
    with (folder / "scorer-cases" / "reconstruction-scores.tsv").open() as stream:
        cases = [row for row in csv.reader(stream, delimiter="\t") if row[1] == "calibrated"]
    assert len(cases) == 8
    for name, _, *expected in cases:
        scores = score_files(folder / "test_gold.txt", folder / "scorer-cases" / f"{name}.tsv.gz")
        wanted = [float(value) for value in expected[:2]]
        assert [scores.isomorphic, scores.non_isomorphic] == pytest.approx(wanted, abs=1e-5), name


@pytest.mark.parametrize(("name", "compounds", "annotations"), [("train", 174, 6069), ("test", 181, 9679)])
def test_the_gold_files_are_read_as_they_are(data, name, compounds, annotations):
    path = data / "eval" / "semeval2013" / f"{name}_gold.txt"
    gold = read_paraphrases(path, gold=True)
    assert len(gold) == len(read_compounds(path)) == compounds
    assert sum(count for rows in gold.values() for _, count in rows) == annotations


@pytest.mark.parametrize(
    "content",
    [
        GOLD.replace("\n", "\r").rstrip().encode(),
        GOLD.replace("\n", "\t\r\n\r\n").encode("utf-8-sig"),
        GOLD.encode("utf-16"),
        GOLD.replace("wine", "ｗｉｎｅ").encode(),
        gzip.compress(GOLD.encode()),
        ("Gold\n\nmodifier,head,paraphrase,count\n" + GOLD.replace("\t", ",")).encode(),
        ("Modifier\tHead\tParaphrase\tCount\n" + GOLD.replace("that ", "that\t ")).encode(),
        "".join('"' + line.replace("\t", '"\t"') + '"\n' for line in GOLD.splitlines()).encode(),
    ],
)
def test_gold_as_people_save_it(tmp_path, content):
    (tmp_path / "gold").write_bytes(content)
    expected = [("bar for wine", 3), ("a bar that serves wine", 2), ("bar with wine", 1)]
    assert read_paraphrases(tmp_path / "gold", gold=True) == {WINE_BAR: expected}


@pytest.mark.parametrize(
    ("row", "message"),
    [("wine bar x 1", "4 fields"), ("a\tb\tc\tmany", "not a number"), ("a\tb\tc\t0.3", "system's output")],
)
def test_bad_gold_names_the_line(tmp_path, row, message):
    (tmp_path / "gold").write_text(GOLD + row)
    with pytest.raises(InputError, match=f"gold, line 4: .*{message}"):
        read_paraphrases(tmp_path / "gold", gold=True)


@pytest.mark.parametrize("text", ["", "wine", "red wine bar", "a-b-c", "1 2", "wine ?"])
def test_anything_but_two_words_is_refused(text):
    with pytest.raises(InputError, match="not two words"):
        parse_compound(text)


@pytest.mark.parametrize(
    "lines",
    [
        ["count,paraphrase,head,modifier", "3,bar for wine,bar,wine"],
        ["Modifier,Head,Paraphrase,Count,Remarks", "wine,bar,bar for wine,3,seen twice"],
        ["Our gold,,,", "modifier,head,paraphrase,count", ",,,-", "wine,bar,bar for wine,3", "Total,,,3"],
    ],
)
def test_a_header_says_which_column_is_which(write, lines):
    assert read_paraphrases(write("gold.csv", lines), gold=True) == {WINE_BAR: [("bar for wine", 3)]}
    assert read_compounds(write("gold.csv", lines)) == [WINE_BAR]


def test_a_list_may_have_a_title_and_the_head_first(write):
    lines = ["Annual report,", "Head,Modifier,Notes", "bar,wine,new", "lamp,oil,"]
    assert read_compounds(write("list.csv", lines)) == [WINE_BAR, ("oil", "lamp")]


def test_a_compound_that_is_spelt_otherwise_is_refused(write):
    gold = write("gold", ["wine\tbar\tbar for wine\t1", "oil\tlamp\tlamp using oil\t1"])
    system = write("system", ["wine\tbar\tbar for wine\t1", "oil\tlamps\tlamp using oil\t1"])
    with pytest.raises(InputError, match=r"no output for 'oil lamp'.*has 'oil lamps'"):
        score_files(gold, system)


def test_compounds_come_from_a_column(write):
    table = write("list.csv", ["count,term", "3,wine bar", "4,head office"])
    assert read_compounds(f"{table}::term") == [("wine", "bar"), ("head", "office")]
    with pytest.raises(InputError, match="Leave out ::term"):
        read_paraphrases(f"{table}::term")


def test_a_system_may_give_a_log_probability_of_minus_infinity(write):
    system = write("system", ["wine\tbar\tbar for wine\t-0.5", "wine\tbar\tbar of wine\t-inf"])
    assert read_paraphrases(system) == {WINE_BAR: [("bar for wine", -0.5), ("bar of wine", float("-inf"))]}


def test_hyphens():
    assert parse_compound("wine-bar") == WINE_BAR
    assert parse_compound(" ice-cream\tvan ") == ("ice-cream", "van")
    assert parse_compound("o’clock news") == ("o'clock", "news")


def test_score_command(cli, tmp_path):
    (tmp_path / "gold").write_text(GOLD + "oil\tlamp\tlamp using oil\t1\nfig\ttree\ttree with figs\t1\n")
    (tmp_path / "train").write_text("fig\ttree\ttree of figs\t1\n")
    arguments = "compound", "score", "gold", "-", "--exclude", "train", "--json"
    result = cli(*arguments, stdin="Wine\tBar\tbar for wine\t0.9\n", cwd=tmp_path)
    scores = json.loads(result.stdout)
    assert scores["isomorphic"] == pytest.approx(1 / (1 + 8 / 9 + 8 / 10) / 2)
    assert (scores["non_isomorphic"], scores["compounds"], scores["answered"]) == (0.5, 2, 1)
    assert "oil lamp" in result.stderr


def test_capitals_on_one_side_alone_are_refused(write):
    capitals = write("capitals", ['wine\tbar\t"Bar for wine"\t1'])
    lower = write("lower", ["wine\tbar\tbar for wine\t1"])
    assert read_paraphrases(capitals) == {WINE_BAR: [("Bar for wine", 1.0)]}
    assert score_files(capitals, capitals).isomorphic == 1
    with pytest.raises(InputError, match="only the system's paraphrases start with capitals"):
        score_files(lower, capitals)
    with pytest.raises(InputError, match="only the gold's paraphrases start with capitals"):
        score_files(capitals, lower)


@pytest.mark.parametrize("header", ["modifier\thead", "Compound", '"word1"\t"word2"', "modifier head"])
def test_a_list_of_compounds_may_have_a_header(write, header):
    assert read_compounds(write("list", [header, "wine\tbar", "head office"])) == [
        ("wine", "bar"),
        ("head", "office"),
    ]
