"""Choosing the modifier's article and number: "member of a club", but "thief who steals cars".

The ranker is no guide here. It ignores articles, and its annotators mostly left the modifier as it was given.
"""

from __future__ import annotations

import dataclasses
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from mtfeat.compounds.features import Shortlist
from mtfeat.compounds.patterns import Pattern
from mtfeat.compounds.realisation import realise
from mtfeat.compounds.relations import NOUN_FORMS
from mtfeat.text import morphology


class Form(NamedTuple):
    """The modifier's article, which is "", "a" or "the", and whether it is made plural."""

    article: str
    plural: bool = False


_BARE = Form("")
_PLURAL = Form("", plural=True)
_COUNTED_FORMS = (_BARE, Form("a"), Form("the"), _PLURAL)  # in the order of NOUN_FORMS
_PRIOR_COUNT = 0.5  # of every form
_USUAL_COUNT = 2  # more, for the noun's usual article
_CORPUS_WEIGHT = 0.5  # of a form's log count, beside the language model's log10 probability
_PLURAL_PENALTY = 1.0  # the corpus pools all plurals, and splits the singulars three ways
_BARE_PENALTY = 1.0  # for a noun with a plural, which is bare mostly in set phrases such as "by phone"
_UNGENERATED_SHARE = 0.05  # added to each form's share of the generator's probability


def _form_scores(shortlist: Shortlist) -> dict[Form, float]:
    """Return the forms that the modifier can have, each scored by its use after any preposition."""
    modifier = shortlist.modifier
    usual = Form(modifier.article)
    if shortlist.statistics is None or modifier.text != modifier.text.lower():
        # With no corpus, or for a name, there are no counts to go by.
        return {usual: 0.0, _PLURAL: -_PLURAL_PENALTY} if modifier.plural else {usual: 0.0}
    if modifier.is_plural:
        return {usual: 0.0, Form("the"): -_PLURAL_PENALTY}
    counts = shortlist.statistics.count("form", modifier.lemma, NOUN_FORMS)
    scores = {}
    for form, count in zip(_COUNTED_FORMS, counts, strict=True):
        is_possible = bool(modifier.plural) if form.plural else count > 0
        if form == usual or is_possible:
            smoothed = count + _PRIOR_COUNT + _USUAL_COUNT * (form == usual)
            scores[form] = _CORPUS_WEIGHT * np.log(smoothed)
    if modifier.plural:
        scores[_PLURAL] -= _PLURAL_PENALTY
        if _BARE in scores:
            scores[_BARE] -= _BARE_PENALTY
    if usual != _BARE and not morphology.may_be_mass(modifier.lemma):
        scores.pop(_BARE, None)
    return scores


def best_form(
    shortlist: Shortlist,
    pattern: Pattern,
    generated: Mapping[Form, float] | None = None,
    plural: bool | None = None,
) -> tuple[Form, str]:
    """Return the modifier's likeliest form in a pattern, and the paraphrase that has it.

    `generated` has the generator's probability of each form that it gave. `plural` fixes the number.
    """
    modifier = shortlist.modifier
    if not pattern.modifier_stands_alone:
        return _BARE, realise(pattern, modifier, shortlist.head)
    allowed = {
        form: score for form, score in _form_scores(shortlist).items() if plural in (None, form.plural)
    }
    forms = list(allowed)
    scores = np.array(list(allowed.values()))
    texts = [
        realise(pattern, dataclasses.replace(modifier, article=form.article), shortlist.head, form.plural)
        for form in forms
    ]
    if shortlist.language_model:
        # Without the full stop, "of club" would pass for the start of "of club football".
        scores += shortlist.language_model.score_phrases([[*text.lower().split(), "."] for text in texts])
    if generated:
        shares = np.array([generated.get(form, 0.0) for form in forms]) / sum(generated.values())
        scores += np.log(shares + _UNGENERATED_SHARE)
    best = int(scores.argmax())
    return forms[best], texts[best]
