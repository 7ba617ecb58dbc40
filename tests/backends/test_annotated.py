"""Annotated tables in the real decoders."""

from itertools import combinations

import pytest

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.segments import format_segment, read_segments
from mtfeat.features import Feature, create_feature
from mtfeat.system.annotate import annotate
from mtfeat.textio import write_lines

COUNT = 3


class Letters(Feature):
    """A value that the source words of a rule are enough to work out again."""

    names = ("Letters",)

    def source_values(self, source, sentence):
        return {"Letters": letters(source.tokens)}


def letters(tokens):
    return sum(map(len, tokens)) ** 0.5 - 2.5


def words_of(rule, words):
    """The rule's own words, by position."""
    in_gaps = {position for gap in rule.gaps for position in range(*gap)}
    return {position: words[position] for position in range(*rule.span) if position not in in_gaps}


@pytest.mark.parametrize(
    ("kind", "system", "form"),
    [
        ("cdec", "cdec", "per-sentence"),
        ("moses", "cdec", "per-sentence"),
        ("moses", "moses-phrase", "static"),
        ("moses", "moses-phrase", "sparse"),
        ("moses", "moses-hier", "per-sentence"),
    ],
)
def test_zero_weights_change_nothing_and_values_are_sums(
    small_systems, program, tmp_path, kind, system, form
):
    program(kind)
    features, out, is_cdec = (
        [Letters(), create_feature("SegOn")],
        tmp_path / "annotated",
        system == "cdec",
    )
    config = small_systems / system / ("cdec.ini" if is_cdec else "moses.ini")
    plain = read_segments(small_systems / system / "input.sgm" if is_cdec else small_systems / "input.en")[
        :COUNT
    ]
    write_lines(tmp_path / "input", (format_segment(one) if is_cdec else one.text for one in plain))
    if is_cdec:
        annotate(tmp_path / "input", out, features, jobs=1)
    else:
        annotate(
            config,
            out,
            features,
            source=None if form == "static" else tmp_path / "input",
            sparse=form == "sparse",
            jobs=1,
        )
    segments = plain if form == "static" else read_segments(out / "input.sgm")
    settings = DecoderSettings(jobs=1, pop_limit=30)
    with open_decoder(kind, config, settings) as decoder:
        weights = decoder.read_weights(small_systems / system / "weights" if is_cdec else None)
        before = [kbest.texts for kbest in decoder.decode(plain, weights)]
    with open_decoder(kind, config if is_cdec else out / "moses.ini", settings) as decoder:
        assert [kbest.texts for kbest in decoder.decode(segments, weights)] == before
        lists = list(decoder.decode(segments, {**weights, "Letters": 3, "SegOn": -3}, derivation=True))
    assert [kbest.texts for kbest in lists] != before
    for kbest, segment in zip(lists, segments, strict=True):
        rules = [own for rule in kbest.derivation if (own := words_of(rule, segment.words))]
        assert sorted(position for own in rules for position in own) == list(range(len(segment.words)))
        found = dict(zip(kbest.names, kbest.features[0], strict=True))
        assert found.get("SegOn", 0) == pytest.approx(
            sum(any(p + 1 in own for p in own) for own in rules), abs=1e-4
        )
        # A copied word has no rule in the table, and so no value.
        copied = round(found.get("PassThrough", 0) - found.get("UnknownWordPenalty0", 0) / 100)
        as_is = [own for own in rules if len(own) == 1 and {*own.values()} <= {*kbest.texts[0].split()}]
        total = sum(letters(own.values()) for own in rules)
        sums = [total - sum(letters(own.values()) for own in some) for some in combinations(as_is, copied)]
        assert pytest.approx(found["Letters"], abs=1e-3) in sums
