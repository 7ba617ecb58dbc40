"""N-gram models over tokens that a feature derives from the target words, such as word classes.

`TokenModel` maps each target word to a token. `BilingualModel` (Niehues et al. 2011) also sees the source
words that are aligned to it. Both are Kneser-Ney models of the training corpus, turned into such tokens. The
token function gets words as the rules write them, so escaped, and with subwords as pieces.
"""

from __future__ import annotations

import math
import numbers
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from mtfeat import _decoder
from mtfeat.annotation.feature_errors import FAILURES, describe_exception
from mtfeat.annotation.history import ARPA_SUFFIX, HistoryModel, NativeModel
from mtfeat.cache import digest
from mtfeat.corpus.bitext import BOUNDARY, FIRST_WORD
from mtfeat.errors import InputError
from mtfeat.lm.kneser_ney import MAX_MAPPED_ORDER, pruning_counts, train_token_model
from mtfeat.lm.loading import load_language_model
from mtfeat.rules.arrays import Indices
from mtfeat.text.marks import unmark
from mtfeat.textio import write_text

if TYPE_CHECKING:
    from mtfeat.corpus.training_corpus import TrainingCorpus

Token: TypeAlias = str | int

EMISSION_SUFFIX = "_Emit"  # as in cdec

_DEFAULT_PRUNING = (0, 0, 0, 1)  # leaves out the 4-grams and longer ones that occur once
_SENTENCES_PER_BLOCK = 1 << 13
_MOST_PADDED_BYTES = 8
# An ARPA file splits tokens at white space, and keeps <s>, </s> and <unk> for itself.
_ESCAPES = {ord(character): f"%{ord(character):02X}" for character in "%<\0\t\n\v\f\r "}
_EMPTY_TOKEN = "%"
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio, as in Fibonacci hashing


class _NgramsOfTokens(HistoryModel):
    """What the two models share: calling the feature's function, and training on its tokens."""

    needs_corpus = True

    def __init__(
        self, name: str, token: Callable[..., Token], order: int, prune: Sequence[int] | None
    ) -> None:
        if not isinstance(order, int) or not 2 <= order <= MAX_MAPPED_ORDER:
            raise InputError(f"the order of the model {name} is {order!r}. Give 2 to {MAX_MAPPED_ORDER}.")
        self.name = name
        self.order = order
        self._token = token
        self._prune = pruning_counts(_DEFAULT_PRUNING[:order] if prune is None else prune, order)

    @property
    def names(self) -> Sequence[str]:
        return [self.name]

    def spelled_token(self, word: str, *aligned: Sequence[str]) -> str:
        """Return a word's token as the model's file has it."""
        return self._spell(word, self._call(self._token, word, *aligned))

    def _spell(self, word: str, token: Any) -> str:
        if type(token) is int:  # the usual token needs neither the slow check below nor escapes
            return str(token)
        if not isinstance(token, str | numbers.Integral):
            raise InputError(
                f"the model {self.name} gave '{word[:60]}' the token {token!r:.60}. "
                "Return text or a whole number."
            )
        return str(token).translate(_ESCAPES) or _EMPTY_TOKEN

    def _call(self, function: Callable[..., Any], word: str, *aligned: Sequence[str]) -> Any:
        """Call one of the feature's functions on a word, and explain any exception."""
        if not word:  # the target of a rule that drops an unknown word, which is never scored
            return 0
        try:
            return function(word, *aligned)
        except FAILURES as error:
            raise InputError(
                f"for the word '{word[:60]}', the model {self.name} raised {describe_exception(error)}. "
                "Make it work for any word, also one that the corpus lacks."
            ) from error

    @abstractmethod
    def _tokenize(self, corpus: TrainingCorpus) -> tuple[list[str], Indices]:
        """Turn the corpus's target side into tokens.

        Return a list of tokens, and for each position in `corpus.target.ids` the index of its token there.
        """

    def train(self, corpus: TrainingCorpus, file: Path) -> None:
        mapped = file.suffix != ARPA_SUFFIX
        train_token_model(self._token_lines(corpus), file, self._prune, mapped=mapped, jobs=corpus.jobs)

    def _token_lines(self, corpus: TrainingCorpus) -> Iterator[bytes]:
        """Yield the corpus's target side as tokens, in blocks of whole lines."""
        spellings, indices = self._tokenize(corpus)
        join = _joiner([*spellings, "\n"])
        starts = corpus.target.boundaries[::_SENTENCES_PER_BLOCK] + 1
        id_blocks = np.split(corpus.target.ids, starts)[1:]
        index_blocks = np.split(indices, starts)[1:]
        for ids, chosen in zip(id_blocks, index_blocks, strict=True):
            with_line_ends = np.where(ids == BOUNDARY, len(spellings), chosen)
            yield join(with_line_ends)


class TokenModel(_NgramsOfTokens):
    """An n-gram model over `token(word)` of each target word. Its value is the log10 probability.

    prune: as for `mtfeat lm`. By default, 4-grams and longer ones that occur once are left out.
    emission: gives log10 p(word | token), whose sum is a second value, called NAME_Emit.
    """

    def __init__(
        self,
        name: str,
        token: Callable[[str], Token],
        order: int = 5,
        *,
        prune: Sequence[int] | None = None,
        emission: Callable[[str], float] | None = None,
    ) -> None:
        super().__init__(name, token, order, prune)
        self._emission = emission

    @property
    def names(self) -> Sequence[str]:
        return [self.name] if self._emission is None else [self.name, self.name + EMISSION_SUFFIX]

    def emission(self, word: str) -> float:
        return 0.0 if self._emission is None else self._check_emission(word, self._call(self._emission, word))

    def _check_emission(self, word: str, value: Any) -> float:
        is_number = type(value) is float or isinstance(value, numbers.Real)  # the second test is slow
        if not is_number or not math.isfinite(value):
            raise InputError(
                f"the model {self.name} gave '{word[:60]}' the emission {value!r:.60}. "
                "Return a finite number."
            )
        return float(value)

    def train(self, corpus: TrainingCorpus, file: Path) -> None:
        super().train(corpus, file)
        if self._emission is not None:
            # Tuning is keyed by the model's files, so they must change when the function's own data does.
            emissions = self._vocabulary_emissions(corpus.target.tokens[FIRST_WORD:])
            write_text(file.with_name(f"{file.name}.emissions"), digest(emissions))

    def _tokenize(self, corpus: TrainingCorpus) -> tuple[list[str], Indices]:
        spellings = self._vocabulary_tokens(corpus.target.tokens[FIRST_WORD:])
        return [""] * FIRST_WORD + spellings, corpus.target.ids

    def _vocabulary_tokens(self, words: Sequence[str]) -> list[str]:
        """Spell the token of each of the corpus's target words, which come in the order of their ids."""
        return list(map(self._spell, words, self._call_on_each(self._token, words)))

    def _vocabulary_emissions(self, words: Sequence[str]) -> list[float]:
        assert self._emission is not None
        return list(map(self._check_emission, words, self._call_on_each(self._emission, words)))

    def _call_on_each(self, function: Callable[[str], Any], words: Sequence[str]) -> list[Any]:
        """Do as `_call` does for a whole vocabulary, in half the time."""
        try:
            return list(map(function, words))
        except FAILURES:
            return [self._call(function, word) for word in words]  # this names the word that fails

    def load(self, file: Path | None) -> list[NativeModel]:
        assert file is not None
        natives: list[_decoder.HistoryModel] = []
        natives.append(_decoder.NgramModel(load_language_model(file), self.spelled_token))
        if self._emission is not None:
            natives.append(_decoder.WordValues(self.emission))
        return [NativeModel(native, [name]) for native, name in zip(natives, self.names, strict=True)]


class BilingualModel(_NgramsOfTokens):
    """An n-gram model over `token(word, aligned)` of each target word. Its value is the log10 probability.

    `aligned` lists the source words that are aligned to the word, in their order.
    """

    needs_alignment = True

    def __init__(
        self,
        name: str,
        token: Callable[[str, list[str]], Token],
        order: int = 4,
        *,
        prune: Sequence[int] | None = None,
    ) -> None:
        super().__init__(name, token, order, prune)

    def _tokenize(self, corpus: TrainingCorpus) -> tuple[list[str], Indices]:
        """Turn the corpus's target words into tokens.

        The function is called once for each distinct word with its aligned words, found by their hash.
        """
        source = corpus.source
        target = corpus.target
        # The source words that are aligned to target position p are linked_ids[first_links[p] : first_links[p
        # + 1]].
        links = corpus.links[np.argsort(corpus.links[:, 1], kind="stable")]
        linked_ids = source.ids[links[:, 0]]
        first_links = np.searchsorted(links[:, 1], np.arange(len(target.ids) + 1))
        link_counts = np.diff(first_links)
        # Hash each target word, then fold in its first aligned word, its second, and so on.
        hashes = _scramble(target.ids.astype(np.uint64))
        positions = np.arange(len(hashes))
        for rank in range(link_counts.max()):
            positions = positions[link_counts[positions] > rank]
            next_ids = linked_ids[first_links[positions] + rank]
            hashes[positions] = _scramble(hashes[positions] + next_ids.astype(np.uint64))
        _, examples, indices = np.unique(hashes, return_index=True, return_inverse=True)

        def token_at(position: int) -> str:
            if target.ids[position] == BOUNDARY:
                return ""
            ids = linked_ids[first_links[position] : first_links[position + 1]].tolist()
            return self.spelled_token(target.tokens[target.ids[position]], [source.tokens[i] for i in ids])

        return [token_at(position) for position in examples.tolist()], indices

    def load(self, file: Path | None) -> list[NativeModel]:
        assert file is not None
        native = _decoder.BilingualModel(load_language_model(file), self._token_in_rule)
        return [NativeModel(native, self.names)]

    def _token_in_rule(self, word: str, aligned: list[str]) -> str:
        return self.spelled_token(word, [unmark(source) for source in aligned])


def _joiner(spellings: Sequence[str]) -> Callable[[Indices], bytes]:
    """Make a function that turns indices into `spellings` into their text, with spaces between."""
    distinct = {spelling: number for number, spelling in enumerate(set(spellings))}  # word classes are few
    which = np.fromiter(map(distinct.__getitem__, spellings), np.intp)
    encoded = [spelling.encode() for spelling in distinct]
    width = max(map(len, encoded)) + 1
    if width > _MOST_PADDED_BYTES:
        tokens = np.array(encoded, object)[which]
        return lambda indices: b" ".join(tokens[indices].tolist())
    # Short tokens of one width are copied twenty times as fast, and meanwhile other threads can run.
    padded = np.array([token.rjust(width) for token in encoded])[which]  # nothing may follow a line end
    return lambda indices: padded.take(indices).tobytes()


def _scramble(numbers: np.ndarray) -> np.ndarray:
    """Hash each 64-bit number."""
    mixed = numbers * _HASH_FACTOR
    return (mixed ^ (mixed >> np.uint64(32))) * _HASH_FACTOR
