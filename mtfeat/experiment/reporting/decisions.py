"""Finding why a system translated a sentence otherwise than its control.

The answer, which the report gives in one sentence, is the feature that favours the new wording most, and the
part of the sentence where it does. The parts are those of `aligned_rules.py`, and their gains in model score
come from `part_scores.py`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product

from mtfeat.experiment.reporting.aligned_rules import AlignedRules, joined_targets
from mtfeat.experiment.reporting.part_scores import Pair
from mtfeat.nbest.derivation import AppliedRule
from mtfeat.report.details import AlignedPart, Change, Decision

_TIE = 1e-3  # model scores that are closer than this count as equal
_LONGEST_QUOTED = 5  # source words; of a longer part, one pair of rules is named


def _wording_gains(pair: Pair, parts: Sequence[AlignedPart]) -> dict[str, float]:
    """Return each feature's gain in model score, without the parts where only the rules differ."""
    gains = {each.name: each.gain for each in pair.contributions or ()}
    for part in parts:
        if not part.is_reworded:
            for name, gain in part.gains.items():
                gains[name] = gains.get(name, 0.0) - gain
    return gains


def _changed_words(part: AlignedRules) -> Counter[AppliedRule]:
    """Count, for each rule, its target words that the other derivation lacks or has elsewhere."""
    old = joined_targets(part.before, part.holes)
    new = joined_targets(part.after, part.holes)
    old_symbols = [symbol for symbol, _ in old]
    new_symbols = [symbol for symbol, _ in new]
    matcher = SequenceMatcher(None, old_symbols, new_symbols, autojunk=False)
    changed: Counter[AppliedRule] = Counter()
    for kind, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            changed.update(rule for _, rule in old[old_start:old_end] + new[new_start:new_end])
    return changed


def _key_rules(pair: Pair, part: AlignedRules, feature: str) -> tuple[int, int] | None:
    """Choose the two rules that best show a long part's change, as indices in `part.before` and `part.after`.

    They must share a source word. Rules that hold changed words come first; then the two between which the
    feature gains most; then those that change the most words.
    """
    changed = _changed_words(part)
    words = {rule: set(rule.positions) - {-1} for rule in (*part.before, *part.after)}  # -1 is a nonterminal
    weight = next((each.weight for each in pair.contributions or () if each.name == feature), 0.0)

    def score(rule: AppliedRule) -> float:
        return weight * pair.rule_values[rule].get(feature, 0.0)

    candidates = {}
    for (old_index, old), (new_index, new) in product(enumerate(part.before), enumerate(part.after)):
        if old != new and words[old] & words[new]:
            counts = changed[old], changed[new]
            candidates[old_index, new_index] = (
                all(counts),
                any(counts),
                score(new) - score(old),
                sum(counts),
            )
    return max(candidates, key=candidates.__getitem__, default=None)


def _decision(pair: Pair, parts: Sequence[AlignedPart], gains: dict[str, float]) -> Decision:
    """Find the feature that favours the new wording most, and where it does.

    If the wording would not have won without the new features, it is one of those. An old feature may gain
    more, but it did not make the difference.
    """
    new_names = [each.name for each in pair.contributions or () if each.is_new]
    without_new = sum(gain for name, gain in gains.items() if name not in new_names)
    were_needed = without_new < _TIE and any(gains[name] > 0 for name in new_names)
    feature = max(new_names if were_needed else gains, key=gains.__getitem__)
    by_part = {at: part.gains.get(feature, 0.0) for at, part in enumerate(parts) if part.is_reworded}
    if max(by_part.values(), default=0.0) <= 0:
        return Decision(feature, gains[feature], were_needed)
    index = max(by_part, key=by_part.__getitem__)
    part = pair.parts[index]
    rules = [*part.before, *part.after]
    length = len({position for rule in rules for position in rule.positions if position >= 0})
    key_rules = _key_rules(pair, part, feature) if len(rules) > 2 and length > _LONGEST_QUOTED else None
    return Decision(feature, by_part[index], were_needed, index, key_rules)


def judged_change(pair: Pair, parts: Sequence[AlignedPart]) -> Change:
    """Say what decided between a scored pair of derivations. After a search error or a tie, nothing did."""
    gains = _wording_gains(pair, parts)
    total = sum(each.gain for each in pair.contributions or ())
    if min(total, sum(gains.values())) < -_TIE:
        return Change(parts, pair.contributions, is_search_error=True)
    if max(gains.values(), default=0.0) <= _TIE:
        return Change(parts, pair.contributions)
    return Change(parts, pair.contributions, _decision(pair, parts, gains))
