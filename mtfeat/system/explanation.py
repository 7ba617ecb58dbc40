"""A translation with its reasons: the rules that made it, and each feature's share of its score."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from mtfeat.backends.base import AppliedRule, KBest
from mtfeat.config.weights import Weights


@dataclass(frozen=True)
class Share:
    feature: str
    value: float
    weight: float
    score: float  # their product


@dataclass(frozen=True)
class Translation:
    text: str
    tokens: str  # as in a run's outputs
    source: str  # as the decoder saw it; the rules' spans count these tokens
    score: float
    rules: tuple[AppliedRule, ...]  # parents first
    shares: tuple[Share, ...]  # the largest first

    def as_json(self) -> dict[str, Any]:
        rules = [{"span": rule.span, "gaps": rule.gaps, "rule": rule.text} for rule in self.rules]
        return asdict(self) | {"rules": rules}

    def explanation(self) -> Iterator[str]:
        words = self.source.split(" ")
        for rule in (rule for rule in self.rules if max(rule.positions, default=-1) >= 0):  # not the glue
            covered = " ".join(words[at] if at >= 0 else "..." for at in rule.positions)
            yield f"{rule.span[0]:>3}-{rule.span[1]:<3} {rule.text or covered}"
        if self.shares:
            width = max(len(name) for name in ("feature", *(share.feature for share in self.shares)))
            yield f"{'feature':<{width}} {'value':>9} {'weight':>9} {'share':>9}"
            for each in self.shares:
                yield f"{each.feature:<{width}} {each.value:9.3f} {each.weight:9.3f} {each.score:9.3f}"
            yield f"{'score':<{width + 20}} {self.score:9.3f}"


def shares_of(kbest: KBest, weights: Weights) -> tuple[Share, ...]:
    values = zip(kbest.names, kbest.features[0].tolist(), strict=True)
    shares = (Share(name, v, weights.get(name, 0.0), v * weights.get(name, 0.0)) for name, v in values if v)
    return tuple(sorted(shares, key=lambda share: -abs(share.score)))
