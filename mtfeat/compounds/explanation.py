"""Why a paraphrase was offered."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from mtfeat.compounds import ranker
from mtfeat.compounds.candidates import Candidate
from mtfeat.compounds.features import Features, Shortlist

_SHOWN = 5


@dataclass(frozen=True)
class Explanation:
    """An explanation gives a paraphrase's source, and the features that moved it."""

    template: str
    fillers: list[tuple[str, str]]  # tag, word
    origin: str  # "neighbours", "template", "corpus" or "generator"
    neighbours: list[tuple[str, float]]  # the nearest training compounds, with their shares of the weight
    used_by: list[str]  # the training compounds that had this very pattern, nearest first
    features: list[tuple[str, float]]  # what each adds to the log-odds against the shortlist's mean


def _moving_features(features: Features, weights: Mapping[str, float], index: int) -> list[tuple[str, float]]:
    contributions = ranker.contributions(weights, features)
    has_feature = features.values[index] != 0
    gains = (contributions[index] - contributions.mean(axis=0)) * has_feature
    named_gains = zip(features.names, gains.tolist(), strict=True)
    moved = [(name, gain) for name, gain in named_gains if abs(gain) > 1e-9]
    return sorted(moved, key=lambda item: -abs(item[1]))


def explain(
    candidate: Candidate,
    index: int | None,
    shortlist: Shortlist,
    features: Features,
    weights: Mapping[str, float],
) -> Explanation:
    """Explain a candidate. `index` is its place in the shortlist, which a generated one may lack."""
    compounds = shortlist.examples.compounds
    shares = shortlist.neighbourhood.weights / shortlist.neighbourhood.weights.sum()
    nearest = [row for row in np.argsort(-shares, kind="stable").tolist() if shares[row]]
    patterns = shortlist.examples.levels["pattern"]
    used = patterns.shares[:, patterns.columns.get(candidate.pattern.key, 0)]
    return Explanation(
        template=str(candidate.pattern.template),
        fillers=list(candidate.pattern.fillers),
        origin=candidate.origin,
        neighbours=[(str(compounds[row]), float(shares[row])) for row in nearest[:_SHOWN]],
        used_by=[str(compounds[row]) for row in nearest if used[row]][:_SHOWN],
        features=[] if index is None else _moving_features(features, weights, index),
    )
