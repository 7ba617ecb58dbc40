"""The text that rules are extracted for, and the check that it is prepared like the training text."""

from __future__ import annotations

import logging
import string
from collections.abc import Callable, Sequence
from typing import Protocol

from mtfeat import _corpus
from mtfeat.errors import InputError
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

_MIN_WORDS = 50  # fewer tell nothing of an OOV rate
_MAX_OOV_RATE = 0.2
_PUNCTUATION = string.punctuation + "¡¿«»“”„‘’…"


class InputSentence(Protocol):
    """What an extractor reads of a decoder's input segment."""

    @property
    def id(self) -> int: ...
    @property
    def text(self) -> str: ...
    @property
    def words(self) -> list[str]: ...


def unprepared_example(oovs: Sequence[str], knows: Callable[[str], bool]) -> str | None:
    """Return one of the unknown words, if most of them are unknown only for their case or punctuation.

    That tells raw text from prepared text of another domain, whose OOV rate may be as high.
    """
    unprepared = [word for word in oovs if knows(word.strip(_PUNCTUATION).lower() or word)]
    return unprepared[0] if len(unprepared) > len(oovs) / 2 else None


def check_vocabulary(
    training_text: _corpus.Text, training_path: StrPath, sentences: Sequence[Sequence[str]], path: StrPath
) -> None:
    """Refuse raw sentences for a prepared training text. Warn of a high OOV rate with another cause."""
    words = [word for sentence in sentences for word in sentence]
    oovs = [word for word in words if not training_text.knows(word)]
    if len(words) < _MIN_WORDS or len(oovs) <= _MAX_OOV_RATE * len(words):
        return
    unprepared = unprepared_example(oovs, training_text.knows)
    example = unprepared or oovs[0]
    finding = f"{len(oovs) / len(words):.0%} of the words, such as '{example}', are not in {training_path}"
    if unprepared:
        cure = "Tokenise and lowercase it like that text: mtfeat prepare"
        raise InputError(f"{finding}, mostly for their case or punctuation. {cure}", path)
    logger.warning("%s: %s. Is it prepared in the same way?", path, finding)
