"""The comparison on each group of sentences, such as a domain or an original language."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mtfeat.significance.results import Comparison, ScoredSystem
from mtfeat.significance.scoring import Mask, scored_in_both, units_of, with_scores


def _system_on(system: ScoredSystem, chosen: Mask) -> ScoredSystem:
    outputs = [list(itertools.compress(output, chosen)) for output in system.outputs]
    counts = {name: table[:, chosen] for name, table in system.counts.items()}
    return replace(system, outputs=outputs, counts=counts)


def _comparison_on(comparison: Comparison, chosen: Mask) -> Comparison:
    group = Comparison(
        tuple(_system_on(system, chosen) for system in comparison.systems),
        comparison.metrics,
        replace(comparison.settings, rank=False, also=()),
        comparison.reference_files,
        [list(itertools.compress(reference, chosen)) for reference in comparison.references],
        unit=comparison.unit,
        units=units_of(comparison, chosen),
    )
    return with_scores(group)


def compare_groups(comparison: Comparison, labels: Sequence[str]) -> dict[str, Comparison]:
    """Compare the systems on the sentences of each label, in the order in which the labels first occur.

    A group is left out if it has no sentence that a system and its control both have a score for.
    """
    pairs = comparison.pairs or [(comparison.baseline, comparison.baseline)]  # a lone system has no control
    paired = np.array([scored_in_both(comparison.metric, pair) for pair in pairs])
    by_sentence = np.array(labels)
    groups = {}
    for label in dict.fromkeys(labels):
        chosen = by_sentence == label
        pair_has_scores = paired[:, chosen].any(axis=1)
        if pair_has_scores.all():
            groups[label] = _comparison_on(comparison, chosen)
    return groups
