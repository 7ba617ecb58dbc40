"""Compounds: a feature that adds rules, which translate each noun compound through its paraphrases.

1. `compounds/finding.py` finds the compounds of an English sentence, such as "test flights".
2. Each gets its likeliest paraphrases with a preposition, with and without "the", and also "flights test".
3. `phrase_translation.py` translates those with the system's own rules.
4. The best translations become rules over the compound. Each has the summed scores of the rules that made
   it, and their word alignment.

A compound with a word that the system cannot translate gets no rule. With subwords, a preposition or a
plural is of use only if it is one piece.
"""

from __future__ import annotations

import logging
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np

from mtfeat.default_models import COMPOSITION, PARAPHRASER, built_model
from mtfeat.errors import InputError
from mtfeat.features import Batch, Feature, NewRule, Sentence
from mtfeat.features.alignment_events import swaps
from mtfeat.features.phrase_translation import PhraseTranslator, RuleCache, Tokens, Translation
from mtfeat.rules.arrays import Scores
from mtfeat.text.morphology import PREPOSITIONS
from mtfeat.text.tagging import load_tagger, tag_words
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.compounds.finding import Occurrence

logger = logging.getLogger(__name__)

_PARAPHRASES_PER_BRACKETING = 3  # each is tried with and without "the"
_TRANSLATIONS_PER_PARAPHRASE = 10
_RULES_PER_COMPOUND = 30
_MAX_TOKENS = 8  # in a compound; the search is slow on words that have many subwords
_CACHE_SIZE = 1 << 13
_SCORE_DECIMALS = 4
_MIN_PROBABILITY = 1e-9  # keeps the logarithm finite

# In choosing a compound's rules, a paraphrase's log10 probability weighs as much as a rule's own does.
_PARAPHRASE_WEIGHT = 0.3
_BARE_PROBABILITY = 0.3  # of the paraphrase with no preposition, which the paraphraser does not rank

# A paraphrase's token, and the offset in the compound of the token that it comes from. Added words have None.
_TracedToken: TypeAlias = tuple[str, int | None]


class _Paraphrase(NamedTuple):
    traced_tokens: list[_TracedToken]
    values: dict[str, float]  # of the feature, for the rules that are made from it

    @property
    def tokens(self) -> Tokens:
        return tuple(token for token, _ in self.traced_tokens)


class _Option(NamedTuple):
    """A translation of a compound by way of one paraphrase."""

    cost: float  # of the translation and the paraphrase together
    translation: Translation  # aligned to the compound's own tokens
    values: dict[str, float]


def _default_model(name: str, consequence: str) -> Path | Literal[False]:
    """Find the folder of a model that `mtfeat setup` builds, or warn of what follows from its absence."""
    folder = built_model(name)
    if folder is None:
        logger.warning("Compounds %s, for want of a model. To build one: mtfeat setup %s", consequence, name)
        return False
    return folder


class Compounds(Feature):
    """Added rules that translate "test flights" as the system would translate "flights for tests"."""

    descriptions = {
        "Compound": "1 on each added rule",
        "CompoundParaphrase": "log10 of the paraphrase's probability",
        "CompoundOther": '1 if the paraphrase has a preposition other than "of"',
        "CompoundBare": "1 if the paraphrase has no preposition",
        "CompoundArticle": '1 if the paraphrase has "the"',
        "CompoundPlural": "1 if the paraphrase makes the modifier plural",
        "CompoundKnown": "1 if the grammar had a rule for the compound",
        "CompoundScore": "the compound's compositionality in this sentence",
        "CompoundSwap": "on any rule, the words of compounds that it puts before their left neighbour",
    }
    names: Sequence[str] = tuple(descriptions)
    needs_tagger = True

    def __init__(self, model: StrPath | bool = True, paraphraser: StrPath | bool = True) -> None:
        """Give each model as a folder, as True for the default one, or as False for none."""
        from mtfeat.composition.model import load_model
        from mtfeat.compounds import load_paraphraser, prepositional_paraphrases

        settings = self.resolve_settings({"model": model, "paraphraser": paraphraser})
        self._scorer = None
        if settings["model"] is not False:
            self._scorer = load_model(settings["model"]).scorer("best")
        self.names = [name for name in self.names if self._scorer or name != "CompoundScore"]
        ranker = None
        if settings["paraphraser"] is not False:
            ranker = load_paraphraser(settings["paraphraser"])
        self._ranked_paraphrases = lru_cache(_CACHE_SIZE)(partial(prepositional_paraphrases, model=ranker))
        self._rule_cache: RuleCache = {}

    @classmethod
    def resolve_settings(cls, settings: Mapping[str, Any]) -> Mapping[str, Any]:
        """Put the default models' folders in place of True, so that they are cached and exported as files."""
        resolved = {"model": True, "paraphraser": True, **settings}
        if resolved["model"] is True:
            resolved["model"] = _default_model(COMPOSITION, "gives no compositionality score")
        if resolved["paraphraser"] is True:
            resolved["paraphraser"] = _default_model(PARAPHRASER, "uses plain paraphrases")
        for name, value in resolved.items():
            if value is not False and not isinstance(value, str | os.PathLike):
                raise InputError(f"{name} is {value!r}. Give a model's folder, or false for none.")
        return resolved

    def begin(self, has_sentences: bool, has_tags: bool) -> None:
        self._rule_cache = {}  # the rules may be another system's
        if not has_tags:
            load_tagger()
        if self._scorer:
            self._scorer.prepare(tags_given=has_tags)

    def lookups(self, sentence: Sentence) -> Iterator[Tokens]:
        """Yield the phrases whose rules `new_rules` needs: each compound, and its paraphrases."""
        for compound in _find_compounds(sentence):
            yield _compound_tokens(sentence, compound)
            for paraphrase in self._paraphrases(sentence, compound):
                yield paraphrase.tokens

    def new_rules(self, batch: Batch, found: Batch) -> Iterator[NewRule]:
        """Yield each compound's new rules. `found` holds the system's rules for the phrases of `lookups`."""
        sentence = batch.sentence
        if sentence is None:
            return
        compounds = _find_compounds(sentence)
        if not compounds:
            return
        function_words = {sentence.spelling.token_of(word) for word in (*PREPOSITIONS, "the")}
        translator = PhraseTranslator(found, _TRANSLATIONS_PER_PARAPHRASE, self._rule_cache, function_words)
        compositionality = self._compositionality(sentence, compounds)
        occurrences: dict[Tokens, list[int]] = {}
        for index, compound in enumerate(compounds):
            occurrences.setdefault(_compound_tokens(sentence, compound), []).append(index)

        for source, indices in occurrences.items():
            options = _best_options(translator, self._paraphrases(sentence, compounds[indices[0]]))
            grammar_rules = translator.rules(source)
            # Compounds of three words come after those of two, and may build on their new rules.
            translator.set_translations(source, grammar_rules + [option.translation for option in options])
            shared_values: dict[str, float] = {"Compound": 1, "CompoundKnown": bool(grammar_rules)}
            scores = compositionality[indices]
            if np.isfinite(scores).any():
                shared_values["CompoundScore"] = round(float(np.nanmean(scores)), _SCORE_DECIMALS)
            for option in options:
                rule = option.translation
                values = shared_values | option.values
                yield NewRule(source, rule.target, rule.alignment, rule.scores, values, rule.label)

    def rule_arrays(self, batch: Batch) -> dict[str, Scores]:
        """Give `CompoundSwap` to every rule, since the grammar's own rules compete with the added ones."""
        arrays = dict.fromkeys(self.names, np.full(batch.rule_count, np.nan))
        sentence = batch.sentence
        if sentence is None:
            return arrays
        compounds = _find_compounds(sentence)
        if not compounds:
            return arrays
        tokens = sentence.spelling.match_keys(sentence.tokens)
        swapped = swaps(np.concatenate([batch.word_links, batch.gap_links]), len(batch.source.values))
        left = batch.source.values[swapped - 1]
        right = batch.source.values[swapped]

        # A swap counts if it is between a compound's first two words, of which one may be in a nonterminal.
        # A nonterminal's id is below 0.
        in_compound = np.zeros(len(swapped), bool)
        for compound in compounds:
            _, first_word_end = sentence.token_spans[compound.start]
            left_matches = left == batch.word_id(tokens[first_word_end - 1])
            right_matches = right == batch.word_id(tokens[first_word_end])
            in_compound |= left_matches & (right_matches | (right < 0))
            in_compound |= right_matches & (left < 0)
        counts = np.bincount(batch.source.rows[swapped[in_compound]], minlength=batch.rule_count)
        return arrays | {"CompoundSwap": np.where(counts > 0, counts, np.nan)}

    def _paraphrases(self, sentence: Sentence, compound: Occurrence) -> Iterator[_Paraphrase]:
        """Yield "flights for tests", "flights for the tests", "flights test" and so on for "test flights"."""
        spelling = sentence.spelling
        tokens = spelling.match_keys(sentence.tokens)
        compound_start, _ = sentence.token_spans[compound.start]

        def traced_tokens(word_positions: Sequence[int]) -> list[_TracedToken]:
            positions: list[int] = []
            for word in word_positions:
                positions += range(*sentence.token_spans[word])
            return [(tokens[position], position - compound_start) for position in positions]

        for modifier_positions, head_positions in compound.bracketings:
            modifier = traced_tokens(modifier_positions)
            head = traced_tokens(head_positions)
            modifier_noun = sentence.words[modifier_positions[-1]]
            head_noun = sentence.words[head_positions[-1]]
            ranked = self._ranked_paraphrases(modifier_noun, head_noun)
            for preposition, modifier_form, probability in ranked[:_PARAPHRASES_PER_BRACKETING]:
                is_plural = modifier_form != modifier_noun
                if is_plural and len(modifier) > 1:  # only a single token can be replaced by its plural
                    continue
                inflected = modifier
                if is_plural:
                    _, offset = modifier[0]
                    inflected = [(spelling.token_of(modifier_form), offset)]
                for added_words in ([preposition], [preposition, "the"]):
                    added = [(spelling.token_of(word), None) for word in added_words]
                    values = {
                        "CompoundParaphrase": math.log10(max(probability, _MIN_PROBABILITY)),
                        "CompoundOther": preposition != "of",
                        "CompoundArticle": len(added_words) > 1,
                        "CompoundPlural": is_plural,
                    }
                    yield _Paraphrase([*head, *added, *inflected], values)
            yield _Paraphrase([*head, *modifier], {"CompoundBare": 1})

    def _compositionality(self, sentence: Sentence, compounds: Sequence[Occurrence]) -> Scores:
        """Score each compound in its sentence, or give nan."""
        if self._scorer is None:
            return np.full(len(compounds), np.nan)
        spans = [(compound.start, compound.end) for compound in compounds]
        return self._scorer.score_spans(sentence.words, spans, sentence.tags).astype(np.float64)


def _find_compounds(sentence: Sentence) -> list[Occurrence]:
    from mtfeat.compounds.finding import find_compounds

    tags = sentence.tags or _cached_tags(tuple(sentence.words))
    compounds = find_compounds(sentence.words, tags)
    return [compound for compound in compounds if len(_compound_tokens(sentence, compound)) <= _MAX_TOKENS]


@lru_cache(_CACHE_SIZE)
def _cached_tags(words: tuple[str, ...]) -> list[str]:
    return tag_words(words) if words else []


def _compound_tokens(sentence: Sentence, compound: Occurrence) -> Tokens:
    start, _ = sentence.token_spans[compound.start]
    _, end = sentence.token_spans[compound.end - 1]
    return tuple(sentence.spelling.match_keys(sentence.tokens[start:end]))


def _translation_options(translator: PhraseTranslator, paraphrase: _Paraphrase) -> Iterator[_Option]:
    """Yield the paraphrase's translations, except those that leave a token of the compound unaligned."""
    log_probability = paraphrase.values.get("CompoundParaphrase", math.log10(_BARE_PROBABILITY))
    origins = [origin for _, origin in paraphrase.traced_tokens]
    compound_offsets = set(origins) - {None}
    for translation in translator.translate(paraphrase.tokens):
        alignment = []
        for source_position, target_position in translation.alignment:
            origin = origins[source_position]
            if origin is not None:
                alignment.append((origin, target_position))
        unaligned = compound_offsets - {origin for origin, _ in alignment}
        if translation.alignment and unaligned:  # a table with no alignments cannot be held to this
            continue
        cost = translation.cost - _PARAPHRASE_WEIGHT * log_probability
        yield _Option(cost, translation._replace(alignment=tuple(sorted(alignment))), paraphrase.values)


def _best_options(translator: PhraseTranslator, paraphrases: Iterator[_Paraphrase]) -> list[_Option]:
    """Choose a compound's best distinct translations, over all its paraphrases."""
    options: list[_Option] = []
    for paraphrase in paraphrases:
        options += _translation_options(translator, paraphrase)
    best_by_target: dict[object, _Option] = {}
    for option in sorted(options, key=lambda option: option.cost):
        best_by_target.setdefault(option.translation.target, option)
    return list(best_by_target.values())[:_RULES_PER_COMPOUND]
