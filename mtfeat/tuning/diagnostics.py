"""Why a feature helps or does not, as far as n-best lists can tell."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from mtfeat.config.weights import Weights
from mtfeat.metrics.bleu import Counts, bleu, corpus_bleu
from mtfeat.nbest.feature_matrix import FeatureMatrix

_SHOWN_WEIGHTS = 10
_MIN_ORACLE_GAIN = 0.005  # BLEU points that a pass over the lists must add for another to follow


@dataclass(frozen=True)
class Diagnosis:
    """What the lists show of one feature. If it has several values, they are taken together."""

    names: int  # how many of its values are not 0 somewhere
    in_output: float  # the share of sentences whose first translation has a value other than 0
    in_lists: float  # the share of lists in which it varies, and so could change the choice
    spread: float  # its standard deviation within a list: the root of its names' summed mean variances
    explained: float | None  # the share of that variance that the other features predict; None without any
    weights: dict[str, float]  # the largest, by their effect on the scores

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def diagnose(own: FeatureMatrix, others: FeatureMatrix, weights: Weights) -> Diagnosis:
    """Describe a feature's values against the other features of the same hypotheses."""
    variances = own.variances.sum(axis=0)
    varies = variances > 0
    explained = None
    if varies.any():
        predictors, slopes = others.regress(own)
        predicted = (slopes * predictors.covariances(own)).sum(axis=0)
        # A name counts by the lists that it varies in, and not by its scale.
        r_squared = np.average(predicted[varies] / variances[varies], weights=own.varied_lists[varies])
        explained = float(np.clip(r_squared, 0, 1))
    vector = own.vector(weights)
    effects = np.abs(vector) * np.sqrt(variances)
    largest = np.argsort(-effects, kind="stable")[:_SHOWN_WEIGHTS]
    name_occurs = abs(own.values).sum(axis=0) > 0
    first_has_value = abs(own.values[own.starts]).sum(axis=1) > 0
    list_varies = np.diff(own.variances.indptr) > 0  # its row of the sparse matrix has an entry
    return Diagnosis(
        names=int(np.count_nonzero(name_occurs)),
        in_output=float(np.mean(first_has_value)),
        in_lists=float(np.mean(list_varies)),
        spread=float(np.sqrt(variances.sum() / len(own.sizes))),
        explained=explained,
        weights={own.names[column]: float(vector[column]) for column in largest},
    )


def first_bleu(counts: Sequence[Counts]) -> float:
    """Compute the BLEU of each list's first hypothesis."""
    return corpus_bleu(np.sum([rows[0] for rows in counts], axis=0))


def oracle_bleu(counts: Sequence[Counts]) -> float:
    """Compute the BLEU of the best choice from each list, by hill climbing from the first hypotheses."""
    chosen = np.array([rows[0] for rows in counts], dtype=float)
    sums = chosen.sum(axis=0)
    previous_bleu = -1.0
    while corpus_bleu(sums) > previous_bleu + _MIN_ORACLE_GAIN:
        previous_bleu = corpus_bleu(sums)
        for sentence, rows in enumerate(counts):
            candidates = sums - chosen[sentence] + rows
            best = bleu(candidates).argmax()
            sums = candidates[best]
            chosen[sentence] = rows[best]
    return corpus_bleu(sums)
