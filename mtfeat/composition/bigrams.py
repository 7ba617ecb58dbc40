"""What a corpus says about two neighbouring words: how they are used together, and what can replace them."""

from __future__ import annotations

import array
import functools
import logging
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mtfeat import progress
from mtfeat.composition.space import Arrays, Space
from mtfeat.composition.text import tokenize
from mtfeat.composition.vectors import Floats, Integers, unit
from mtfeat.composition.vocabulary import Vocabulary
from mtfeat.textio import StrPath, read_blocks

END = -2  # of a sentence; -1 is a word with no vector
MAX_TOKENS = 200_000_000

_log = logging.getLogger(__name__)
_MIN_COUNT = 3
_MAX_USES = 200
_WINDOW = 10
_PARTNERS = 1000
_SUBSTITUTES = 3
_CHUNK = 10_000


class _Encodings(dict[bytes, bytes]):
    """Tokens as the int32 rows of their words. A plain dictionary is much faster here than an LRU cache."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary.loaded()

    def __missing__(self, token: bytes) -> bytes:
        if len(self) > 4_000_000:
            self.clear()
        known = self.vocabulary
        rows = [END] if token == b"\xff" else map(known.row, tokenize(token.decode(), known))
        return self.setdefault(token, array.array("i", rows).tobytes())


def read_corpus(paths: Sequence[StrPath], vocabulary: Vocabulary) -> Integers:
    """The row of every word, with END after each line."""
    encode = _Encodings(vocabulary).__getitem__
    encoded = bytearray()
    with progress.task("Reading the corpus (MB)") as advance:
        for path in paths:
            for line, block in read_blocks(path):
                if len(encoded) > 4 * MAX_TOKENS:
                    _log.warning("Using %d words of the corpus, up to %s, line %d.", MAX_TOKENS, path, line)
                    return np.frombuffer(encoded, np.int32)
                encoded += b"".join(map(encode, block.replace(b"\n", b" \xff ").split()))  # never in UTF-8
                advance(len(block) / 2**20)
    return np.frombuffer(encoded, np.int32)


def _singulars(space: Space) -> Integers:
    """Each word's row or, for a plural in -s whose vector is near its singular's, the singular's."""
    rows = np.arange(len(space.words), dtype=np.int32)
    for row in range(len(rows)):
        word = space.vocabulary.word(row)
        if len(word) > 3 and word.endswith("s"):
            stems = [word[:-1], word.removesuffix("es"), word[:-3] + "y" if word.endswith("ies") else word]
            found = [stem for stem in space.vocabulary.rows(stems) if stem not in (-1, row)]
            cosines = space.centred(space.words[found]) @ space.centred(space.words[row])
            if found and cosines.max() > 0.4:
                rows[row] = found[cosines.argmax()]
    return rows


def _partner_lists(owners: Integers, partners: Integers, counts: Integers, size: int) -> list[Integers]:
    """Offsets and rows of each word's commonest partners."""
    order = np.lexsort((-counts, owners))
    owners, partners = owners[order], partners[order]
    kept = np.arange(len(owners)) - np.searchsorted(owners, owners) < _PARTNERS
    return [np.searchsorted(owners[kept], np.arange(size + 1)), partners[kept].astype(np.int32)]


class _Uses:
    """Vectors for phrases, as the weighted mean of the words around their uses."""

    def __init__(self, space: Space, text: Integers, singulars: Integers, word_counts: Integers) -> None:
        self.text = np.pad(text, _WINDOW + 1, constant_values=END)
        self.singulars = singulars
        self.centred = space.centred(space.words)
        rarity = 1e-4 / (1e-4 + word_counts / word_counts.sum())  # as in Arora et al. 2017
        self.weighted = (self.centred * (rarity * space.arrays["informative"])[:, None]).astype(np.float32)
        self.informative = np.append(space.arrays["informative"], [False, False])  # for rows -2 and -1

    def closeness(self, firsts: Integers, seconds: Integers, places: Integers, sizes: Integers) -> Floats:
        """Each phrase vector's cosine to the farther of its two words. `places` has `sizes` uses of each."""
        from scipy import sparse

        offsets = np.r_[-1 : -_WINDOW - 1 : -1, 2 : _WINDOW + 2]
        around = self.text[places[:, None] + (offsets + _WINDOW + 1)]
        ended = np.logical_or.accumulate(around.reshape(-1, 2, _WINDOW) == END, axis=2).reshape(around.shape)
        kept = ~ended & self.informative[around]
        kept &= around != firsts.repeat(sizes)[:, None]
        kept &= self.singulars[around] != seconds.repeat(sizes)[:, None]
        starts = np.append(0, np.cumsum(kept.sum(axis=1))[np.cumsum(sizes) - 1])
        shape = (len(sizes), len(self.weighted))
        counts = sparse.csr_array((np.ones(starts[-1], np.float32), around[kept], starts), shape=shape)
        vectors = unit(counts @ self.weighted)
        return np.minimum(*(np.einsum("ij,ij->i", vectors, self.centred[rows]) for rows in (firsts, seconds)))


def bigram_arrays(space: Space, text: Integers) -> dict[str, NDArray[Any]]:
    """What `Bigrams` needs. Stop words form no bigrams, and a plural second word counts as its singular."""
    size, singulars = len(space.words), _singulars(space)
    word_counts = np.bincount(text[text >= 0], minlength=size)
    usable = np.append(space.arrays["informative"], [False, False])[text]
    places = np.flatnonzero(usable[:-1] & usable[1:])
    found = text[places].astype(np.int64) * size + singulars[text[places + 1]]
    order = np.argsort(found, kind="stable")
    places, found = places[order], found[order]
    starts = np.flatnonzero(np.diff(found, prepend=-1))
    keys, counts = found[starts], np.diff(starts, append=len(found))
    firsts, seconds = np.divmod(keys, size)

    uses, frequent = _Uses(space, text, singulars, word_counts), np.flatnonzero(counts >= _MIN_COUNT)
    closeness = np.full(len(keys), np.nan, np.float16)
    with progress.task("Making phrase vectors", len(frequent)) as advance:
        for start in range(0, len(frequent), _CHUNK):
            chunk = frequent[start : start + _CHUNK]
            sizes = np.minimum(counts[chunk], _MAX_USES)
            nth = np.arange(sizes.sum()) - (np.cumsum(sizes) - sizes).repeat(sizes)
            spread = starts[chunk].repeat(sizes) + nth * counts[chunk].repeat(sizes) // sizes.repeat(sizes)
            closeness[chunk] = uses.closeness(firsts[chunk], seconds[chunk], places[spread], sizes)
            advance(len(chunk))
    lists = _partner_lists(seconds, firsts, counts, size) + _partner_lists(firsts, seconds, counts, size)
    return {
        "singulars": singulars,
        "first_counts": word_counts,
        "second_counts": np.bincount(singulars, word_counts, size),
        "bigram_keys": keys,
        "bigram_counts": counts.astype(np.int32),
        "bigram_closeness": closeness,
        **dict(zip(("before_offsets", "before", "after_offsets", "after"), lists, strict=True)),
    }


def _related(one: str, other: str) -> bool:
    """Whether two words look like forms of one, such as 'talk' and 'talking'."""
    return one == other or len(os.path.commonprefix([one, other])) >= max(4, min(len(one), len(other)) - 1)  # noqa: RUF071


class Bigrams:
    MEASURES = ("phrase_vector", "substitutes", "association")

    def __init__(self, space: Space) -> None:
        self.space = space
        self.arrays: Arrays = space.arrays
        self.total = max(int(self.arrays["first_counts"].sum()), 1)
        self.measure = functools.lru_cache(1 << 17)(self._measure)

    @classmethod
    def of(cls, space: Space) -> Bigrams | None:
        """None for a model that was trained without a corpus."""
        return cls(space) if "bigram_keys" in space.arrays else None

    def _measure(self, first: int, second: int) -> tuple[float, float, float]:
        """The MEASURES of two rows; nan where the corpus has nothing to say."""
        arrays = self.arrays
        if min(first, second) < 0 or not (arrays["informative"][first] and arrays["informative"][second]):
            return np.nan, np.nan, np.nan
        second = int(arrays["singulars"][second])
        expected = arrays["first_counts"][first] * arrays["second_counts"][second] / self.total
        if not expected:
            return np.nan, np.nan, np.nan
        keys, key = arrays["bigram_keys"], first * len(self.space.words) + second
        place = keys.searchsorted(key)
        seen = place < len(keys) and keys[place] == key
        count = arrays["bigram_counts"][place] if seen else 0
        return (
            float(arrays["bigram_closeness"][place]) if seen else np.nan,
            self._substitutes(first, "before", second) + self._substitutes(second, "after", first),
            float(np.log((count + 0.5) / expected)),
        )

    def _substitutes(self, word: int, side: str, other: int) -> float:
        """How like `word` are the nearest words seen in its place. An idiom allows few (Lin 1999)."""
        start, end = self.arrays[f"{side}_offsets"][other : other + 2]
        partners, mean = self.arrays[side][start:end], self.arrays["word_mean"]
        vectors, direction = self.space.words[partners], self.space.centred(self.space.words[word])
        lengths = np.sqrt(np.maximum(1 - 2 * (vectors @ mean) + mean @ mean, 1e-6))
        cosines = (vectors @ direction - mean @ direction) / lengths
        spell, nearest = self.space.vocabulary.word, []
        for place in np.argsort(-cosines):
            if not _related(spell(partners[place]), spell(word)):
                nearest.append(float(cosines[place]))
                if len(nearest) == _SUBSTITUTES:
                    break
        return sum(nearest) / _SUBSTITUTES
