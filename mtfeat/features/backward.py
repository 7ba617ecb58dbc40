"""Backward: the inverse translation probability, from counts in the training corpus."""

import numpy as np

from mtfeat.errors import InputError
from mtfeat.features import Batch, Feature
from mtfeat.rules.arrays import Scores


class Backward(Feature):
    """-log10 p(source | target), where p is the rule's count in the corpus over that of its target side."""

    names = ("Backward",)
    needs_corpus = True

    def __init__(self, discount: float = 0.0) -> None:
        """`discount` is subtracted from each rule's count, which makes rare rules much less likely."""
        if not 0 <= discount < 1:
            raise InputError(f"the setting discount of Backward is {discount}. Give 0 or more, and below 1.")
        self.discount = discount

    def rule_arrays(self, batch: Batch) -> dict[str, Scores]:
        pair_counts = np.maximum(self.corpus.pair_counts(batch), 1)  # a sample may miss a rare rule
        target_counts = np.maximum(self.corpus.target_counts(batch), pair_counts)
        return {"Backward": np.log10(target_counts / (pair_counts - self.discount))}
