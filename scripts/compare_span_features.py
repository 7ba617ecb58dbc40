"""Compare the best model scores under a span-specific feature, in the built-in decoder and the real ones.

    python scripts/compare_span_features.py GOLDEN

GOLDEN is the folder of the real decoders' systems. cdec and moses must be on PATH. The searches prune
differently, so the sentences whose scores differ are decoded again with a higher pop limit.
"""

from __future__ import annotations

import math
from pathlib import Path

from harness import scratch_folder, script_parser

from mtfeat.api import annotate
from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.segments import Segment, read_segments
from mtfeat.features import Feature, Match, Rule, Sentence

POP_LIMITS = (200, 2000, 20_000)
WEIGHT = 0.3
TOLERANCE = 0.001


class Arbitrary(Feature):
    """This gives each application of a rule a different, deterministic value."""

    names = ("Arbitrary",)

    def match_values(self, rule: Rule, match: Match, sentence: Sentence) -> dict[str, float]:
        position_code = sum((position + 1) ** 1.5 for position in match.positions)
        return {"Arbitrary": math.sin(len(str(rule.target)) + position_code)}


def best_scores(decoder_name: str, config: Path, segments: list[Segment], pop_limit: int) -> list[float]:
    with open_decoder(decoder_name, config, DecoderSettings(pop_limit, jobs=1)) as decoder:
        weights_file = config.with_name("weights") if config.name == "cdec.ini" else None
        weights = decoder.read_weights(weights_file) | {"Arbitrary": WEIGHT}
        return [float(nbest.scores[0]) for nbest in decoder.decode(segments, weights)]


def compare(peer: str, config: Path, source: Path, folder: Path) -> None:
    summary = annotate(config, folder, [Arbitrary()], source=source, jobs=1)
    assert summary.input and summary.config
    segments = read_segments(summary.input)
    if peer == "moses":
        config = summary.config
    for pop_limit in POP_LIMITS:
        own_scores = best_scores("builtin", config, segments, pop_limit)
        peer_scores = best_scores(peer, config, segments, pop_limit)
        leads = [ours - theirs for ours, theirs in zip(own_scores, peer_scores, strict=True)]
        higher = sum(lead > TOLERANCE for lead in leads)
        lower = sum(lead < -TOLERANCE for lead in leads)
        print(
            f"{folder.name}, pop limit {pop_limit}: {len(leads) - higher - lower} of {len(leads)} equal, "
            f"built-in higher on {higher}, lower on {lower}"
        )
        segments = [segment for segment, lead in zip(segments, leads, strict=True) if abs(lead) > TOLERANCE]
        if not segments:
            return


def main() -> None:
    golden = script_parser(__doc__, "golden").parse_args().golden
    with scratch_folder() as folder:
        cdec = golden / "cdec-decode"
        compare("cdec", cdec / "cdec.ini", cdec / "input.sgm", folder / "cdec")
        for system in ("moses-phrase", "moses-hier"):
            compare("moses", golden / system / "moses.ini", golden / "input.en", folder / system)


if __name__ == "__main__":
    main()
