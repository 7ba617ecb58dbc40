"""The index must lose no rule that a pass over the whole table finds."""

import random

import pytest

from mtfeat.rules.filtering import filter_blocks, filter_tables
from mtfeat.rules.table import Layout, TableFormat
from mtfeat.system.table_index import IndexedTable, write_indexed

WORDS = ["a", "of", "the", "red", "tape", "año", "&apos;s", "&#91;", "<b>", "x\xa0y", ",", "a\\b", "10"]


def rule(format, words, number):
    has_gap = number % 3 == 0
    if format is TableFormat.MOSES_PHRASE:
        return f"{' '.join(words)} ||| t{number} ||| 0.5"
    if format is TableFormat.CDEC:
        return f"[X] ||| {'[X,1] ' * has_gap}{' '.join(words)} ||| {'[1] ' * has_gap}t{number} ||| F=1"
    gap = "[X][X] " * has_gap
    return f"{gap}{' '.join(words)} [X] ||| {gap}t{number} [X] ||| 0.5 ||| 0-0"


@pytest.mark.parametrize("format", [TableFormat.CDEC, TableFormat.MOSES_PHRASE, TableFormat.MOSES_CHART])
@pytest.mark.parametrize("factors", ["", "|N"])
def test_the_index_finds_what_a_pass_finds(format, factors, write, tmp_path):
    chance, words = random.Random(1), [word + factors for word in WORDS]
    table = write(
        "rules", [rule(format, chance.choices(words, k=chance.randint(1, 3)), n) for n in range(900)]
    )
    layout = Layout(format, 1, bool(factors)) if format.is_moses else Layout()
    write_indexed([table], tmp_path / "table", tmp_path / "index.npy")
    indexed = IndexedTable(tmp_path / "table", tmp_path / "index.npy", layout)
    found = 0
    for _ in range(30):
        text = [" ".join(chance.choices(words, k=4))]
        (block,) = indexed.candidates(text)
        wanted = b"".join(piece.text for piece in filter_tables([table], text, layout))
        assert b"".join(piece.text for piece in filter_blocks([block], text, layout)) == wanted
        assert len(block) < 600
        found += wanted.count(b"\n")
    assert found > 1000
