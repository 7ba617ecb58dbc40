"""The file in which a decoding step keeps each sentence's best derivation, as a line of JSON."""

from __future__ import annotations

import json
from dataclasses import dataclass

from mtfeat.nbest.derivation import AppliedRule
from mtfeat.nbest.nbest_list import KBest


@dataclass(frozen=True)
class Derivation:
    """One saved line: the rules and the feature values of a sentence's best hypothesis."""

    rules: list[AppliedRule]
    features: dict[str, float]

    @property
    def is_traced(self) -> bool:
        """Whether the decoder reported which stored rules it used."""
        return any(rule.index is not None for rule in self.rules)


def derivation_line(nbest: KBest) -> str:
    """Return the line for a list's first hypothesis: `{"rules": [...], "features": {"Glue": 2.0, ...}}`."""
    rules = [rule.as_json() for rule in nbest.derivation or ()]
    values = zip(nbest.names, nbest.features[0].tolist(), strict=True)
    return json.dumps({"rules": rules, "features": {name: value for name, value in values if value}})


def parse_derivation(line: str) -> Derivation:
    saved = json.loads(line)
    return Derivation(list(map(AppliedRule.from_json, saved["rules"])), saved["features"])
