"""Literalness: how often the training corpus translates a rule's phrases word for word."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mtfeat.features import Feature, Sentence, Side, TrainingCorpus
from mtfeat.phrases.literalness import AlignedWords, measure_phrases
from mtfeat.phrases.stems import fold
from mtfeat.phrases.uses import MAX_LENGTH

_DECIMALS = 4


class Literalness(Feature):
    """How literally the corpus translates the rule's phrases, with a penalty on rules that split an idiom."""

    descriptions = {
        "Literalness": "how much more literally than the average phrase the rule's phrases are translated",
        "SplitIdiom": "the idioms that the rule starts but does not finish, each counted as 1 - literalness",
    }
    names = tuple(descriptions)
    needs_corpus = True

    def train(self, corpus: TrainingCorpus) -> dict[str, Any]:
        measured = measure_phrases(AlignedWords(corpus))
        phrases = [" ".join(measured.phrases.words(phrase)) for phrase in range(len(measured.phrases))]
        if not phrases:
            return {"scores": {}, "penalties": {}}
        # Centred scores do not also reward a rule for holding a frequent phrase.
        scores = measured.literalness - np.average(measured.literalness, weights=measured.phrases.counts)
        penalties = (1 - measured.literalness).round(_DECIMALS)
        return {
            "scores": dict(zip(phrases, scores.round(_DECIMALS).tolist(), strict=True)),
            "penalties": {phrases[idiom]: penalties[idiom] for idiom in np.flatnonzero(measured.is_idiom)},
        }

    def prepare(self, sources: Sequence[Side], sentence: Sentence | None) -> None:
        self._first_tokens: dict[str, str] = {}  # each idiom of the sentence, with its first token
        if sentence is None:
            return
        tokens = sentence.spelling.match_keys(sentence.tokens)
        for start, phrase in self._known_phrases(sentence.words):
            if phrase in self.learned["penalties"]:
                first_token, _ = sentence.token_spans[start]
                self._first_tokens[phrase] = tokens[first_token]

    def source_values(self, source: Side, sentence: Sentence | None) -> dict[str, float]:
        held: list[str] = []  # the measured phrases that the rule holds whole
        for run in source.runs:
            held += [phrase for _, phrase in self._known_phrases(run)]
        values = {}
        if held:
            values["Literalness"] = sum(self.learned["scores"][phrase] for phrase in held)
        # Exactly one rule of a derivation covers an idiom's first token, so a split is charged once. If that
        # token also stands elsewhere in the sentence, every derivation pays the same for it there.
        for idiom, first_token in self._first_tokens.items():
            splits = source.symbols.count(first_token) - held.count(idiom)
            if splits > 0:
                values["SplitIdiom"] = values.get("SplitIdiom", 0) + splits * self.learned["penalties"][idiom]
        return values

    def _known_phrases(self, words: Sequence[str]) -> Iterator[tuple[int, str]]:
        """Yield the start and the text of each measured phrase among some consecutive words."""
        folded = list(map(fold, words))
        for start in range(len(words) - 1):
            for end in range(start + 2, min(start + MAX_LENGTH, len(words)) + 1):
                phrase = " ".join(folded[start:end])
                if phrase in self.learned["scores"]:
                    yield start, phrase
