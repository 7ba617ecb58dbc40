"""Listing an aligned corpus's idioms: the phrases that it least often translates word for word.

`literalness.py` measures the phrases. Here names are left out, the variants of one idiom are grouped, and
each idiom gets its usual translation and its words' *glosses*: their translations elsewhere.
"""

from __future__ import annotations

import gc
import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from mtfeat.corpus.memory_needs import FINDING_IDIOMS
from mtfeat.corpus.preparation_checks import refuse_unsegmented
from mtfeat.corpus.training_corpus import TrainingCorpus
from mtfeat.memory import release_idle_memory
from mtfeat.phrases.attested import WordPair, attested_wordings
from mtfeat.phrases.idiom_list import Idiom
from mtfeat.phrases.lexicon import Lexicon
from mtfeat.phrases.literalness import (
    AlignedWords,
    MeasuredPhrases,
    literalness,
    measure_phrases,
    usual_translations,
)
from mtfeat.phrases.stems import fold, stem, without_accents
from mtfeat.phrases.uses import Uses
from mtfeat.phrases.variants import group_variants
from mtfeat.phrases.words import first_sentences
from mtfeat.rules.arrays import Indices, Ragged
from mtfeat.text.unspaced import is_unspaced

_SAMPLED_USES = 200  # of a phrase, which are enough to show how it is usually written and translated
_MIN_COPIED_SHARE = 0.5  # a name's words are left untranslated in at least this share of their other uses
_MIN_PART_LETTERS = 4  # of a word inside a compound; shorter ones turn up by chance


def least_literal(corpus: TrainingCorpus) -> list[Idiom]:
    """List a corpus's idioms, the least literal first. Names are left out."""
    source_path, target_path, _ = corpus.paths
    refuse_unsegmented(first_sentences(corpus.source), source_path)
    refuse_unsegmented(first_sentences(corpus.target), target_path)
    FINDING_IDIOMS.require(len(corpus), len(corpus.source.ids) + len(corpus.target.ids))
    aligned = AlignedWords(corpus)
    del corpus  # its index would double the memory from here on, unless the caller keeps it anyway
    release_idle_memory()  # a saved index is mapped, so its pages can go even then
    idioms = _IdiomFinder(measure_phrases(aligned)).idioms()
    del aligned
    gc.collect()  # the finder's cached methods refer back to it, and would keep all its arrays alive
    return idioms


class _IdiomFinder:
    """The steps from measured phrases to idioms. In the methods, a phrase is its number among those."""

    def __init__(self, measured: MeasuredPhrases) -> None:
        self._measured = measured
        self._phrases = measured.phrases
        self._lexicon = Lexicon(measured.corpus)
        self._words = cache(self._phrases.words)
        self._expression = cache(self._find_expression)
        self._translation = cache(self._find_translation)

    def idioms(self) -> list[Idiom]:
        candidates = np.flatnonzero(self._measured.is_idiom).tolist()
        chosen = np.array([phrase for phrase in candidates if not self._is_name(phrase)], np.intp)
        groups = group_variants(
            self._phrases.take(chosen), lambda one, other: self._are_forms(chosen[one], chosen[other])
        )
        variants = [chosen[group] for group in groups]
        idioms = list(map(self._describe, variants, self._glosses(variants)))
        kept = [idiom for idiom in idioms if self._has_own_translation(idiom)]
        return sorted(self._with_attested(kept), key=lambda idiom: (idiom.literalness, idiom.phrase))

    def _with_attested(self, idioms: list[Idiom]) -> list[Idiom]:
        pairs = list(map(_gloss_pairs, idioms))
        wordings = attested_wordings(self._measured.corpus.target, set().union(*pairs))
        completed = []
        for idiom, own_pairs in zip(idioms, pairs, strict=True):
            attested: list[str] = []
            for pair in own_pairs:
                attested += wordings.get(pair, ())
            completed.append(replace(idiom, attested=sorted(attested)))
        return completed

    def _is_name(self, phrase: int) -> bool:
        """Tell whether a phrase looks like a name, by its capitals or by what a name does in a corpus."""
        if self._phrases.sample(phrase, _SAMPLED_USES).is_capitalised():
            return True
        first, *between, last = self._words(phrase)
        if not between and any(len(word) == 1 and is_unspaced(word) for word in (first, last)):
            return True  # a segmenter breaks a name that it does not know into single characters
        # Words such as "john" and "paul" are copied in their other uses.
        return all(
            self._lexicon.linked_words(word)[word] >= _MIN_COPIED_SHARE * measured.other_uses[phrase]
            for word, measured in ((first, self._measured.first), (last, self._measured.last))
        )

    def _are_forms(self, one: int, other: int) -> bool:
        """Tell whether two phrases differ only in the forms of words, or in one word and not in meaning."""
        word_pairs = zip(self._words(one), self._words(other), strict=True)
        differences = [(left, right) for left, right in word_pairs if left != right]
        if all(self._lexicon.same_lemma(*pair) for pair in differences):
            return True
        if len(differences) > 1:
            return False
        stems = self._translation_stems(one)
        return bool(stems) and stems == self._translation_stems(other)

    def _translation_stems(self, phrase: int) -> list[str]:
        return [stem(word) for word in fold(self._translation(phrase)).split()]

    def _find_expression(self, phrase: int) -> Uses:
        return self._phrases.sample(phrase, _SAMPLED_USES).whole_expression()

    def _find_translation(self, phrase: int) -> str:
        return self._lexicon.usual_translation(self._expression(phrase))

    def _glosses(self, groups: Sequence[Indices]) -> list[dict[str, list[str]]]:
        """For each group of variants, find how its content words are translated outside all of them."""
        positions: dict[tuple[int, str], list[int]] = defaultdict(list)  # by group and word
        for group, variants in enumerate(groups):
            for phrase in variants:
                first, *_, last = self._words(phrase)
                starts = self._phrases.starts[phrase]
                positions[group, first] += starts.tolist()
                positions[group, last] += (starts + self._phrases.lengths[phrase] - 1).tolist()
        rows = Ragged.of([sorted(set(row)) for row in positions.values()])
        links = usual_translations(self._measured.corpus, rows)
        stems = Ragged(links.indices, links.indptr)

        glosses: list[dict[str, list[str]]] = [{} for _ in groups]
        for row, (group, word) in enumerate(positions):
            if translations := self._lexicon.spell_out(word, stems[row].tolist()):
                glosses[group][word] = translations
        return glosses

    def _describe(self, variants: Indices, glosses: dict[str, list[str]]) -> Idiom:
        """Describe a group of variants by its first, which is the commonest."""
        # A fragment is not an idiom apart from its expression: "gas emissions" without "greenhouse".
        forms = [" ".join(self._expression(phrase).between_content_words()) for phrase in variants]
        literal_uses = self._measured.literal_uses[variants].sum()
        expected_uses = self._measured.expected_uses[variants].sum()
        return Idiom(
            phrase=self._expression(variants[0]).usual_spelling(),
            translation=self._translation(variants[0]),
            forms=list(dict.fromkeys(forms)),
            glosses=glosses,
            uses=self._phrases.take(variants).joint_count(),
            literalness=float(literalness(literal_uses, expected_uses)),
        )

    def _has_own_translation(self, idiom: Idiom) -> bool:
        """Tell whether the usual translation is really idiomatic.

        It is not if it only leaves a word's gloss out, or joins the glosses into a compound.
        """
        stems = {stem(gloss) for glosses in idiom.glosses.values() for gloss in glosses}
        words = fold(idiom.translation).split()
        content_stems = {stem(word) for word in words if self._lexicon.is_content_word(word)}
        is_shortened = bool(content_stems) and content_stems <= stems  # "month of May" as "mayo"
        return bool(words) and not is_shortened and not any(_is_compound(word, stems) for word in words)


def _gloss_pairs(idiom: Idiom) -> set[WordPair]:
    """Return the pairs of glosses with which a word-for-word rendering could start and end."""
    pairs: set[WordPair] = set()
    for form in idiom.forms:
        glosses = [idiom.glosses.get(word, ()) for word in form.split(" ")]
        for firsts, lasts in itertools.permutations(glosses, 2):
            pairs.update(itertools.product(firsts, lasts))
    return pairs


def _is_compound(word: str, stems: set[str]) -> bool:
    """Tell whether a word has a part with one of these stems, as "sudáfrica" and "mid-December" do."""
    if "-" in word:
        return any(stem(part) in stems for part in word.split("-"))
    return any(len(each) >= _MIN_PART_LETTERS and each in without_accents(word)[1:] for each in stems)
