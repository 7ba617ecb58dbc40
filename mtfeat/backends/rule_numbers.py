"""Finding the rules of another program's derivations among a sentence's stored rules."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import chain

from mtfeat.backends.base import AppliedRule, KBest
from mtfeat.rules.rule_list import RuleList
from mtfeat.text.marks import unmark

_LABEL = re.compile(r"\[\S+\] \|\|\| ")
_GAP = re.compile(r"(?<!\S)\[\S*?(\d*)\](?!\S)")


def _sides(text: str) -> tuple[str, str]:
    """A rule's two sides, whichever way its gaps are written."""
    source, _, rest = text[label.end() if (label := _LABEL.match(text)) else 0 :].partition(" ||| ")
    return _GAP.sub("[]", source), _GAP.sub(r"[\1]", rest.partition("|||")[0].strip())


def with_rule_numbers(kbest: KBest, rules: RuleList) -> KBest:
    """Glue and pass-through rules get no number. If any other is not found, the derivations are of no use."""
    if kbest.derivations is None:
        return kbest
    numbers = {_sides(line): number for number, line in enumerate(rules.write().decode().split("\n")[:-1])}
    found: dict[AppliedRule, AppliedRule] = {}
    for rule in set(chain.from_iterable(kbest.derivations)):
        found[rule] = replace(rule, index=numbers.get(_sides(unmark(rule.text))))
        if found[rule].index is None and len(rule.positions) > max(len(rule.gaps), 1):
            return replace(kbest, derivations=None)
    derivations = [tuple(map(found.__getitem__, each)) for each in kbest.derivations]
    return replace(kbest, derivation=derivations[0], derivations=derivations)
