"""Features that add rules, under `annotate`."""

import math

import pytest

from mtfeat.errors import InputError
from mtfeat.features import Feature, Gap, NewRule
from mtfeat.rules.rule import read_rules
from mtfeat.rules.table import Layout, TableFormat
from mtfeat.system.annotate import annotate

TABLES = {
    Layout(): "[X] ||| {} ||| {} ||| F=-1 G=-2 ||| 0-0\n",
    Layout(TableFormat.MOSES_PHRASE, 2): f"{{}} ||| {{}} ||| {math.exp(-1)} {math.exp(-2)} ||| 0-0\n",
    Layout(TableFormat.MOSES_CHART, 2): f"{{}} [X] ||| {{}} [X] ||| {math.exp(-1)} {math.exp(-2)} ||| 0-0\n",
}


class Synonym(Feature):
    """Translates "big" as the system would translate "large"."""

    names = ("Synonym", "Words")

    def lookups(self, sentence):
        return [["large"]] * ("big" in sentence.words)

    def new_rules(self, batch, found):
        for rule in found.rules():
            yield NewRule(["big"], rule.target.symbols, rule.alignment, rule.scores, {"Synonym": 0.5})

    def source_values(self, source, sentence):
        return {"Words": len(source.words), "Synonym": 3}


class Length(Feature):
    names = ("Length",)

    def match_values(self, rule, match, sentence):
        return {"Length": len(rule.target.tokens[0]) + match.positions[0] / 10}


def table_and_text(folder, layout):
    pairs = [("big", "gran"), ("large", "amplio"), ("a", "un"), ("small", "chico")]
    (folder / "table").write_text("".join(TABLES[layout].format(*pair) for pair in pairs))
    (folder / "text").write_text("a big one\nsmall\n")
    return folder / "table", folder / "text"


@pytest.mark.parametrize("layout", TABLES)
def test_new_rules_are_written_with_all_features_values(tmp_path, layout):
    table, text = table_and_text(tmp_path, layout)
    annotate(table, tmp_path / "out", [Synonym(), Length()], source=text, jobs=1)
    first, second = (
        [(str(r.source), str(r.target), r.alignment, [*r.scores.values()]) for r in read_rules(path)]
        for path in sorted((tmp_path / "out").glob("grammar.*"))
    )
    assert first[-1] == ("big", "amplio", [(0, 0)], pytest.approx([-1, -2, 0.5, 1, 6.1], abs=1e-4))
    assert ("big", "gran", [(0, 0)], pytest.approx([-1, -2, 3, 1, 4.1], abs=1e-4)) in first
    assert (len(first), len(second)) == (3, 1)


def test_grammars_alone_lend_each_other_their_rules(tmp_path, grammars):
    annotate(grammars({"big": ["big"], "large": ["large"]}), tmp_path / "out", [Synonym()], jobs=1)
    assert [str(rule.target) for rule in read_rules(tmp_path / "out/grammar.0.gz")] == ["big", "large"]


class Fixed(Feature):
    names = ("Fixed",)

    def __init__(self, rule):
        self.rule = rule

    def new_rules(self, batch, found):
        return [self.rule]


@pytest.mark.parametrize("layout", [each for each in TABLES if each.format is not TableFormat.MOSES_PHRASE])
def test_a_new_rule_may_have_gaps(tmp_path, layout):
    table, text = table_and_text(tmp_path, layout)
    rule = NewRule([Gap(1), "big", Gap(2)], [Gap(2), Gap(1), "grande"], [(1, 2)], values={"Fixed": 1})
    annotate(table, tmp_path / "out", [Fixed(rule)], source=text, jobs=1)
    *_, last = read_rules(tmp_path / "out/grammar.0.gz")
    assert (str(last.source), str(last.target)) == ("[X,1] big [X,2]", "[X,2] [X,1] grande")
    assert last.alignment == [(1, 2)]


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("big ||| gran", "Give a NewRule"),
        (NewRule("big", ["gran"]), "Give a list of tokens"),
        (NewRule(["big one"], ["gran"]), "cannot be a token"),
        (NewRule(["big"], ["|||"]), "cannot be a token"),
        (NewRule([], ["gran"]), "has no word"),
        (NewRule(["big"], [Gap(1)]), "The rule"),
        (NewRule(["big"], ["gran"], [(0, 1)]), "alignment point 0-1"),
        (NewRule(["big"], ["gran"], scores={"H": 1}), "no feature H"),
        (NewRule(["big"], ["gran"], scores={"F": math.nan}), "finite"),
        (NewRule(["big"], ["gran"], values={"Other": 1}), "List it in `names`"),
        (NewRule(["big"], ["gran"], values={"Fixed": math.inf}), "finite"),
    ],
)
def test_a_bad_rule_is_refused(tmp_path, rule, message):
    table, text = table_and_text(tmp_path, Layout())
    with pytest.raises(InputError, match=message) as caught:
        annotate(table, tmp_path / "out", [Fixed(rule)], source=text, jobs=1)
    assert "Fixed gave sentence 1" in str(caught.value)
    assert not (tmp_path / "out").exists()


def test_new_rules_need_the_text(tmp_path):
    with pytest.raises(InputError, match="--source"):
        annotate(table_and_text(tmp_path, Layout())[0], tmp_path / "out", [Synonym()])
