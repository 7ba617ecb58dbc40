"""RuleShape: a rule's nonterminals and unaligned words. It is an example of `rule_arrays`."""

import numpy as np
from numpy.typing import NDArray

from mtfeat.features import Batch, Feature, Ragged
from mtfeat.rules.arrays import Indices, Scores


class RuleShape(Feature):
    """A rule's shape: how many nonterminals it has, whether it reorders them, and its unaligned words."""

    descriptions = {
        "NoGap": "1 on a rule with no nonterminal",
        "OneGap": "1 on a rule with one nonterminal",
        "TwoGaps": "1 on a rule with two or more nonterminals",
        "GapsSwap": "1 if the nonterminals are reordered",
        "GapCrosses": "1 if a nonterminal moves from one edge of the rule to the other",
        "LooseSource": "the number of unaligned source words",
        "LooseTarget": "the number of unaligned target words",
    }
    names = tuple(descriptions)
    gap_names = ("NoGap", "OneGap", "TwoGaps", "GapsSwap", "GapCrosses")  # of no use in a phrase table

    def rule_arrays(self, batch: Batch) -> dict[str, Scores]:
        source = batch.source
        target = batch.target
        alignment = batch.links
        nonterminals = source.sum(source.values < 0)  # a nonterminal's id is below 0
        source_opens, source_closes = _edge_nonterminals(source)
        target_opens, target_closes = _edge_nonterminals(target)
        is_aligned = alignment.lengths > 0  # a rule with no alignment at all gets no counts
        values = {
            "NoGap": nonterminals == 0,
            "OneGap": nonterminals == 1,
            "TwoGaps": nonterminals >= 2,
            "GapsSwap": _reorders_nonterminals(target),
            # As in "[X] b ||| B [X]".
            "GapCrosses": (source_opens != target_opens) & (source_closes != target_closes),
            "LooseSource": _unaligned_counts(source, alignment.rows, alignment.values[:, 0]) * is_aligned,
            "LooseTarget": _unaligned_counts(target, alignment.rows, alignment.values[:, 1]) * is_aligned,
        }
        # A 0 becomes "no value", so that it is not written.
        return {name: np.where(array, array, np.nan) for name, array in values.items()}


def _reorders_nonterminals(targets: Ragged) -> NDArray[np.bool_]:
    """Mark the target sides whose nonterminals are not in source order, which is -1, -2, and so on."""
    is_nonterminal = targets.values < 0
    symbols = targets.values[is_nonterminal]
    rules = targets.rows[is_nonterminal]
    is_inverted = (np.diff(rules) == 0) & (np.diff(symbols) > 0)
    return np.bincount(rules[1:][is_inverted], minlength=len(targets)) > 0


def _edge_nonterminals(sides: Ragged) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Mark the sides that start with a nonterminal, and those that end with one."""
    is_nonterminal = np.append(sides.values < 0, False)  # an empty last side starts past the end
    has_symbols = sides.lengths > 0
    first = is_nonterminal[sides.starts[:-1]]
    last = is_nonterminal[sides.starts[1:] - 1]
    return first & has_symbols, last & has_symbols


def _unaligned_counts(sides: Ragged, rules: Indices, offsets: Indices) -> Scores:
    """Count each side's unaligned words, given each alignment point's rule and its offset in that side."""
    is_unaligned = sides.values >= 0
    is_unaligned[sides.starts[rules] + offsets] = False
    return sides.sum(is_unaligned)
