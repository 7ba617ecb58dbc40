"""A feature that counts phrases in the training corpus."""

import numpy as np

from mtfeat.errors import InputError
from mtfeat.features import Batch, Feature
from mtfeat.rules.arrays import Scores


class Backward(Feature):
    """-log10 p(source | target): the rule's count over that of its target side."""

    names = ("Backward",)
    needs_corpus = True

    def __init__(self, discount: float = 0.0) -> None:
        """`discount` is taken from each rule's count, which makes rare rules much less likely."""
        if not 0 <= discount < 1:
            raise InputError(f"the setting discount of Backward is {discount}. Give 0 or more, and below 1.")
        self.discount = discount

    def rule_arrays(self, batch: Batch) -> dict[str, Scores]:
        pairs = np.maximum(self.corpus.pair_counts(batch), 1)  # a sample may miss a rare rule
        targets = np.maximum(self.corpus.target_counts(batch), pairs)
        return {"Backward": np.log10(targets / (pairs - self.discount))}
