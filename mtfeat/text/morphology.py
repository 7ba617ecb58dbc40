"""English word forms, from lemminflect's tables, with regular rules for the words that they lack."""

from __future__ import annotations

import functools
import re

PREPOSITIONS = frozenset(
    "about above across after against along among around as at before behind below beside between by "  # noqa: SIM905
    "during for from in inside into like near of off on onto out outside over per through throughout to "
    "toward towards under up upon via with within without".split()
)
BE = frozenset({"is", "are", "was", "were", "be", "been", "being"})
HAVE = frozenset({"has", "have", "had"})
MODALS = frozenset({"can", "could", "may", "might", "must", "shall", "should", "will", "would"})
RELATIVES = frozenset({"that", "which", "who"})
FUNCTION_WORDS = PREPOSITIONS.union(BE, HAVE, MODALS, RELATIVES) | frozenset(
    "a an the this these those each every some any no all both either neither other another such much many "  # noqa: SIM905
    "more most less few i me my we us our you your he him his she her it its they them their whom whose what "
    "when where why how there here and or but nor so if because although though while whether than then "
    "since until unless despite not also only just very too even however am do does did having "
    "s t 's 't 're 've 'll 'd 'm n't".split()
)

_HEAD_FIRST = re.compile(r"(\w+)(-(?:in|of|at)-\w+)")  # mother-in-law
# Beginnings that take "an": a vowel, but not as in "unit", "euro" or "one"; a silent h; x-ray; 8, 11 and 18.
_AN = re.compile(
    r"(?!uni[^nm]|u[bcfklrst][aeiou]|eu|ewe|one\b|once)[aeiou]|hour|honest|hono|heir|x-|8|1[18]\b"
)


@functools.lru_cache(1 << 18)
def lemmas(word: str, part: str) -> tuple[str, ...]:
    """Return the lemmas of a lower-case word as a NOUN, VERB or ADJ, or none if it is not listed as one."""
    from lemminflect import getAllLemmas

    return tuple(getAllLemmas(word, part).get(part, ()))


@functools.lru_cache(1 << 16)
def forms(lemma: str, part: str) -> dict[str, tuple[str, ...]]:
    """Return a lemma's listed forms by Penn tag."""
    from lemminflect import getAllInflections

    found = dict(getAllInflections(lemma, part))
    if "VBD" in found:
        found.setdefault("VBN", found["VBD"])
    return found


def add_s(word: str) -> str:
    if re.search(r"(s|x|z|ch|sh)$", word):
        return word + "es"
    return word[:-1] + "ies" if re.search(r"[^aeiou]y$", word) else word + "s"


def inflections(word: str) -> set[str]:
    """Return a lower-case word with its plurals, its possessive and its verb forms."""
    found = {word, f"{word}'s", "people" if word == "person" else add_s(word)}
    for part in ("NOUN", "VERB"):
        for spellings in forms(word, part).values():
            found.update(spellings)
    return found


def singular(noun: str) -> str:
    """Return the singular of a noun that may be plural."""
    if head_first := _HEAD_FIRST.fullmatch(noun):
        return singular(head_first[1]) + head_first[2]
    stem, hyphen, last = noun.rpartition("-")
    if listed := lemmas(last, "NOUN"):
        return stem + hyphen + listed[0]
    if len(last) < 4 or not re.search(r"[^sui]s$", last):  # gas, glass, virus and crisis are singular
        return noun
    return re.sub(r"(?<=[^aeiou])ies$", "y", noun) if noun.endswith("ies") else _strip_s(noun)


def _strip_s(noun: str) -> str:
    return noun[:-2] if re.search(r"(ss|x|ch|sh)es$", noun) else noun[:-1]


def plural(noun: str) -> str | None:
    """Return the plural of a singular noun, or None if it is listed without a distinct one."""
    if head_first := _HEAD_FIRST.fullmatch(noun):
        head = plural(head_first[1])
        return None if head is None else head + head_first[2]
    stem, hyphen, last = noun.rpartition("-")
    listed = forms(last, "NOUN").get("NNS")
    form = listed[0] if listed else add_s(last)
    return None if form == last else stem + hyphen + form


def verb_lemma(word: str) -> str:
    return next(iter(lemmas(word, "VERB")), word)


def verb_tags(word: str) -> set[str]:
    """Return the Penn tags that the word can have as a verb."""
    tags: set[str] = set()
    for lemma in lemmas(word, "VERB"):
        tags.update(tag for tag, spellings in forms(lemma, "VERB").items() if word in spellings)
    return tags


def inflect_verb(lemma: str, tag: str) -> str | None:
    return next(iter(forms(lemma, "VERB").get(tag, ())), None)


def agree(verb: str, is_plural: bool) -> str:
    """Return a finite verb in the form that its subject's number asks for."""
    for one, many in (("is", "are"), ("was", "were"), ("has", "have")):
        if verb in (one, many):
            return many if is_plural else one
    if verb in MODALS or not verb_tags(verb) & {"VBZ", "VB", "VBP"}:
        return verb
    lemma = verb_lemma(verb)
    if is_plural:
        return lemma
    return inflect_verb(lemma, "VBZ") or add_s(lemma)


def indefinite_article(word: str) -> str:
    first = word.split("-")[0]
    if first.isupper() and (len(first) <= 3 or not re.search("[AEIOU]", first)):  # said letter by letter
        return "an" if first[0] in "AEFHILMNORSX" else "a"
    return "an" if _AN.match(word.lower()) else "a"


def may_be_mass(noun: str) -> bool:
    """Tell whether a noun may be a mass noun, which the tables list as its own plural."""
    return noun in forms(noun, "NOUN").get("NNS", ())
