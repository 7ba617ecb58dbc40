"""CountBins: indicators that let the tuner choose how far to trust rare rules."""

import numpy as np

from mtfeat.features import Batch, Feature
from mtfeat.rules.arrays import Scores

# A rule that the corpus's sample lacks has the count 0, and is taken to occur once.
_LOWER_BOUNDS = {"Count1": 0, "Count2": 2, "Count3": 3, "Count4to6": 4, "Count7to20": 7, "CountOver20": 21}


class CountBins(Feature):
    """Indicators of how often the rule occurs in the corpus: 1, 2, 3, 4 to 6, 7 to 20, or more times."""

    names = tuple(_LOWER_BOUNDS)
    needs_corpus = True

    def rule_arrays(self, batch: Batch) -> dict[str, Scores]:
        counts = self.corpus.pair_counts(batch).round()  # those from a sample are fractions
        bins = np.digitize(counts, list(_LOWER_BOUNDS.values())) - 1
        return {name: np.where(bins == number, 1.0, np.nan) for number, name in enumerate(self.names)}
