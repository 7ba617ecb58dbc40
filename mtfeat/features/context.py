"""A trained feature by place: how well a rule's choice of words, and their order, suit the words around it.

In the family of Devlin et al.'s (2014) lexical translation model, with a model of word order beside it.
"""

import math
import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from mtfeat.errors import InputError
from mtfeat.features import Batch, Feature, Network, Ragged, Task, TrainingCorpus, train_network
from mtfeat.rules.arrays import Indices, Scores

_UNKNOWN, _BOUNDARY = 0, 1  # word ids of the corpus
_MOST_LINKS = 3  # a word with more counts as one with so many
_RARE = 5  # a target word that is seen less often is known only by its ending


class Context(Feature):
    """`Context` sums log10(p(translation | word, context) / p(translation | word)) over a rule's source
    words. A word's translation is the bag of words that are linked to it, which may be empty.

    `ContextSwaps` counts the words and gaps that are translated before their left neighbour.
    `ContextOrder` sums log10 of how much the context raises the odds of each such swap.
    """

    names = ("Context", "ContextOrder", "ContextSwaps")
    needs_corpus = True

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def train(self, corpus: TrainingCorpus) -> dict[str, Any]:
        source, target, links = corpus.source, corpus.target, corpus.links
        size, words = len(source.ids), len(target.tokens)
        # A translation's items are its words, and one that tells how many there are.
        linked = _bags(links[:, 0], target.ids[links[:, 1]], (size, words))
        sizes = _bags(np.arange(size), _link_counts(links, size), (size, _MOST_LINKS + 1))
        common = np.where(np.bincount(target.ids) >= _RARE, np.arange(words), _UNKNOWN)
        kinds = common, [token[-2:] for token in target.tokens]
        parts = sparse.hstack([_one_hot(np.unique(each, return_inverse=True)[1]) for each in kinds])
        parts = sparse.block_diag([parts, _one_hot(np.arange(_MOST_LINKS + 1))], "csr")
        swaps = _swapped(links, size)
        tasks = {
            "words": Task(source.ids, sparse.hstack([linked, sizes], "csr"), parts),
            "order": Task(0 * source.ids, _bags(swaps, 0 * swaps, (size, 1)), _one_hot(np.arange(1))),
        }
        network = train_network(_cues(source.tokens, source.ids), source.boundaries, tasks, self.seed)
        return {"source": source.tokens, "target": target.tokens, **network}

    @cached_property
    def _ids(self) -> list[dict[str, int]]:
        return [{token: at for at, token in enumerate(self.learned[side])} for side in ("source", "target")]

    def match_arrays(self, batch: Batch) -> dict[str, Scores]:
        places, source, target, network = batch.places, batch.source, batch.target, Network(self.learned)
        assert batch.sentence is not None
        if not len(batch.links.values) and (source.values >= 0).any():
            raise InputError(
                "Context needs the rules' word links, and these have none. Extract them with links."
            )
        # The boundary comes last, so a gap's position of -1 finds it.
        tokens = [
            *batch.sentence.spelling.match_keys(batch.sentence.tokens),
            self.learned["source"][_BOUNDARY],
        ]
        words = np.array([self._ids[0].get(token, _UNKNOWN) for token in tokens])
        states = network.read(_cues(tokens, np.arange(len(tokens))))
        known = (words > _BOUNDARY)[:, None]

        # Each link adds its target word's score, and each source word that of its number of links.
        rules, offsets = batch.links.rows, batch.links.values
        links = np.column_stack([source.starts[rules], target.starts[rules]]) + offsets
        items, columns = np.unique(target.values[links[:, 1]], return_inverse=True)
        scores = network.scores("words", states, batch.lookup(self._ids[1], _UNKNOWN)[items]) * known
        placed = Ragged(np.column_stack([offsets[:, 0], columns]), batch.links.starts).take(places.rules)
        choice = placed.sum(
            scores[places.positions.at(placed.rows, placed.values[:, 0]), placed.values[:, 1]]
        )
        scores = network.scores("words", states, np.arange(-1 - _MOST_LINKS, 0))
        scores = (scores - network.norms("words", states, words)[:, None]) * known
        placed = Ragged(_link_counts(links, len(source.values)), source.starts).take(places.rules)
        choice += placed.sum(scores[places.positions.values, placed.values])

        gaps = np.flatnonzero(target.values < 0)
        first_gaps = np.searchsorted(source.rows[source.values < 0], target.rows[gaps])
        gap_links = np.column_stack(
            [np.flatnonzero(source.values < 0)[first_gaps - 1 - target.values[gaps]], gaps]
        )
        swaps = _swapped(np.concatenate([links, gap_links]), len(source.values))
        placed = Ragged(swaps - source.starts[source.rows[swaps]], np.searchsorted(swaps, source.starts))
        placed = placed.take(places.rules)
        here, before = (places.positions.at(placed.rows, placed.values - back) for back in (0, 1))
        here = np.where(here >= 0, here, before + 1)  # a gap starts after the word before it
        order = placed.sum(network.scores("order", states, np.arange(1))[here, 0] * (here > 0))

        values = np.array([choice / math.log(10), order / math.log(10), placed.lengths])
        return dict(zip(self.names, values * (batch.links.lengths > 0)[places.rules], strict=True))


def _cues(tokens: Sequence[str], ids: Indices) -> list[Indices]:
    """Each token, its ending, and the pairs that it makes with its two neighbours."""
    spellings = (tokens, [token[-3:] for token in tokens])
    word, ending = (np.array([zlib.crc32(each.encode()) for each in texts])[ids] for texts in spellings)
    pair = word * 0x3FFFFFFB + np.roll(word, 1)
    return [word, ending, pair, np.roll(pair, -1)]


def _link_counts(links: Indices, size: int) -> Indices:
    return np.minimum(np.bincount(links[:, 0], minlength=size), _MOST_LINKS)


def _swapped(links: Indices, size: int) -> Indices:
    """The source positions whose translation comes before that of the last linked one."""
    counts = np.bincount(links[:, 0], minlength=size)
    linked = np.flatnonzero(counts)
    centres = np.bincount(links[:, 0], links[:, 1], size)[linked] / counts[linked]
    return linked[1:][np.diff(centres) < 0]


def _bags(rows: Indices, items: Indices, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.uint8), (rows, items)), shape)


def _one_hot(items: Indices) -> sparse.csr_array:
    return _bags(np.arange(len(items)), items, (len(items), items.max() + 1))
