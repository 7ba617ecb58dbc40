"""chrF. Its counts are the output's n-grams, the reference's and their matches, for each order."""

from mtfeat.metrics.base import Array, Metric, ratio


def chrf(counts: Array) -> Array:
    output, reference, matches = counts[..., 0::3], counts[..., 1::3], counts[..., 2::3]
    orders = ((output > 0) & (reference > 0)).sum(axis=-1)
    precision = ratio(ratio(matches, output).sum(axis=-1), orders)
    recall = ratio(ratio(matches, reference).sum(axis=-1), orders)
    return 100 * ratio(5 * precision * recall, 4 * precision + recall)


class Chrf(Metric):
    """With `words`, chrF++, which also counts words and pairs of them."""

    def __init__(self, lowercase: bool = False, words: bool = False) -> None:
        from sacrebleu.metrics import CHRF

        super().__init__("chrF++" if words else "chrF", chrf, CHRF(lowercase=lowercase, word_order=2 * words))
