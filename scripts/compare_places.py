"""Best model scores under a feature by place, in the built-in decoder and in the real ones.

    python scripts/compare_places.py GOLDEN

GOLDEN is the folder of the real decoders' systems. cdec and moses must be on PATH. The searches prune
differently, so the sentences whose scores differ are decoded again with a wider beam.
"""

import math
import sys
import tempfile
from pathlib import Path

from mtfeat.backends import open_decoder
from mtfeat.backends.base import DecoderSettings
from mtfeat.config.segments import Segment, read_segments
from mtfeat.features import Feature, Match, Rule, Sentence
from mtfeat.system.annotate import annotate


class Place(Feature):
    names = ("Place",)

    def match_values(self, rule: Rule, match: Match, sentence: Sentence) -> dict[str, float]:
        return {"Place": math.sin(len(str(rule.target)) + sum((at + 1) ** 1.5 for at in match.positions))}


def best_scores(name: str, config: Path, segments: list[Segment], pop_limit: int) -> list[float]:
    with open_decoder(name, config, DecoderSettings(pop_limit, jobs=1)) as decoder:
        weights = decoder.read_weights(config.with_name("weights") if config.name == "cdec.ini" else None)
        return [float(kbest.scores[0]) for kbest in decoder.decode(segments, weights | {"Place": 0.3})]


def compare(name: str, config: Path, source: Path, folder: Path) -> None:
    summary = annotate(config, folder, [Place()], source=source, jobs=1)
    assert summary.input and summary.config
    segments, config = read_segments(summary.input), config if name == "cdec" else summary.config
    for pop_limit in (200, 2000, 20000):
        ours, theirs = (best_scores(each, config, segments, pop_limit) for each in ("builtin", name))
        leads = [own - other for own, other in zip(ours, theirs, strict=True)]
        segments = [segment for segment, lead in zip(segments, leads, strict=True) if abs(lead) > 0.001]
        higher = sum(lead > 0.001 for lead in leads)
        print(
            f"{folder.name}, pop limit {pop_limit}: {len(leads) - len(segments)} of {len(leads)} equal, "
            f"built-in higher on {higher}, lower on {len(segments) - higher}"
        )
        if not segments:
            return


if __name__ == "__main__":
    golden = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as work:
        cdec = golden / "cdec-decode"
        compare("cdec", cdec / "cdec.ini", cdec / "input.sgm", Path(work, "cdec"))
        for system in ("moses-phrase", "moses-hier"):
            compare("moses", golden / system / "moses.ini", golden / "input.en", Path(work, system))
