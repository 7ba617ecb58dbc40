"""A feature in array form that needs only the rules."""

import numpy as np

from mtfeat.features import Batch, Feature, Ragged
from mtfeat.rules.arrays import Indices, Scores


class RuleShape(Feature):
    """Indicators of how many gaps a rule has and whether they move, and its words with no link."""

    names = ("NoGap", "OneGap", "TwoGaps", "GapsSwap", "GapCrosses", "LooseSource", "LooseTarget")
    gap_names = names[:5]

    def rule_arrays(self, batch: Batch) -> dict[str, Scores]:
        source, target, links = batch.source, batch.target, batch.links
        gaps = source.sum(source.values < 0)
        order = target.values[target.values < 0]
        rules = target.rows[target.values < 0]
        swapped = rules[1:][(np.diff(rules) == 0) & (np.diff(order) > 0)]
        (starts_source, ends_source), (starts_target, ends_target) = _edge_gaps(source), _edge_gaps(target)
        values = [
            gaps == 0,
            gaps == 1,
            gaps >= 2,
            np.bincount(swapped, minlength=batch.rule_count) > 0,
            (starts_source != starts_target) & (ends_source != ends_target),  # as in "X b ||| B X"
            _loose(source, links.rows, links.values[:, 0]) * (links.lengths > 0),
            _loose(target, links.rows, links.values[:, 1]) * (links.lengths > 0),
        ]
        return {name: np.where(each, each, np.nan) for name, each in zip(self.names, values, strict=True)}


def _edge_gaps(sides: Ragged) -> tuple[Indices, Indices]:
    """Which sides start with a gap, and which end with one."""
    is_gap = np.append(sides.values < 0, False)
    return is_gap[sides.starts[:-1]] & (sides.lengths > 0), is_gap[sides.starts[1:] - 1] & (sides.lengths > 0)


def _loose(sides: Ragged, rules: Indices, linked: Indices) -> Scores:
    is_loose = sides.values >= 0
    is_loose[sides.starts[rules] + linked] = False
    return sides.sum(is_loose)
