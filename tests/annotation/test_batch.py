"""The array forms give what the methods for one rule give."""

import numpy as np
import pytest

from mtfeat.api import InputError, annotate
from mtfeat.features import Feature
from mtfeat.textio import read_lines

RULES = """\
[X] ||| the ||| la ||| F=1 ||| 0-0
[X] ||| the [X,1] of ||| el [X,1] de la ||| F=2 ||| 0-0 1-1 2-2 2-3 7-7
[X] ||| the ||| el ||| F=3 ||| 0-0
[X] ||| [X,1] of ||| [X,1] ||| F=4
"""
ARTICLES = {"el": 1, "la": 2}


class Slow(Feature):
    names = ("Rule", "Place")

    def rule_values(self, rule, sentence):
        return {"Rule": rule.scores["F"] + sum(ARTICLES.get(word, 0) for word in rule.target.words)}

    def match_values(self, rule, match, sentence):
        offsets = rule.source.word_offsets
        return {"Place": sum(match.positions[offsets.index(s)] for s, _ in rule.alignment if s in offsets)}


class ByRule(Feature):
    names = ("Rule",)

    def rule_arrays(self, batch):
        ids = batch.target.values
        return {
            "Rule": batch.scores("F")
            + batch.target.sum(np.where(ids >= 0, batch.lookup(ARTICLES, 0)[ids], 0))
        }


class ByApplication(Feature):
    names = ("Place",)

    def match_arrays(self, batch):
        links = batch.links.take(batch.places.rules)
        return {"Place": links.sum(batch.places.positions.at(links.rows, links.values[:, 0]))}


class BySums(Feature):
    names = ("Place",)

    def match_arrays(self, batch):
        table = np.arange(len(batch.sentence.tokens))[:, None] * [-1, 1]
        symbols = np.concatenate([batch.word_links, batch.gap_links])[:, 0]
        return {"Place": batch.place_sums(symbols, np.ones(len(symbols), int), table)}


def annotated(folder, features, text="the end of the rest of x x", rules=RULES, **options):
    (folder / "rules").write_text(rules)
    (folder / "text").write_text(text + "\n")
    summary = annotate(folder / "rules", folder / "out", features, source=folder / "text", jobs=1, **options)
    return read_lines(folder / "out/grammar.0.gz"), read_lines(summary.input)[0]


def test_arrays_equal_methods_and_only_needed_words_are_marked(tmp_path):
    lines, segment = annotated(tmp_path, [ByRule(), ByApplication()])
    assert (lines, segment) == annotated(tmp_path, [Slow()]) == annotated(tmp_path, [ByRule(), BySums()])
    assert "> the end of the␟3 rest of␟5 x x <" in segment
    assert [line.split(" ||| ")[1::2] for line in lines[2:5]] == [
        ["the [X,1] of", "F=2 Rule=5 Place=4"],
        ["the [X,1] of␟5", "F=2 Rule=5 Place=10"],
        ["the␟3 [X,1] of␟5", "F=2 Rule=5 Place=13"],
    ]
    assert len(annotated(tmp_path, [ByApplication()], max_span=5)[0]) == len(lines) - 1


def test_positions_count_whole_words(tmp_path):
    class Last(Feature):
        names = ("Word", "Token")

        def match_values(self, rule, match, sentence):
            return {"Word": match.positions[-1], "Token": match.token_positions[-1]}

    lines, _ = annotated(tmp_path, [Last()], "re@@ d ta@@ pe", "[X] ||| d ta@@ pe ||| x\n", subwords="bpe")
    assert lines == ["[X] ||| d ta@@ pe ||| x ||| Word=1 Token=3"]


def test_span_specific_features_need_the_text_and_the_unmarked_rules(tmp_path):
    annotated(tmp_path, [ByApplication()])
    with pytest.raises(InputError, match="needs the source text"):
        annotate(tmp_path / "rules", tmp_path / "table", [ByApplication()])
    with pytest.raises(InputError, match="Annotate the originals"):
        annotate(tmp_path / "out", tmp_path / "again", [ByRule()])


@pytest.mark.parametrize(("value", "effect"), [(0, "cannot change"), (2, "only counts")])
def test_a_constant_column_is_reported(tmp_path, caplog, value, effect):
    class Flat(Feature):
        names = ("Flat",)

        def rule_arrays(self, batch):
            return {"Flat": np.full(batch.rule_count, value)}

    (tmp_path / "rules").write_text(RULES)
    summary = annotate(tmp_path / "rules", tmp_path / "out", [Flat(), ByRule()], jobs=1)
    assert [record.message[:40] for record in caplog.records] == [
        f"Flat is {value} on every rule, so it {effect}"[:40]
    ]
    assert summary.features[0].counts["Flat"] == (4 if value else 0)
