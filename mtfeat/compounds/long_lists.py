"""Filling a list of paraphrases to a given length, as `--top N` asks.

It starts with the best `readings`, and goes on with those that SemEval's measure should reward.
"""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from mtfeat.compounds.features import Shortlist
from mtfeat.compounds.gap_filling import Generated
from mtfeat.compounds.modifier_forms import best_form
from mtfeat.compounds.readings import MAX_READINGS, Entry

# The ranker's probability is multiplied by (the generator's + this floor) ** this exponent.
# Cross-validation chose both.
_UNGENERATED_PROBABILITY = 0.003
_GENERATOR_EXPONENT = 0.25


def extend_list(
    shortlist: Shortlist, first: Sequence[Entry], chosen: Sequence[tuple[int, float]]
) -> list[Entry]:
    """Follow the `first` entries with the `chosen` candidates, each given by its index and expected gain.

    The measure rewards a pattern in both numbers, which a reader takes for a repeat or a fault. So the first
    few places have no such repeats. Scores are scaled so that they never rise.
    """
    listed = {entry.candidate.key for entry in first}
    patterns = {entry.candidate.pattern.key for entry in first}
    early = []
    late = []
    for index, gain in chosen:
        candidate = shortlist.candidates[index]
        if candidate.key in listed:
            continue
        _, text = best_form(shortlist, candidate.pattern, plural=candidate.plural)
        entry = Entry(candidate, text, gain * first[-1].score)
        if len(patterns) < MAX_READINGS and candidate.pattern.key not in patterns:
            patterns.add(candidate.pattern.key)
            early.append(entry)
        else:
            late.append(entry)
    entries = list(first)
    for entry in early + late:
        entries.append(dataclasses.replace(entry, score=min(entry.score, entries[-1].score)))
    return entries


def with_generator(
    shortlist: Shortlist, probabilities: np.ndarray, generated: Sequence[Generated]
) -> np.ndarray:
    """Return the ranker's probabilities, tilted towards the readings that the generator gave."""
    by_reading: defaultdict[Hashable, float] = defaultdict(float)
    for paraphrase in generated:
        by_reading[paraphrase.pattern.reading] += paraphrase.probability
    support = np.array([by_reading[pattern.reading] for pattern in shortlist.patterns])
    tilted = probabilities * (support + _UNGENERATED_PROBABILITY) ** _GENERATOR_EXPONENT
    return tilted / tilted.sum()
