"""Why a paraphrase was offered."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from mtfeat.compounds import ranker
from mtfeat.compounds.features import Features, Shortlist

_SHOWN = 5


@dataclass(frozen=True)
class Explanation:
    template: str
    fillers: list[tuple[str, str]]  # tag, word
    origin: str  # "neighbours", "template" or "corpus"
    neighbours: list[tuple[str, float]]  # the nearest training compounds, with their shares of the weight
    used_by: list[str]  # the training compounds that had this very pattern, nearest first
    features: list[tuple[str, float]]  # what each adds to the log-odds against the shortlist's mean


def explain(context: Shortlist, features: Features, weights: Mapping[str, float], index: int) -> Explanation:
    candidate, compounds = context.candidates[index], context.examples.compounds
    shares = context.neighbourhood.weights / context.neighbourhood.weights.sum()
    nearest = [row for row in np.argsort(-shares, kind="stable").tolist() if shares[row]]
    used = context.examples.levels["pattern"].shares[:, context.columns["pattern"][index]]
    parts = ranker.contributions(weights, features)
    gains = (parts[index] - parts.mean(axis=0)) * (features.values[index] != 0)  # only features that it has
    added = zip(features.names, gains.tolist(), strict=True)
    return Explanation(
        template=str(candidate.pattern.template),
        fillers=list(candidate.pattern.fillers),
        origin=candidate.origin,
        neighbours=[(str(compounds[row]), float(shares[row])) for row in nearest[:_SHOWN]],
        used_by=[str(compounds[row]) for row in nearest if used[row]][:_SHOWN],
        features=sorted((item for item in added if abs(item[1]) > 1e-9), key=lambda item: -abs(item[1])),
    )
