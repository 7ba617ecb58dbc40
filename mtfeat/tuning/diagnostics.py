"""Why a feature helps or does not, as far as k-best lists can tell."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from mtfeat.backends.base import KBest
from mtfeat.config.weights import Weights
from mtfeat.metrics.bleu import Counts, bleu, corpus_bleu
from mtfeat.tuning.stack import Stack

LARGEST = 10  # weights shown


@dataclass(frozen=True)
class Diagnosis:
    """Of one feature, all its names taken together."""

    names: int  # those that occur
    in_output: float  # the share of sentences whose first translation has a value other than 0
    in_lists: float  # the share of lists in which it varies, and so could change the choice
    spread: float  # its deviation within a list: the root of its names' summed mean variances
    explained: float | None  # the share of that variation that the other features predict; None without any
    weights: dict[str, float]  # the largest, by their effect on the scores

    def as_json(self) -> dict[str, Any]:
        return asdict(self)


def diagnose_stack(own: Stack, others: Stack, weights: Weights) -> Diagnosis:
    variances = own.variances.sum(axis=0)
    varies, explained = variances > 0, None
    if varies.any():
        common, slopes = others.regress(own)
        predicted = (slopes * common.covariances(own)).sum(axis=0)
        # A name counts by the lists that it varies in, and not by its scale.
        shares = np.average(predicted[varies] / variances[varies], weights=own.varied_lists[varies])
        explained = float(np.clip(shares, 0, 1))
    vector = own.vector(weights)
    largest = np.argsort(-np.abs(vector) * np.sqrt(variances), kind="stable")[:LARGEST]
    return Diagnosis(
        names=int(np.count_nonzero(abs(own.values).sum(axis=0))),
        in_output=float(np.mean(abs(own.values[own.starts]).sum(axis=1) > 0)),
        in_lists=float(np.mean(np.diff(own.variances.indptr) > 0)),
        spread=float(np.sqrt(variances.sum() / len(own.sizes))),
        explained=explained,
        weights={own.names[index]: float(vector[index]) for index in largest},
    )


def diagnose(lists: Sequence[KBest], names: Collection[str], weights: Weights) -> Diagnosis:
    """Of the feature that writes `names`, against the other features of the lists."""
    stack = Stack.of_lists(lists)
    return diagnose_stack(stack.only(names), stack.without(names), weights)


def oracle_bleu(counts: Sequence[Counts]) -> float:
    """BLEU of the choice from each list that suits the references best, found by climbing from the first."""
    chosen = np.array([rows[0] for rows in counts], dtype=float)
    sums, before = chosen.sum(axis=0), -1.0
    while corpus_bleu(sums) > before + 0.005:
        before = corpus_bleu(sums)
        for sentence, rows in enumerate(counts):
            options = sums - chosen[sentence] + rows
            best = bleu(options).argmax()
            sums, chosen[sentence] = options[best], rows[best]
    return corpus_bleu(sums)
