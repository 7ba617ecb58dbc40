"""Listing an aligned corpus's idioms: the phrases that it least often translates word for word."""

from __future__ import annotations

from functools import cache

import numpy as np

from mtfeat.corpus.input_text import refuse_unsegmented
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.phrases.idiom_list import Idiom
from mtfeat.phrases.lexicon import Lexicon
from mtfeat.phrases.literalness import MeasuredPhrases, MeasuredWord, literalness, measure_phrases
from mtfeat.phrases.uses import Uses
from mtfeat.phrases.variants import group_variants
from mtfeat.phrases.words import first_sentences, fold, stem, without_accents
from mtfeat.rules.arrays import Indices

_SAMPLED_USES = 200  # of a phrase, which are enough to show how it is usually written and translated
_MIN_COPIED_SHARE = 0.5  # of the other uses of a word in a name
_MIN_PART_LETTERS = 4  # of a word inside a compound; shorter ones turn up by chance


def least_literal(corpus: TrainingCorpus) -> list[Idiom]:
    """List a corpus's idioms, the least literal first. Names are left out."""
    for text, path in zip((corpus.source, corpus.target), corpus.paths, strict=False):
        refuse_unsegmented(first_sentences(text), path)
    return _IdiomFinder(measure_phrases(corpus)).idioms()


class _IdiomFinder:
    """In the methods, a phrase is its number among the measured ones."""

    def __init__(self, measured: MeasuredPhrases) -> None:
        self._measured = measured
        self._phrases = measured.phrases
        self._lexicon = Lexicon(measured.corpus)
        self._words = cache(self._phrases.words)
        self._translation = cache(self._find_translation)

    def idioms(self) -> list[Idiom]:
        candidates = np.flatnonzero(self._measured.is_idiom).tolist()
        chosen = np.array([phrase for phrase in candidates if not self._is_name(phrase)], np.intp)
        groups = group_variants(
            self._phrases.take(chosen), lambda one, other: self._are_forms(chosen[one], chosen[other])
        )
        idioms = [self._describe(chosen[group]) for group in groups]
        kept = [idiom for idiom in idioms if idiom.translation and not _becomes_compound(idiom)]
        return sorted(kept, key=lambda idiom: (idiom.literalness, idiom.phrase))

    def _is_name(self, phrase: int) -> bool:
        """Tell whether both words have capitals or, as case may be lost, are copied in their other uses."""
        if self._phrases.sample(phrase, _SAMPLED_USES).is_capitalised():
            return True
        return all(
            self._lexicon.linked_words(text)[text] >= _MIN_COPIED_SHARE * word.other_uses[phrase]
            for text, word in self._content_words(phrase)
        )

    def _content_words(self, phrase: int) -> list[tuple[str, MeasuredWord]]:
        first, *_, last = self._words(phrase)
        return [(first, self._measured.first), (last, self._measured.last)]

    def _are_forms(self, one: int, other: int) -> bool:
        """Tell whether two phrases differ only in the forms of words, or in one word and not in meaning."""
        word_pairs = zip(self._words(one), self._words(other), strict=True)
        differences = [(left, right) for left, right in word_pairs if left != right]
        if all(self._lexicon.same_lemma(*pair) for pair in differences):
            return True
        if len(differences) > 1:
            return False
        stems = [stem(word) for word in fold(self._translation(one)).split()]
        return bool(stems) and stems == [stem(word) for word in fold(self._translation(other)).split()]

    def _expression(self, phrase: int) -> Uses:
        return self._phrases.sample(phrase, _SAMPLED_USES).whole_expression()

    def _find_translation(self, phrase: int) -> str:
        return self._lexicon.usual_translation(self._expression(phrase))

    def _describe(self, variants: Indices) -> Idiom:
        """Describe a group of variants by its first, which is the commonest."""
        glosses: dict[str, list[str]] = {}
        for phrase in variants:
            for text, word in self._content_words(phrase):
                if translations := self._lexicon.spell_out(text, word.usual_stems(phrase)):
                    glosses.setdefault(text, translations)
        literal_uses = self._measured.literal_uses[variants].sum()
        expected_uses = self._measured.expected_uses[variants].sum()
        return Idiom(
            phrase=self._expression(variants[0]).usual_spelling(),
            translation=self._translation(variants[0]),
            forms=[" ".join(self._words(phrase)) for phrase in variants],
            glosses=glosses,
            uses=self._phrases.take(variants).joint_count(),
            literalness=float(literalness(literal_uses, expected_uses)),
        )


def _becomes_compound(idiom: Idiom) -> bool:
    """Tell whether the translation only joins literal words into one, as "sudáfrica" does."""
    stems = [stem(gloss) for glosses in idiom.glosses.values() for gloss in glosses]
    for word in without_accents(fold(idiom.translation)).split():
        if "-" in word and any(stem(part) in stems for part in word.split("-")):
            return True
        if any(len(each) >= _MIN_PART_LETTERS and each in word[1:] for each in stems):
            return True
    return False
