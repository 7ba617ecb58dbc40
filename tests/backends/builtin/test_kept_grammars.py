"""Grammars that are kept from one decode to the next change no list."""

import random

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.builtin import grammars
from mtfeat.config.segments import Segment
from mtfeat.features import Sentence
from mtfeat.rules.column import Column
from mtfeat.rules.grammar_files import read_grammars
from mtfeat.rules.store import StoredRules, temporary_store, write_store
from mtfeat.rules.table import Layout
from tests.annotation.columns import make_column
from tests.backends.builtin.test_search import SOURCE, Place, random_rules, rule_line


@pytest.mark.parametrize("kept_bytes", [0, 30_000, 10**9])
def test_later_decodes_equal_those_of_a_new_decoder(kept_bytes, tmp_path, monkeypatch):
    monkeypatch.setattr(grammars, "_KEPT_BYTES", kept_bytes)
    rng = random.Random(0)
    config = tmp_path / "cdec.ini"
    config.write_text("add_pass_through_rules=true\n")
    segments = []
    for number in range(4):
        path = tmp_path / str(number)
        path.write_text("".join(rule_line(*rule) for rule in random_rules(rng, "X")))
        segments.append(Segment(number, " ".join(rng.choices(SOURCE, k=4)), (path,)))

    def lines(decoder, weights):
        return [list(nbest.cdec_lines()) for nbest in decoder.decode(segments, weights, k=5, unique=True)]

    with open_decoder("builtin", config, DecoderSettings(rule_limit=1, jobs=2)) as decoder:
        for _ in range(3):
            weights = {name: rng.uniform(-1, 1) for name in ["F", "G", "H", "Glue", "PassThrough"]}
            with open_decoder("builtin", config, DecoderSettings(rule_limit=1, jobs=1)) as new:
                assert lines(decoder, weights) == lines(new, weights)


def test_a_sentence_that_comes_back_with_other_columns_gets_their_values(tmp_path):
    (tmp_path / "cdec.ini").write_text("formalism=scfg\n")
    (tmp_path / "rules").write_text("[X] ||| a ||| p ||| F=1\n")
    pieces = read_grammars([[tmp_path / "rules"]], 1)
    store = temporary_store(lambda stream: write_store(stream, pieces, 1, Layout()), "rules")
    make_column(Place(), store, [Sentence("a")], tmp_path / "column", 10)
    with open_decoder("builtin", tmp_path / "cdec.ini", DecoderSettings(jobs=1)) as decoder:
        for columns in [(), (Column(tmp_path / "column"),), ()]:
            (nbest,) = decoder.decode([Segment(0, "a", stored=StoredRules(store, 0, columns))], {})
            assert ("Place" in nbest.used_names) == bool(columns)
