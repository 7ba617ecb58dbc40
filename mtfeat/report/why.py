"""The JSON from which why.js shows why a system and its control translate a sentence differently.

A *change* is such a sentence, with its old derivation (the control's) and its new one. A *part* is some of
its source words, with the rules that each derivation uses for them. A feature's *gain* is its weight times
the difference between its new value and its old.

A report holds thousands of changes, so their records are lists and not objects, to keep it small.
"""

from __future__ import annotations

from typing import Any

from mtfeat.report.details import AlignedPart, Change, Contribution, UsedRule

_MAX_CONTRIBUTIONS = 8  # in a sentence's table
_MAX_GAINS = 3  # beside a part


def _rule_data(rule: UsedRule) -> list[Any]:
    return [rule.source, rule.target, None if rule.score is None else round(rule.score, 3)]


def _part_data(part: AlignedPart, deciding: str | None) -> list[Any]:
    """Return [depth, source, new target, old target, old rules, new rules, gains by feature].

    Where both derivations have the same single rule, there are only the first three. `deciding` is the
    feature that made the difference, which is always among the gains.
    """
    data: list[Any] = [part.depth, part.source, part.new_target]
    if not part.before and not part.after:
        return data
    by_size = sorted(part.gains, key=lambda name: (name != deciding, -abs(part.gains[name])))
    shown = sorted(by_size[:_MAX_GAINS], key=lambda name: -part.gains[name])
    gains = [[name, round(part.gains[name], 3)] for name in shown]
    rules = [list(map(_rule_data, part.before)), list(map(_rule_data, part.after))]
    return [*data, part.old_target, *rules, gains]


def _contribution_rows(contributions: list[Contribution], deciding: str | None) -> list[list[Any]]:
    """Return rows of [feature, old value, new value, weight, gain], the most favourable first.

    Only the largest and the deciding one are listed, and a last row sums the rest.
    """
    by_size = sorted(contributions, key=lambda each: (each.name != deciding, -abs(each.gain)))
    rows: list[list[Any]] = []
    for each in sorted(by_size[:_MAX_CONTRIBUTIONS], key=lambda each: -each.gain):
        figures = [float(f"{value:.4g}") for value in (each.before, each.after, each.weight)]
        rows.append([each.name, *figures, round(each.gain, 4)])
    rest = by_size[_MAX_CONTRIBUTIONS:]
    if rest:
        rows.append([f"{len(rest)} more", None, None, None, round(sum(each.gain for each in rest), 4)])
    return rows


def change_data(change: Change) -> dict[str, Any]:
    """Return a change as why.js reads it."""
    decided = change.decision
    deciding = decided.feature if decided else None
    data: dict[str, Any] = {"parts": [_part_data(part, deciding) for part in change.parts]}
    if change.contributions is not None:
        data["contributions"] = _contribution_rows(list(change.contributions), deciding)
    if decided:
        data["decision"] = decided._replace(gain=round(decided.gain, 3))
    if change.is_search_error:
        data["searchError"] = True
    return data
