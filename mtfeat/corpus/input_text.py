"""The text that rules are extracted for, and the check that it is prepared like the training text."""

from __future__ import annotations

import logging
import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypeAlias

from mtfeat.corpus.bitext import IndexedBitext
from mtfeat.errors import InputError
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

Knows: TypeAlias = Callable[[str], bool]  # tells whether a word is in a vocabulary

_MIN_WORDS = 50  # fewer tell nothing of an OOV rate
_HIGH_OOV_RATE = 0.2
_MIN_CHANGED_WORDS = 20
_MAX_KNOWN_UNCHANGED = 0.05
_PUNCTUATION = string.punctuation + "¡¿«»“”„‘’…"

# What each step of preparation does to a word, by the name that a word gets if it has missed the step.
_PREPARATION_STEPS: dict[str, Callable[[str], str]] = {
    "is not tokenised": lambda word: word.strip(_PUNCTUATION),
    "is not lowercased": str.lower,
    "has decomposed letters (NFD)": lambda word: unicodedata.normalize("NFC", word),
}


class InputSentence(Protocol):
    """What an extractor reads of a decoder's input segment."""

    @property
    def id(self) -> int: ...
    @property
    def text(self) -> str: ...
    @property
    def words(self) -> list[str]: ...


def missed_preparation(words: Counter[str], knows: Knows) -> str | None:
    """Describe a step of preparation that a vocabulary's text has had and these words have not, if any.

    The OOV rate cannot tell, since a small corpus or another domain raises it as much. So this takes the
    words that a step would change into known ones, such as `The` or `river,`. If the vocabulary's text had
    missed the step too, many of them would be known unchanged.
    """
    for description, step in _PREPARATION_STEPS.items():
        changed = Counter({word: n for word, n in words.items() if step(word) != word and knows(step(word))})
        unknown = _unknown_words(changed, knows)
        known_count = changed.total() - unknown.total()
        if changed.total() >= _MIN_CHANGED_WORDS and known_count <= _MAX_KNOWN_UNCHANGED * changed.total():
            ((example, _),) = unknown.most_common(1)
            return f"{description}, as in '{example}'"
    return None


def check_vocabulary(
    bitext: IndexedBitext, source_path: StrPath, sentences: Iterable[Sequence[str]], path: StrPath
) -> None:
    """Refuse sentences that are prepared otherwise than the training text, or are in its target language.

    A high OOV rate with another cause gets a warning.
    """
    words = Counter(word for sentence in sentences for word in sentence)
    missed = missed_preparation(words, bitext.source.knows)
    if missed:
        cure = "Prepare it in the same way: mtfeat prepare"
        raise InputError(f"unlike the training text {source_path}, this text {missed}. {cure}", path)

    oovs = _unknown_words(words, bitext.source.knows)
    if words.total() < _MIN_WORDS or oovs.total() <= _HIGH_OOV_RATE * words.total():
        return
    ((example, _),) = oovs.most_common(1)
    finding = (
        f"{oovs.total() / words.total():.0%} of the words, such as '{example}', are not in {source_path}"
    )
    if _unknown_words(words, bitext.target.knows).total() < oovs.total() / 2:
        cure = "Give text in the source language, or swap the corpus's sides and align it again."
        raise InputError(f"{finding}, and most of those are in the target text. {cure}", path)
    logger.warning("%s: %s. Is it prepared in the same way?", path, finding)


def _unknown_words(words: Counter[str], knows: Knows) -> Counter[str]:
    return Counter({word: count for word, count in words.items() if not knows(word)})
