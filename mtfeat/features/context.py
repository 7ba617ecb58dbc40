"""Context: how well a rule's words, and their order, suit the sentence where the rule is applied.

It is a trained, span-specific feature, in the family of Devlin et al.'s (2014) lexical translation model. One
network predicts three things at each source token: its translation, the unaligned target words that are
inserted beside it, and whether it swaps with its left neighbour. A translation is the bag of aligned target
words, and may be empty. The network reads each token with its last three characters, its neighbours up to
four positions away, and the sentence's bag of words.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from mtfeat.corpus.bitext import BOUNDARY, UNKNOWN
from mtfeat.errors import InputError
from mtfeat.features import Batch, Feature, Network, TrainingCorpus
from mtfeat.features.alignment_events import MAX_FERTILITY, NO_NEIGHBOUR, fertilities, insertions, swaps
from mtfeat.features.context_encoding import INSERTION_ITEMS, InputFeatures, insertion_items
from mtfeat.features.convolution import Vectors
from mtfeat.features.word_table import WordTable
from mtfeat.migrate.context import upgrade_vocabulary
from mtfeat.rules.arrays import Indices, Scores

_BOUNDARY_TOKEN = " "  # as a corpus spells BOUNDARY


class Context(Feature):
    """How well a rule's translations, inserted words and reordering suit the sentence where it is applied.

    Each value but the count of swaps is a sum of log10(p(event | context) / p(event)) over such events.
    """

    descriptions = {
        "Context": "how well each source word's translation, its bag of aligned words, suits the sentence",
        "ContextInsert": "how well each unaligned target word suits the sentence, against leaving it out",
        "ContextOrder": "how well it suits the sentence to translate a symbol before its left neighbour",
        "ContextSwaps": "the number of words and nonterminals translated before their left neighbour",
    }
    names = tuple(descriptions)
    needs_corpus = True

    def __init__(self, seed: int = 0) -> None:
        if seed < 0:
            raise InputError(f"the setting seed of Context is {seed}. Give a whole number from 0.")
        self.seed = seed

    def train(self, corpus: TrainingCorpus) -> dict[str, Any]:
        from mtfeat.features.context_training import train_context  # it needs SciPy, which is slow to import

        return train_context(corpus, self.seed)

    def match_arrays(self, batch: Batch) -> dict[str, Scores]:
        assert batch.sentence is not None
        has_words = (batch.source.values >= 0).any()
        if has_words and not len(batch.links.values):
            raise InputError(
                "Context needs the rules' word alignment, and these have none. Extract them with it."
            )
        # The padding is circular, so one boundary token stands both after the sentence and before it.
        tokens = [*batch.sentence.spelling.match_keys(batch.sentence.tokens), _BOUNDARY_TOKEN]
        states = self._network.read(InputFeatures(tokens).of_text(np.arange(len(tokens))))
        swapped = swaps(np.concatenate([batch.word_links, batch.gap_links]), len(batch.source.values))
        swap_counts = np.bincount(batch.source.rows[swapped], minlength=batch.rule_count)

        applied_rules = batch.places.rules
        values = np.array(
            [
                self._translation_scores(batch, tokens, states) / math.log(10),
                self._insertion_scores(batch, states) / math.log(10),
                self._swap_scores(batch, swapped, states) / math.log(10),
                swap_counts[applied_rules],
            ]
        )
        is_aligned = batch.links.lengths > 0  # a rule with no alignment at all tells of no event
        return dict(zip(self.names, values * is_aligned[applied_rules], strict=True))

    @property
    def _network(self) -> Network:
        return Network(self.learned)

    @cached_property
    def _source_ids(self) -> WordTable:
        return self._word_table("source")

    @cached_property
    def _target_ids(self) -> WordTable:
        return self._word_table("target")

    def _word_table(self, side: str) -> WordTable:
        return WordTable(upgrade_vocabulary(self.learned, side), side)

    def _translation_scores(self, batch: Batch, tokens: Sequence[str], states: Vectors) -> Scores:
        """Score the translations of each rule application's source words. An unknown word scores 0."""
        source_ids = np.array([self._source_ids.get(token, UNKNOWN) for token in tokens])
        is_known = (source_ids > BOUNDARY)[:, None]
        alignment = batch.word_links

        # Each alignment point adds its target word's score. Only the words that are needed get a column.
        corpus_ids = batch.lookup(self._target_ids, UNKNOWN)
        aligned_words = batch.target.values[alignment[:, 1]]
        is_needed = np.zeros(len(corpus_ids), bool)
        is_needed[aligned_words] = True
        needed_words = np.flatnonzero(is_needed)
        column_of_word = np.zeros(len(corpus_ids), np.int32)
        column_of_word[needed_words] = np.arange(len(needed_words))
        word_scores = self._network.scores("words", states, corpus_ids[needed_words]) * is_known
        sums = batch.place_sums(alignment[:, 0], column_of_word[aligned_words], word_scores)

        # Each source word adds its fertility's score, and is normalised once.
        fertility_items = np.arange(-1 - MAX_FERTILITY, 0)  # the task's last items
        fertility_scores = self._network.scores("words", states, fertility_items)
        log_partitions = self._network.norms("words", states, source_ids)[:, None]
        fertility_scores = (fertility_scores - log_partitions) * is_known
        fertility = fertilities(alignment, len(batch.source.values))
        return sums + batch.place_sums(np.arange(len(fertility)), fertility, fertility_scores)

    def _insertion_scores(self, batch: Batch, states: Vectors) -> Scores:
        """Score each unaligned target word by the mean over those of its neighbours that the rule holds."""
        target = batch.target
        unaligned, neighbours = insertions(batch.word_links, target.values >= 0, target.starts)
        corpus_ids = batch.lookup(self._target_ids, UNKNOWN)[target.values[unaligned]]
        columns = insertion_items(self.learned["kinds"][corpus_ids])
        scores = self._network.scores("insert", states, np.arange(INSERTION_ITEMS))

        # A word with two neighbours takes its scores from a second, halved copy.
        has_neighbour = neighbours != NO_NEIGHBOUR
        columns += INSERTION_ITEMS * has_neighbour.all(axis=1, keepdims=True)
        table = np.hstack([scores, scores / 2])
        return batch.place_sums(neighbours[has_neighbour], columns[has_neighbour], table)

    def _swap_scores(self, batch: Batch, swapped: Indices, states: Vectors) -> Scores:
        """Score the swaps at these source symbols."""
        scores = self._network.scores("order", states, np.arange(1))
        # A nonterminal is scored at its first word. It has no position of its own, so the symbol before it
        # takes the next token's score, from a second column.
        is_nonterminal = batch.source.values[swapped] < 0
        table = np.hstack([scores, np.roll(scores, -1)])
        return batch.place_sums(swapped - is_nonterminal, is_nonterminal, table)
