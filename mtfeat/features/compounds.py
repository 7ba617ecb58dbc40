"""A feature that adds rules: each noun compound is translated through its paraphrases."""

from __future__ import annotations

import logging
import math
import os
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from mtfeat.default_models import COMPOSITION, PARAPHRASER, built_model
from mtfeat.errors import InputError
from mtfeat.features import Batch, Feature, NewRule, Sentence
from mtfeat.features.link_choices import swaps
from mtfeat.features.phrase_translation import KnownSides, PhraseTranslator, Tokens, Translation
from mtfeat.rules.arrays import Scores
from mtfeat.text.morphology import PREPOSITIONS
from mtfeat.text.tagging import load_tagger, tag_words
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from mtfeat.compounds.finding import Occurrence

logger = logging.getLogger(__name__)

_PARAPHRASES = 3  # of a reading; each is tried with and without "the"
_TRANSLATIONS = 10  # of a paraphrase
_RULES = 30  # of a compound
_PARAPHRASE_WEIGHT = 0.3  # of its log10 probability, in choosing the rules; as much as a rule's own has
_BARE_PROBABILITY = 0.3  # in that choice, for the nouns with no preposition
_LONGEST = 8  # tokens; the search is slow on words in many pieces
_REMEMBERED = 1 << 13


class _Paraphrase(NamedTuple):
    tokens: Tokens
    origins: list[int | None]  # for each token, its offset in the compound
    values: dict[str, float]


def _default(name: str, without: str) -> Path | Literal[False]:
    if (folder := built_model(name)) is None:
        logger.warning("Compounds %s, for want of a model. To build one: mtfeat setup %s", without, name)
    return folder or False


class Compounds(Feature):
    """Adds rules that translate "test flights" as the system would translate "flights for tests"."""

    names: Sequence[str] = (
        "Compound",  # 1 on each added rule
        "CompoundParaphrase",  # log10 of the paraphrase's probability
        "CompoundOther",  # its kind: a preposition other than "of"...
        "CompoundBare",  # ...or none
        "CompoundArticle",  # it has "the"
        "CompoundPlural",  # it makes the modifier plural
        "CompoundKnown",  # the grammar had a rule for the compound
        "CompoundScore",  # its compositionality in this sentence
        "CompoundSwap",  # on any rule: the words of compounds that it puts before their left neighbour
    )
    needs_tagger = True

    def __init__(self, model: StrPath | bool = True, paraphraser: StrPath | bool = True) -> None:
        """Each is a model's folder, True for the default one, or False for none."""
        from mtfeat.composition.model import load_model
        from mtfeat.compounds import load_paraphraser, prepositional_paraphrases

        self._found: dict[str, Path | Literal[False]] = {}
        if model is True:
            model = self._found["model"] = _default(COMPOSITION, "gives no compositionality score")
        if paraphraser is True:
            paraphraser = self._found["paraphraser"] = _default(PARAPHRASER, "uses plain paraphrases")
        for name, value in (("model", model), ("paraphraser", paraphraser)):
            if value is not False and not isinstance(value, str | os.PathLike):
                raise InputError(f"{name} is {value!r}. Give a model's folder, or false for none.")
        self._scorer = None if model is False else load_model(model).scorer("best")
        self.names = [name for name in self.names if self._scorer or name != "CompoundScore"]
        ranker = None if paraphraser is False else load_paraphraser(paraphraser)
        self._ranked = lru_cache(_REMEMBERED)(partial(prepositional_paraphrases, model=ranker))
        self._known: KnownSides = {}

    def found_settings(self) -> dict[str, Path | Literal[False]]:
        return self._found

    def settings(self) -> dict[str, Any]:
        return super().settings() | self._found

    def begin(self, has_sentences: bool, has_tags: bool) -> None:
        self._known = {}  # the rules may be another system's
        if not has_tags:
            load_tagger()
        if self._scorer:
            self._scorer.prepare(tags_given=has_tags)

    def _paraphrases(self, sentence: Sentence, compound: Occurrence) -> Iterator[_Paraphrase]:
        keys, spell = sentence.spelling.match_keys(sentence.tokens), sentence.spelling.token_of
        start = sentence.token_spans[compound.start][0]

        def paraphrase(parts: Sequence[tuple[str, int | None]], **values: float) -> _Paraphrase:
            return _Paraphrase(tuple(token for token, _ in parts), [at for _, at in parts], values)

        for reading in compound.readings:
            modifier, head = (
                [(keys[at], at - start) for word in part for at in range(*sentence.token_spans[word])]
                for part in reading
            )
            nouns = [sentence.words[part[-1]] for part in reading]
            for preposition, form, probability in self._ranked(*nouns)[:_PARAPHRASES]:
                if form != nouns[0] and len(modifier) > 1:
                    continue
                last = modifier if form == nouns[0] else [(spell(form), modifier[0][1])]
                for link in ([preposition], [preposition, "the"]):
                    yield paraphrase(
                        [*head, *((spell(word), None) for word in link), *last],
                        CompoundParaphrase=math.log10(max(probability, 1e-9)),
                        CompoundOther=preposition != "of",
                        CompoundArticle=len(link) > 1,
                        CompoundPlural=form != nouns[0],
                    )
            yield paraphrase([*head, *modifier], CompoundBare=1)

    def lookups(self, sentence: Sentence) -> Iterator[Tokens]:
        for compound in _compounds(sentence):
            yield _tokens(sentence, compound)
            yield from (paraphrase.tokens for paraphrase in self._paraphrases(sentence, compound))

    def _scores(self, sentence: Sentence, compounds: Sequence[Occurrence]) -> Scores:
        if self._scorer is None:
            return np.full(len(compounds), np.nan)
        spans = [each[:2] for each in compounds]
        return self._scorer.score_spans(sentence.words, spans, sentence.tags).astype(np.float64)

    def new_rules(self, batch: Batch, found: Batch) -> Iterator[NewRule]:
        sentence = batch.sentence
        if sentence is None or not (compounds := _compounds(sentence)):
            return
        leaning = {sentence.spelling.token_of(word) for word in (*PREPOSITIONS, "the")}
        translator = PhraseTranslator(found, _TRANSLATIONS, self._known, leaning)
        sources, scores = [_tokens(sentence, each) for each in compounds], self._scores(sentence, compounds)
        for source in dict.fromkeys(sources):
            places = [at for at, each in enumerate(sources) if each == source]
            best = _best(translator, self._paraphrases(sentence, compounds[places[0]]))
            known = translator.rules(source)
            translator.fix(source, [*known, *(translation for translation, _ in best)])  # for three words
            shared: dict[str, float] = {"Compound": 1, "CompoundKnown": bool(known)}
            if np.isfinite(scores[places]).any():
                shared["CompoundScore"] = round(float(np.nanmean(scores[places])), 4)
            for each, values in best:
                yield NewRule(source, each.target, each.links, each.scores, shared | values, each.label)

    def rule_arrays(self, batch: Batch) -> dict[str, Scores]:
        """The grammar's own rules compete with the added ones, so all are told apart by their word order."""
        arrays = dict.fromkeys(self.names, np.full(batch.rule_count, np.nan))
        sentence = batch.sentence
        if sentence is None or not (compounds := _compounds(sentence)):
            return arrays
        keys = sentence.spelling.match_keys(sentence.tokens)
        swapped = swaps(np.concatenate([batch.word_links, batch.gap_links]), len(batch.source.values))
        left, right = batch.source.values[swapped - 1], batch.source.values[swapped]
        inside = np.zeros(len(swapped), bool)
        for compound in compounds:
            at = sentence.token_spans[compound.start][1]
            before, after = (ids == batch.word_id(keys[at - back]) for ids, back in ((left, 1), (right, 0)))
            inside |= (before & (after | (right < 0))) | ((left < 0) & after)
        counts = np.bincount(batch.source.rows[swapped[inside]], minlength=batch.rule_count)
        return arrays | {"CompoundSwap": np.where(counts > 0, counts, np.nan)}


def _compounds(sentence: Sentence) -> list[Occurrence]:
    from mtfeat.compounds.finding import find_compounds

    found = find_compounds(sentence.words, sentence.tags or _tags(tuple(sentence.words)))
    return [each for each in found if len(_tokens(sentence, each)) <= _LONGEST]


@lru_cache(_REMEMBERED)
def _tags(words: tuple[str, ...]) -> list[str]:
    return tag_words(words) if words else []


def _tokens(sentence: Sentence, compound: Occurrence) -> Tokens:
    start, end = sentence.token_spans[compound.start][0], sentence.token_spans[compound.end - 1][1]
    return tuple(sentence.spelling.match_keys(sentence.tokens[start:end]))


def _best(
    translator: PhraseTranslator, paraphrases: Iterator[_Paraphrase]
) -> list[tuple[Translation, dict[str, float]]]:
    """Distinct translations, linked to the compound's own words, each with the values of its paraphrase."""
    options = []
    for tokens, origins, values in paraphrases:
        prior = _PARAPHRASE_WEIGHT * values.get("CompoundParaphrase", math.log10(_BARE_PROBABILITY))
        for each in translator.translate(tokens):
            links = tuple(sorted((at, j) for i, j in each.links if (at := origins[i]) is not None))
            if not each.links or {at for at, _ in links} >= set(origins) - {None}:  # no noun is dropped
                options.append((each.cost - prior, each._replace(links=links), values))
    best: dict[object, tuple[Translation, dict[str, float]]] = {}
    for _, each, values in sorted(options, key=lambda option: option[0]):
        best.setdefault(each.target, (each, values))
    return list(best.values())[:_RULES]
