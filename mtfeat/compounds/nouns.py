"""What grammatical output needs to know about a noun: its spelling, number and article."""

from __future__ import annotations

from dataclasses import dataclass

from mtfeat.compounds.corpus_statistics import CorpusStatistics
from mtfeat.compounds.relations import NOUN_FORMS
from mtfeat.compounds.wordnet import Taxonomy
from mtfeat.text import morphology

# The numbers of WordNet's lexicographer files, which are broad semantic classes.
_PERSON = 18
_OFTEN_MASS = frozenset({4, 7, 9, 12, 13, 19, 21, 22, 26, 27})  # act, attribute, food, substance and the like

_MIN_OCCURRENCES = 8  # after a preposition, for the corpus to decide a noun's article and number
_MIN_BARE_SHARE = 0.4  # of its singular occurrences, for a noun to take no article
_MIN_PLURAL_SHARE = 0.12  # for a plural to be offered
# These are the plural's shares where the corpus cannot decide, and the prior where it can.
_MASS_PLURAL_SHARE = 0.05
_COUNT_PLURAL_SHARE = 0.4
_PRIOR_PLURAL_SHARE = 0.3


@dataclass(frozen=True)
class Noun:
    """A compound's modifier or head, as a paraphrase will write it."""

    text: str
    lemma: str
    is_plural: bool
    plural: str | None  # the plural of a singular noun, if it is in use
    article: str  # "", "a" or "the"
    plural_share: float  # of its occurrences after a preposition
    is_person: bool


def _spelling(typed: str, taxonomy: Taxonomy, all_capitals: bool) -> str:
    """Return a noun as it should be written: capitals stay on names and abbreviations only."""
    lower = typed.lower()
    if typed == lower:
        return typed
    if typed.isupper() and len(typed) <= 4 and not all_capitals:  # an abbreviation
        return typed
    if lower in taxonomy.names:
        return taxonomy.names[lower]
    if not all_capitals and "-" in typed and all(part.istitle() for part in typed.split("-")):
        is_common = lower in taxonomy.senses or lower.replace("-", "") in taxonomy.senses
        return lower if is_common else typed
    common = taxonomy.senses_of(morphology.singular(lower)) or morphology.lemmas(lower, "NOUN")
    return lower if common else typed


def _category(lemma: str, taxonomy: Taxonomy) -> int | None:
    """Return the lexicographer file of the noun's commonest sense."""
    return next((taxonomy.category[sense] for sense in taxonomy.senses_of(lemma)), None)


def _name_article(text: str) -> str:
    """Return a name's article: the FBI and the iPhone, but NASA and Paris."""
    spelt_out = text.isupper() and len(text.replace(".", "")) <= 3
    return "the" if spelt_out or text[0].islower() else ""


def lemma_and_number(lower: str, taxonomy: Taxonomy) -> tuple[str, bool]:
    """Return the lemma, and whether the word takes a plural verb."""
    lemma = morphology.singular(lower)
    if lower in ("people", "police", "cattle", "clothes", "trousers", "scissors"):
        return lower, True
    if lower.endswith("ics") and _category(lower[:-1], taxonomy) == _PERSON:  # mechanics, critics
        return lower[:-1], True
    if lower in taxonomy.senses and (lower.endswith("ics") or lower in taxonomy.names):
        return lower, False
    return lemma, lemma != lower


def _article_and_plural_share(
    lemma: str, category: int | None, statistics: CorpusStatistics | None
) -> tuple[str, float]:
    """Return the singular's usual article, and the share of the noun's occurrences that are plural."""
    counts = statistics.count("form", lemma, NOUN_FORMS) if statistics else [0] * len(NOUN_FORMS)
    bare, indefinite, definite, plural = counts
    singular = bare + indefinite + definite
    if singular + plural >= _MIN_OCCURRENCES:
        share = (plural + _PRIOR_PLURAL_SHARE) / (singular + plural + 1)
        if bare > _MIN_BARE_SHARE * singular:
            return "", share
        article = "a" if indefinite > definite / 2 else "the"
        return article, share
    if lemma.endswith("ing") or (category in _OFTEN_MASS and morphology.may_be_mass(lemma)):
        return "", _MASS_PLURAL_SHARE
    if category is None:  # WordNet lacks the noun, so its plural is a risk
        return "the", _MASS_PLURAL_SHARE
    return "the", _COUNT_PLURAL_SHARE


def describe(
    typed: str, taxonomy: Taxonomy, statistics: CorpusStatistics | None, all_capitals: bool = False
) -> Noun:
    """Analyse a noun as the user typed it. In a compound that is `all_capitals`, none is an abbreviation."""
    text = _spelling(typed, taxonomy, all_capitals)
    if text.isupper():  # an abbreviation's last S is no plural
        lemma = text.lower()
        is_plural = False
    else:
        lemma, is_plural = lemma_and_number(text.lower(), taxonomy)
    category = _category(lemma, taxonomy)
    has_capitals = text != text.lower()
    plural = None
    if is_plural:
        article = ""
        plural_share = 1.0
    elif has_capitals or lemma in taxonomy.names:
        article = _name_article(text) if has_capitals else ""
        plural_share = 0.0
    else:
        article, plural_share = _article_and_plural_share(lemma, category, statistics)
        if plural_share >= _MIN_PLURAL_SHARE:
            plural = morphology.plural(lemma)
    return Noun(text, lemma, is_plural, plural, article, plural_share, is_person=category == _PERSON)
