"""How each test sentence was translated, as a decoding step keeps it: a line of JSON for each."""

from __future__ import annotations

import json
from dataclasses import dataclass

from mtfeat.backends.base import AppliedRule, KBest


@dataclass(frozen=True)
class Derivation:
    rules: list[AppliedRule]
    features: dict[str, float]

    @property
    def is_traced(self) -> bool:
        """Whether it says which stored rules it has."""
        return any(rule.index is not None for rule in self.rules)


def derivation_line(kbest: KBest) -> str:
    values = zip(kbest.names, kbest.features[0].tolist(), strict=True)
    rules = [[rule.span, rule.gaps, rule.text, rule.index] for rule in kbest.derivation or ()]
    return json.dumps({"rules": rules, "features": {name: value for name, value in values if value}})


def parse_derivation(line: str) -> Derivation:
    saved = json.loads(line)
    if isinstance(saved, list):  # the first release kept only the spans
        saved = {"rules": [[span, gaps] for span, *gaps in saved], "features": {}}
    rules = [AppliedRule(tuple(span), tuple(map(tuple, gaps)), *rest) for span, gaps, *rest in saved["rules"]]
    return Derivation(rules, saved["features"])
