"""The n-best lists under the starting weights, which tuning runs share."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace

from mtfeat import progress
from mtfeat.backends.base import Decoder
from mtfeat.config.segments import Segment
from mtfeat.config.weights import Weights
from mtfeat.nbest.nbest_list import KBest


class FirstLists:
    """Keeps the latest first lists, so that a system's tuning runs decode them once."""

    def __init__(self) -> None:
        self._key: object = None
        self._lists: list[KBest] = []
        # The lists may also serve for the same rules without their columns, which have these names.
        self._plain_key: object = None
        self._column_names: Collection[str] = ()

    def decode(self, decoder: Decoder, segments: Sequence[Segment], weights: Weights, k: int) -> list[KBest]:
        key = _key(decoder, segments, weights, k)
        if key == self._plain_key:
            return [nbest.without_features(self._column_names) for nbest in self._lists]
        if key != self._key:
            lists = decoder.decode(segments, weights, k=k, unique=True)
            self._lists = list(progress.counted("Decoding the dev set", lists, len(segments)))
            self._key = key
            self._plain_key = None
        return self._lists

    def decode_for_both(
        self, decoder: Decoder, segments: Sequence[Segment], weights: Weights, k: int, names: Collection[str]
    ) -> None:
        """Decode the lists both of these segments and of the same ones without their columns.

        The columns, whose values have these `names`, must make no difference to the search.
        """
        self.decode(decoder, segments, weights, k)
        plain = [replace(each, stored=each.stored and replace(each.stored, columns=())) for each in segments]
        self._plain_key = _key(decoder, plain, weights, k)
        self._column_names = names


def _key(decoder: Decoder, segments: Sequence[Segment], weights: Weights, k: int) -> object:
    nonzero = {name: weight for name, weight in weights.items() if weight}
    return (decoder.config, decoder.settings.history_models, segments, nonzero, k)
