"""Why a paraphrase was offered: what `mtfeat compound paraphrase --explain` shows."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from mtfeat.compounds import ranker
from mtfeat.compounds.candidates import Candidate
from mtfeat.compounds.features import Features, Shortlist

_SHOWN = 5
_NEGLIGIBLE_GAIN = 1e-9


@dataclass(frozen=True)
class Explanation:
    """Where a paraphrase came from, and the features that moved it up or down."""

    template: str  # such as "Y that VBZ X", where X is the modifier and Y the head
    fillers: list[tuple[str, str]]  # the tag and the word of each slot, such as ("VBZ", "serves")
    origin: str  # "neighbours", "template", "corpus" or "generator"
    neighbours: list[tuple[str, float]]  # the nearest training compounds, with their shares of the weight
    used_by: list[str]  # the training compounds that had this very pattern, nearest first
    features: list[tuple[str, float]]  # what each adds to the log-odds against the shortlist's mean


def _moving_features(features: Features, weights: Mapping[str, float], index: int) -> list[tuple[str, float]]:
    """List a candidate's features by how far each moves its score from the shortlist's mean."""
    contributions = ranker.contributions(weights, features)
    has_feature = features.values[index] != 0
    gains = (contributions[index] - contributions.mean(axis=0)) * has_feature
    named_gains = zip(features.names, gains.tolist(), strict=True)
    moved = [(name, gain) for name, gain in named_gains if abs(gain) > _NEGLIGIBLE_GAIN]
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
