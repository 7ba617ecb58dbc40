"""A trained feature by place: how well a rule's words, and their order, suit the sentence around it.

In the family of Devlin et al.'s (2014) lexical translation model.
"""

import math
import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from mtfeat.errors import InputError
from mtfeat.features import Batch, Feature, Network, Task, TrainingCorpus, train_network
from mtfeat.features.link_choices import MOST_LINKS, insertions, link_counts, swaps
from mtfeat.rules.arrays import Indices, Scores

_UNKNOWN, _BOUNDARY = 0, 1  # word ids of the corpus
_RARE = 5  # a target word that is seen less often is known only by its ending
_INSERTED = 200  # kinds of unlinked target word: the commonest, and one for the rest


class Context(Feature):
    """Each value is a sum of log10(p(choice | context) / p(choice)).

    `Context`: the choice of each source word's translation, the bag of words that are linked to it.
    `ContextInsert`: of each target word that has no link, against leaving it out.
    `ContextOrder`: of each word or gap that is translated before its left neighbour, against after it.
    `ContextSwaps` counts those last, which lets the tuner set their prior.
    """

    names = ("Context", "ContextInsert", "ContextOrder", "ContextSwaps")
    needs_corpus = True

    def __init__(self, seed: int = 0) -> None:
        if seed < 0:
            raise InputError(f"the setting seed of Context is {seed}. Give a whole number from 0.")
        self.seed = seed

    def train(self, corpus: TrainingCorpus) -> dict[str, Any]:
        source, target, links = corpus.source, corpus.target, corpus.links
        size, words = len(source.ids), len(target.tokens)
        # A translation's items are its words, and one that tells how many there are.
        linked = _bags(links[:, 0], target.ids[links[:, 1]], (size, words))
        sizes = _bags(np.arange(size), link_counts(links, size), (size, MOST_LINKS + 1))
        common = np.where(np.bincount(target.ids) >= _RARE, np.arange(words), _UNKNOWN)
        parts = [
            _one_hot(np.unique(each, return_inverse=True)[1]) for each in (common, _endings(target.tokens, 2))
        ]
        parts = sparse.block_diag([sparse.hstack(parts), sparse.eye_array(MOST_LINKS + 1)], "csr")

        loose, beside = insertions(links, target.ids != _BOUNDARY, target.boundaries)
        ranks = np.argsort(np.argsort(-np.bincount(target.ids[loose], minlength=words), kind="stable"))
        kinds = np.minimum(ranks, _INSERTED - 1)
        items = kinds[target.ids[loose], None] + np.array([0, _INSERTED])
        swapped, everywhere = swaps(links, size), np.zeros(size, np.int32)
        tasks = {
            "words": Task(source.ids, sparse.hstack([linked, sizes], "csr"), parts),
            "insert": Task(everywhere, _bags(beside[beside >= 0], items[beside >= 0], (size, 2 * _INSERTED))),
            "order": Task(everywhere, _bags(swapped, 0 * swapped, (size, 1))),
        }
        del linked, sizes, loose, beside, items
        network = train_network(_cues(source.tokens, source.ids), source.boundaries, tasks, self.seed)
        return {"source": source.tokens, "target": target.tokens, "kinds": kinds, **network}

    @cached_property
    def _ids(self) -> list[dict[str, int]]:
        return [{token: at for at, token in enumerate(self.learned[side])} for side in ("source", "target")]

    def match_arrays(self, batch: Batch) -> dict[str, Scores]:
        source, target, network = batch.source, batch.target, Network(self.learned)
        assert batch.sentence is not None
        if not len(batch.links.values) and (source.values >= 0).any():
            raise InputError(
                "Context needs the rules' word links, and these have none. Extract them with links."
            )
        tokens = [
            *batch.sentence.spelling.match_keys(batch.sentence.tokens),
            self.learned["source"][_BOUNDARY],
        ]
        words = np.array([self._ids[0].get(token, _UNKNOWN) for token in tokens])
        states = network.read(_cues(tokens, np.arange(len(tokens))))
        links, ids = batch.word_links, batch.lookup(self._ids[1], _UNKNOWN)
        known = (words > _BOUNDARY)[:, None]

        # Each link adds its target word's score, and each source word that of its number of links.
        linked, columns = target.values[links[:, 1]], np.zeros(len(ids), np.int32)
        columns[linked] = 1
        items = np.flatnonzero(columns > 0)
        columns[items] = np.arange(len(items))
        scores = network.scores("words", states, ids[items]) * known
        choice = batch.place_sums(links[:, 0], columns[linked], scores)
        scores = network.scores("words", states, np.arange(-1 - MOST_LINKS, 0))
        scores = (scores - network.norms("words", states, words)[:, None]) * known
        counts = link_counts(links, len(source.values))
        choice += batch.place_sums(np.arange(len(counts)), counts, scores)

        # An insertion is judged from each side that the rule holds.
        loose, beside = insertions(links, target.values >= 0, target.starts)
        items = self.learned["kinds"][ids[target.values[loose]], None] + np.array([0, _INSERTED])
        items += 2 * _INSERTED * (beside >= 0).all(axis=1, keepdims=True)
        scores = network.scores("insert", states, np.arange(2 * _INSERTED))
        insert = batch.place_sums(beside[beside >= 0], items[beside >= 0], np.hstack([scores, scores / 2]))

        # A gap is judged at its first word, which comes after the symbol before it.
        swapped = swaps(np.concatenate([links, batch.gap_links]), len(source.values))
        is_gap, scores = source.values[swapped] < 0, network.scores("order", states, np.arange(1))
        order = batch.place_sums(swapped - is_gap, is_gap, np.hstack([scores, np.roll(scores, -1)]))
        count = np.bincount(source.rows[swapped], minlength=batch.rule_count)[batch.places.rules]

        values = np.array([*(each / math.log(10) for each in (choice, insert, order)), count])
        return dict(zip(self.names, values * (batch.links.lengths > 0)[batch.places.rules], strict=True))


def _cues(tokens: Sequence[str], ids: Indices) -> list[Indices]:
    """Each token, its ending, and the pairs that it makes with its two neighbours."""
    spellings = (tokens, _endings(tokens, 3))
    word, ending = (np.array([zlib.crc32(each.encode()) for each in texts])[ids] for texts in spellings)
    pair = word * 0x3FFFFFFB + np.roll(word, 1)
    return [word, ending, pair, np.roll(pair, -1)]


def _endings(tokens: Sequence[str], length: int) -> list[str]:
    return [token[-length:] for token in tokens]


def _bags(rows: Indices, items: Indices, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.uint8), (rows, items)), shape)


def _one_hot(items: Indices) -> sparse.csr_array:
    return _bags(np.arange(len(items)), items, (len(items), items.max() + 1))
