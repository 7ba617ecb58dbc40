"""Advice on an experiment's tuning: whether it needs more iterations, or more runs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from statistics import fmean

from mtfeat.significance.wording import listing

# Dev BLEU is still rising if the last iteration added this share of it on average: 0.1 at 25 BLEU.
_RISING = 0.004


def _last_gain(curve: Sequence[float]) -> float:
    """Return the share of its dev BLEU that the last iteration added to the best before it."""
    if len(curve) < 2 or curve[-1] <= max(curve[:-1]):
        return 0.0
    return 1 - max(curve[:-1]) / curve[-1]


def tuning_advice(curves: Mapping[str, Sequence[Sequence[float]]]) -> tuple[str, ...]:
    """Advise from each feature set's dev BLEU, by run and iteration."""
    advice = []
    rising = [name for name, runs in curves.items() if fmean(map(_last_gain, runs)) > _RISING]
    if rising:
        advice.append(
            f"{listing(rising)}: dev BLEU was still rising at the last iteration. "
            "Raise iterations in [tuning]."
        )
    is_tuned_once = all(len(runs) == 1 and len(runs[0]) > 1 for runs in curves.values())
    if is_tuned_once and len(curves) > 1:
        advice.append(
            "One tuning run cannot tell a gain from tuning noise. Set runs in [tuning] to 3 or more."
        )
    return tuple(advice)
