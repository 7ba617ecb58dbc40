"""Indicators that let the tuner choose how far to trust rare rules."""

import numpy as np

from mtfeat.features import Batch, Feature
from mtfeat.rules.arrays import Scores

_LOWEST = {"Count1": 0, "Count2": 2, "Count3": 3, "Count4to6": 4, "Count7to20": 7, "CountOver20": 21}


class CountBins(Feature):
    """1 for the bin that holds the rule's count in the training corpus."""

    names = tuple(_LOWEST)
    needs_corpus = True

    def rule_arrays(self, batch: Batch) -> dict[str, Scores]:
        bins = np.digitize(self.corpus.pair_counts(batch).round(), [*_LOWEST.values()]) - 1
        return {name: np.where(bins == number, 1.0, np.nan) for number, name in enumerate(self.names)}
