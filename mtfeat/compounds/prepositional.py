"""Prepositional paraphrases, such as "flights for demonstration", which translate word by word."""

from __future__ import annotations

from typing import NamedTuple

from mtfeat.compounds import features, ranker
from mtfeat.compounds.files import Compound
from mtfeat.compounds.model import Paraphraser
from mtfeat.compounds.patterns import link_patterns
from mtfeat.text import morphology

_PREPOSITIONS = ("of", "for", "in", "on", "from", "with", "about", "by", "at", "to", "against", "between")
# Without a model, every compound gets these probabilities.
_PRIOR = {"of": 0.6, "for": 0.2, "in": 0.1, "on": 0.1}
_PRIOR_PLURAL_SHARE = 0.3


class Prepositional(NamedTuple):
    """A paraphrase that is only the head, a preposition and the modifier."""

    preposition: str
    modifier: str  # as it was, or its plural
    probability: float  # among the compound's prepositional paraphrases


def _from_prior(modifier: str) -> list[Prepositional]:
    is_singular = morphology.singular(modifier) == modifier
    plural = morphology.plural(modifier) if is_singular else None
    forms = {modifier: 1.0}
    if plural:
        forms = {modifier: 1 - _PRIOR_PLURAL_SHARE, plural: _PRIOR_PLURAL_SHARE}
    paraphrases = []
    for preposition, probability in _PRIOR.items():
        for form, share in forms.items():
            paraphrases.append(Prepositional(preposition, form, probability * share))
    return paraphrases


def _from_ranker(compound: Compound, model: Paraphraser) -> list[Prepositional]:
    patterns = [link_patterns(preposition)[0] for preposition in _PREPOSITIONS]
    shortlist = model.resources.shortlist(compound, model.settings, patterns=patterns)
    values = features.compute(shortlist, model.settings.published)
    probabilities = ranker.probabilities(model.weights, values)
    paraphrases = []
    for candidate, probability in zip(shortlist.candidates, probabilities.tolist(), strict=True):
        _, preposition, _ = candidate.pattern.words
        plural = shortlist.modifier.plural if candidate.plural else None
        paraphrases.append(Prepositional(preposition, plural or compound.modifier, probability))
    return paraphrases


def prepositional_paraphrases(modifier: str, head: str, model: Paraphraser | None) -> list[Prepositional]:
    """Return the paraphrases, likeliest first. Without a model, all compounds get the same few."""
    found = _from_prior(modifier) if model is None else _from_ranker(Compound(modifier, head), model)
    return sorted(found, key=lambda each: -each.probability)
