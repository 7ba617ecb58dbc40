import random
import re

import pytest

from mtfeat.rules import filtering as cut
from mtfeat.rules.grammar_files import grammar_name, write_grammars
from mtfeat.rules.table import find_layout
from mtfeat.system.annotate import annotate
from mtfeat.textio import read_lines, write_lines


def cut_lines(tmp_path, rules, sentences):
    write_lines(tmp_path / "table", rules)
    write_grammars(
        tmp_path, cut.filter_tables([tmp_path / "table"], sentences, find_layout([tmp_path / "table"]))
    )
    return [read_lines(tmp_path / grammar_name(index)) for index in range(len(sentences))]


def test_a_sentence_gets_the_rules_that_a_regular_expression_matches(tmp_path, monkeypatch):
    monkeypatch.setattr(cut, "HELD_BYTES", 0)
    rng = random.Random(5)
    sentences = ["".join(rng.choices("abcd", k=rng.randint(0, 9))) for _ in range(30)]
    sides = ["".join(rng.choices("abce##", k=rng.randint(1, 5))) for _ in range(500)]
    padding = "x" * 3000  # so that the table has several blocks
    rules = [
        f"[X] ||| {' '.join(side).replace('#', '[X]')} ||| {padding} "
        + " ".join(f"[{n + 1}]" for n in range(side.count("#")))
        for side in sides
    ]
    expected = [
        [
            rule
            for side, rule in zip(sides, rules, strict=True)
            if re.search(side.replace("#", ".+"), sentence)
        ]
        for sentence in sentences
    ]
    assert cut_lines(tmp_path, rules, [" ".join(sentence) for sentence in sentences]) == expected
    assert sum(map(len, expected)) > 1000


def test_bars_and_brackets_match_their_escapes(tmp_path):
    rules = ["&#124; b ||| x ||| 1", "&#91;sic&#93; ||| x ||| 1", "a ||| x ||| 1"]
    assert cut_lines(tmp_path, rules, ["| b", "[sic]", "a|DT"]) == [[rule] for rule in rules]


@pytest.mark.parametrize(("factors", "source"), [("0", "went"), ("1", "go"), ("0,1", "went|go")])
def test_the_ini_says_which_factor_to_match(tmp_path, factors, source):
    write_lines(tmp_path / "table", [f"{source} ||| x ||| 1", f"other{source} ||| x ||| 1"])
    write_lines(tmp_path / "text", ["he|he went|go"])
    table = f"PhraseDictionaryMemory num-features=1 path=table input-factor={factors}"
    write_lines(tmp_path / "ini", ["[input-factors]", "0", "1", "[feature]", table])
    annotate(tmp_path / "ini", tmp_path / "out", [], source=tmp_path / "text")
    assert read_lines(tmp_path / "out/grammar.0.gz") == [f"{source} ||| x ||| 1"]
