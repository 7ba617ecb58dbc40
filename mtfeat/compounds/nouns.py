"""What grammatical output needs to know about a noun: its spelling, number and article."""

from __future__ import annotations

from dataclasses import dataclass

from mtfeat.compounds.corpus_statistics import Evidence
from mtfeat.compounds.relations import NOUN_FORMS
from mtfeat.compounds.wordnet import Taxonomy
from mtfeat.text import morphology

# WordNet's lexicographer files.
_PERSON = 18
_OFTEN_MASS = frozenset({4, 7, 9, 12, 13, 19, 21, 22, 26, 27})  # act, attribute, food, substance and the like
_ENOUGH = 8  # sightings after a preposition, for the corpus to decide


@dataclass(frozen=True)
class Noun:
    text: str
    lemma: str
    is_plural: bool
    plural: str | None  # the plural of a singular noun, if it is in use
    article: str  # "", "a" or "the"
    plural_share: float
    is_person: bool


def _spelling(typed: str, taxonomy: Taxonomy, shouted: bool) -> str:
    """Capitals stay on names and abbreviations only."""
    lower = typed.lower()
    if typed == lower:
        return typed
    if typed.isupper() and len(typed) <= 4 and not shouted:  # an abbreviation
        return typed
    if lower in taxonomy.names:
        return taxonomy.names[lower]
    if not shouted and "-" in typed and all(part.istitle() for part in typed.split("-")):
        return lower if lower in taxonomy.senses or lower.replace("-", "") in taxonomy.senses else typed
    common = taxonomy.senses_of(morphology.singular(lower)) or morphology.lemmas(lower, "NOUN")
    return lower if common else typed


def _category(lemma: str, taxonomy: Taxonomy) -> int | None:
    return next((taxonomy.category[sense] for sense in taxonomy.senses_of(lemma)), None)


def _name_article(text: str) -> str:
    """The FBI and the iPhone, but NASA and Paris."""
    spelt_out = text.isupper() and len(text.replace(".", "")) <= 3
    return "the" if spelt_out or text[0].islower() else ""


def lemma_and_number(lower: str, taxonomy: Taxonomy) -> tuple[str, bool]:
    """The lemma, and whether the word takes a plural verb."""
    lemma = morphology.singular(lower)
    if lower in ("people", "police", "cattle", "clothes", "trousers", "scissors"):
        return lower, True
    if lower.endswith("ics") and _category(lower[:-1], taxonomy) == _PERSON:  # mechanics, critics
        return lower[:-1], True
    if lower in taxonomy.senses and (lower.endswith("ics") or lower in taxonomy.names):
        return lower, False
    return lemma, lemma != lower


def _usage(lemma: str, category: int | None, evidence: Evidence | None) -> tuple[str, float]:
    """The singular's article, and how often the noun is plural."""
    bare, a, the, plural = evidence.count("form", lemma, NOUN_FORMS) if evidence else (0, 0, 0, 0)
    if bare + a + the + plural >= _ENOUGH:
        article = "" if bare > 0.4 * (bare + a + the) else "a" if a > 0.5 * the else "the"
        return article, (plural + 0.3) / (bare + a + the + plural + 1)
    if lemma.endswith("ing") or (category in _OFTEN_MASS and morphology.may_be_mass(lemma)):
        return "", 0.05
    return "the", 0.05 if category is None else 0.4


def describe(typed: str, taxonomy: Taxonomy, evidence: Evidence | None, shouted: bool = False) -> Noun:
    """`shouted`: the whole compound is in capitals, so they mark no abbreviation."""
    text = _spelling(typed, taxonomy, shouted)
    lemma, is_plural = (text.lower(), False) if text.isupper() else lemma_and_number(text.lower(), taxonomy)
    category = _category(lemma, taxonomy)
    article, share = _usage(lemma, category, evidence)
    if is_plural:
        return Noun(text, lemma, True, None, "", 1.0, category == _PERSON)
    if text != text.lower() or lemma in taxonomy.names:
        article = "" if text == text.lower() else _name_article(text)
        return Noun(text, lemma, False, None, article, 0.0, category == _PERSON)
    plural = morphology.plural(lemma) if share >= 0.12 else None
    return Noun(text, lemma, False, plural, article, share, category == _PERSON)
