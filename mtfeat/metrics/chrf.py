"""chrF. Its counts are the output's n-grams, the reference's and their matches, for each order."""

from mtfeat.metrics.base import Array, Metric, ratio

_BETA = 2  # recall weighs so many times as much as precision


def chrf(counts: Array) -> Array:
    """Return chrF, from 0 to 100. Precision and recall are averaged over the orders that both sides have."""
    output = counts[..., 0::3]
    reference = counts[..., 1::3]
    matches = counts[..., 2::3]
    orders = ((output > 0) & (reference > 0)).sum(axis=-1)
    precision = ratio(ratio(matches, output).sum(axis=-1), orders)
    recall = ratio(ratio(matches, reference).sum(axis=-1), orders)
    return 100 * ratio((1 + _BETA**2) * precision * recall, _BETA**2 * precision + recall)


class Chrf(Metric):
    """chrF, or with `words` chrF++, which also counts word unigrams and bigrams."""

    def __init__(self, lowercase: bool = False, words: bool = False) -> None:
        from sacrebleu.metrics import CHRF

        scorer = CHRF(lowercase=lowercase, word_order=2 if words else 0)
        super().__init__("chrF++" if words else "chrF", chrf, scorer)
