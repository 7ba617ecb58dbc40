"""A compound's readings: the different things that its paraphrases say, each in its best wording.

"Thief who steals a car" and "thief stealing cars" are one reading, since the same verb joins their nouns.
The candidates come from the ranker and, if there is one, from the generator (T5).
"""

from __future__ import annotations

import dataclasses
import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np

from mtfeat.compounds.candidates import Candidate
from mtfeat.compounds.features import STEM_LENGTH, Shortlist
from mtfeat.compounds.gap_filling import Generated
from mtfeat.compounds.modifier_forms import Form, best_form
from mtfeat.compounds.patterns import Pattern
from mtfeat.text import morphology

MAX_READINGS = 5

# A generated paraphrase weighs the square root of its probability, times its support: the ranker's
# probability for the same reading.
_MIN_SUPPORT = 0.0005  # so that a reading outside the ranker's shortlist has a chance
_VERB_SUPPORT = 0.5  # from the ranker's other uses of the same verb
_UNGENERATED_WEIGHT = 0.01  # stands for that root, where the ranker alone offers a paraphrase

# From these weights up, annotators gave about half or more of the readings of held-out training compounds.
_LIKELY_BY_RANKER = 0.05
_LIKELY_WITH_GENERATOR = 0.002


@dataclass(frozen=True)
class Entry:
    """An entry of a compound's list: a candidate, written out and scored."""

    candidate: Candidate
    text: str
    score: float
    is_likely: bool = False


@dataclass
class _Reading:
    """The weight of each candidate with one reading, and the generator's probability of each form of it."""

    weights: defaultdict[Candidate, float] = field(default_factory=lambda: defaultdict(float))
    forms: defaultdict[Form, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def weight(self) -> float:
        return sum(self.weights.values())

    @property
    def candidate(self) -> Candidate:
        return max(self.weights, key=self.weights.__getitem__)


def _weigh(shortlist: Shortlist, probabilities: np.ndarray, generated: Sequence[Generated]) -> list[_Reading]:
    """Return all the readings, weightiest first."""
    readings: defaultdict[Hashable, _Reading] = defaultdict(_Reading)
    by_reading: defaultdict[Hashable, float] = defaultdict(float)
    by_verb: defaultdict[str | None, float] = defaultdict(float)
    ranker_weight = _UNGENERATED_WEIGHT if generated else 1.0
    for candidate, probability in zip(shortlist.candidates, probabilities.tolist(), strict=True):
        pattern = candidate.pattern
        readings[pattern.reading].weights[candidate] += ranker_weight * probability
        by_reading[pattern.reading] += probability
        if pattern.verb:
            by_verb[pattern.verb] += probability
    for pattern, form, probability in generated:
        support = _MIN_SUPPORT + by_reading[pattern.reading] + _VERB_SUPPORT * by_verb[pattern.verb]
        reading = readings[pattern.reading]
        reading.weights[Candidate(pattern, form.plural, "generator")] += math.sqrt(probability) * support
        reading.forms[form] += probability
    return sorted(readings.values(), key=lambda reading: -reading.weight)


def _repeats_noun(pattern: Pattern, shortlist: Shortlist) -> bool:
    """Tell whether a pattern only says a noun again, as in "manager who manages"."""
    stems = {noun.lemma[:STEM_LENGTH] for noun in (shortlist.modifier, shortlist.head)}
    lemmas = [pattern.verb or "", *(morphology.singular(word) for _, word in pattern.fillers)]
    return any(lemma[:STEM_LENGTH] in stems for lemma in lemmas)


def best_readings(
    shortlist: Shortlist, probabilities: np.ndarray, generated: Sequence[Generated] = ()
) -> list[Entry]:
    """Return the best few readings, each scored by its share of all weight. The first counts as likely.

    Only the best reading of each verb is kept, and only the best bare preposition: the others are mostly
    repeats or wrong.
    """
    readings = _weigh(shortlist, probabilities, generated)
    total = sum(reading.weight for reading in readings)
    threshold = _LIKELY_WITH_GENERATOR if generated else _LIKELY_BY_RANKER
    entries: dict[Hashable, Entry] = {}
    for reading in readings:
        candidate = reading.candidate
        content = candidate.pattern.verb or candidate.pattern.fillers  # empty for a bare preposition
        if content in entries or _repeats_noun(candidate.pattern, shortlist):
            continue
        form, text = best_form(shortlist, candidate.pattern, reading.forms)
        is_likely = not entries or reading.weight >= threshold
        candidate = dataclasses.replace(candidate, plural=form.plural)
        entries[content] = Entry(candidate, text, reading.weight / total, is_likely)
        if len(entries) == MAX_READINGS:
            break
    return list(entries.values())
