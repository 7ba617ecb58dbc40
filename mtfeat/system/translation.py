"""A translation with its explanation: the rules that made it, and each feature's share of its score."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from mtfeat.config.weights import Weights
from mtfeat.nbest.derivation import AppliedRule
from mtfeat.nbest.nbest_list import KBest
from mtfeat.text_table import table_lines


@dataclass(frozen=True)
class Share:
    """One feature's contribution to a model score."""

    feature: str
    value: float
    weight: float
    score: float  # the value times the weight


@dataclass(frozen=True)
class Translation:
    """One sentence's best translation."""

    text: str  # recased and detokenised, if the system prepares its input
    tokens: str  # the decoder's output, with subwords joined
    source: str  # as the decoder saw it; the rules' spans count these tokens
    score: float
    rules: tuple[AppliedRule, ...]  # its derivation, top down
    shares: tuple[Share, ...]  # the largest first

    def as_json(self) -> dict[str, Any]:
        rules = [{"span": rule.span, "gaps": rule.gaps, "rule": rule.text} for rule in self.rules]
        return asdict(self) | {"rules": rules}

    def explanation(self) -> Iterator[str]:
        """Yield a line for each rule but the glue rules, and then a table of the features' shares."""
        words = self.source.split(" ")
        for rule in self.rules:
            if any(position >= 0 for position in rule.positions):  # -1 is a nonterminal
                covered = " ".join(words[position] if position >= 0 else "..." for position in rule.positions)
                start, end = rule.span
                yield f"{start:>3}-{end:<3} {rule.text or covered}"
        if self.shares:
            rows = [["feature", "value", "weight", "share"]]
            for share in self.shares:
                rows.append(
                    [share.feature, f"{share.value:.3f}", f"{share.weight:.3f}", f"{share.score:.3f}"]
                )
            rows.append(["score", "", "", f"{self.score:.3f}"])
            yield from table_lines(rows)


def shares_of(nbest: KBest, weights: Weights) -> tuple[Share, ...]:
    """Split the model score of a list's best translation by feature."""
    shares = []
    for name, value in zip(nbest.names, nbest.features[0].tolist(), strict=True):
        if value:
            weight = weights.get(name, 0.0)
            shares.append(Share(name, value, weight, value * weight))
    return tuple(sorted(shares, key=lambda share: -abs(share.score)))
