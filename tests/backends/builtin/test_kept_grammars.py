"""Grammars that are kept from one decode to the next change no list."""

import random

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.backends.builtin import grammars
from mtfeat.config.segments import Segment
from tests.backends.builtin.test_search import SOURCE, random_rules, rule_line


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
