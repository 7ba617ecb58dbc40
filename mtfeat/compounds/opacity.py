"""Spotting opaque compounds by their definitions: WordNet's for "fire ant" says nothing like "fire"."""

from __future__ import annotations

import re

from mtfeat.compounds.features import STEM_LENGTH
from mtfeat.compounds.files import Compound
from mtfeat.compounds.neighbours import Embeddings
from mtfeat.compounds.nouns import lemma_and_number
from mtfeat.compounds.wordnet import Taxonomy
from mtfeat.text import morphology

_MIN_COSINE = 0.3  # between a noun and a word of the definition, for that word to stand for it


def _mentions(definition: str, noun: str, vectors: Embeddings | None) -> bool:
    """Tell whether a definition has the noun, a word derived from it, or one close to it in meaning."""
    all_words = re.findall("[a-z]+", definition.lower())
    words = [word for word in all_words if word not in morphology.FUNCTION_WORDS]
    stems = (noun[:STEM_LENGTH], morphology.verb_lemma(noun)[:STEM_LENGTH])
    if any(word.startswith(stems) or morphology.singular(word) == noun for word in words):
        return True
    if vectors is None:
        return False
    cosines = vectors.of(words) @ vectors.of([noun])[0]
    return bool((cosines >= _MIN_COSINE).any())


def opaque_definition(compound: Compound, taxonomy: Taxonomy, vectors: Embeddings | None) -> str | None:
    """Return WordNet's definition of a compound, if it has one and the two nouns account for no sense.

    A noun accounts for a sense whose definition mentions it. The head also does if the sense is a kind of it.
    """
    modifier, _ = lemma_and_number(compound.modifier.lower(), taxonomy)
    head, _ = lemma_and_number(compound.head.lower(), taxonomy)
    spellings = (str(compound).lower(), f"{compound.modifier.lower()} {head}")
    senses = next((taxonomy.compounds[text] for text in spellings if text in taxonomy.compounds), [])
    for sense, definition in senses:
        is_kind_of_head = not taxonomy.ancestors(sense).isdisjoint(taxonomy.senses_of(head))
        has_head = is_kind_of_head or _mentions(definition, head, vectors)
        if has_head and _mentions(definition, modifier, vectors):
            return None
    if not senses:
        return None
    _, first_definition = senses[0]
    return first_definition
