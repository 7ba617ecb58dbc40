"""The shortest paraphrases, "flights for demonstration": those that translate word by word."""

from __future__ import annotations

from typing import NamedTuple

from mtfeat.compounds import features, ranker
from mtfeat.compounds.candidates import Candidate
from mtfeat.compounds.files import Compound
from mtfeat.compounds.model import Paraphraser
from mtfeat.compounds.patterns import link_patterns
from mtfeat.text import morphology

_PREPOSITIONS = ("of", "for", "in", "on", "from", "with", "about", "by", "at", "to", "against", "between")
_PLAIN = {"of": 0.6, "for": 0.2, "in": 0.1, "on": 0.1}
_PLAIN_PLURAL_SHARE = 0.3


class Prepositional(NamedTuple):
    preposition: str
    modifier: str  # as it was, or its plural
    probability: float  # among the compound's prepositional paraphrases


def _plain(modifier: str) -> list[Prepositional]:
    plural = morphology.plural(modifier) if morphology.singular(modifier) == modifier else None
    forms = {modifier: 1 - _PLAIN_PLURAL_SHARE, plural: _PLAIN_PLURAL_SHARE} if plural else {modifier: 1.0}
    return [Prepositional(word, form, p * q) for word, p in _PLAIN.items() for form, q in forms.items()]


def _ranked(compound: Compound, model: Paraphraser) -> list[Prepositional]:
    patterns = [link_patterns(word)[0] for word in _PREPOSITIONS]
    context = model.resources.shortlist(compound, model.settings, only=patterns)
    probabilities = ranker.probabilities(model.weights, features.compute(context, model.settings.published))

    def form(candidate: Candidate) -> str:
        return (candidate.plural and context.modifier.plural) or compound.modifier

    pairs = zip(context.candidates, probabilities.tolist(), strict=True)
    return [Prepositional(each.pattern.words[1], form(each), p) for each, p in pairs]


def prepositional_paraphrases(modifier: str, head: str, model: Paraphraser | None) -> list[Prepositional]:
    """Likeliest first. Without a model, all compounds get the same few prepositions."""
    found = _plain(modifier) if model is None else _ranked(Compound(modifier, head), model)
    return sorted(found, key=lambda each: -each.probability)
