"""Checks that an input text and the training text are split into words, and are prepared alike."""

from __future__ import annotations

import logging
import string
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeAlias

from mtfeat import _corpus
from mtfeat.corpus.bitext import FIRST_WORD
from mtfeat.errors import InputError
from mtfeat.text.parallel_files import iter_parallel
from mtfeat.text.unspaced import SAMPLED_LINES, is_unsegmented
from mtfeat.textio import StrPath

logger = logging.getLogger(__name__)

InVocabulary: TypeAlias = Callable[[str], bool]

_MIN_WORDS = 50  # fewer tell nothing of an OOV rate
_MIN_CHARACTERS = 30  # fewer may be a few long words
_SAMPLED_WORDS = 20_000
_SEGMENTING_CURE = "For ja, zh and th use mtfeat prepare --segment, and for other languages mtfeat subwords."
_HIGH_OOV_RATE = 0.2
# A step was missed if it would turn so many words into known ones, and at most this share is known already.
_MIN_CHANGED_WORDS = 20
_MAX_KNOWN_UNCHANGED = 0.05
_PUNCTUATION = string.punctuation + "¡¿«»“”„‘’…"

# What each step of preparation does to a word, under the message for a text that has missed the step.
_PREPARATION_STEPS: dict[str, Callable[[str], str]] = {
    "is not tokenised": lambda word: word.strip(_PUNCTUATION),
    "is not lowercased": str.lower,
    "has decomposed letters (NFD)": lambda word: unicodedata.normalize("NFC", word),
}


def missed_preparation(words: Counter[str], knows: InVocabulary) -> str | None:
    """Describe a step of preparation that a vocabulary's text has had and these words have not, if any.

    The OOV rate cannot tell, since a small corpus or another domain raises it as much. So this takes the
    words that a step would change into known ones, such as `The` or `river,`. If the vocabulary's text had
    missed the step too, many of them would be known unchanged.
    """
    for description, step in _PREPARATION_STEPS.items():
        changed: Counter[str] = Counter()
        for word, count in words.items():
            prepared = step(word)
            if prepared != word and knows(prepared):
                changed[word] = count
        unknown = _unknown_words(changed, knows)
        known_count = changed.total() - unknown.total()
        if changed.total() >= _MIN_CHANGED_WORDS and known_count <= _MAX_KNOWN_UNCHANGED * changed.total():
            example, _ = unknown.most_common(1)[0]
            return f"{description}, as in '{example}'"
    return None


def refuse_unsegmented(lines: Sequence[str], path: StrPath, cure: str = _SEGMENTING_CURE) -> None:
    """Refuse a sample of text whose tokens are whole clauses, which no other sentence would share."""
    if sum(map(len, lines)) >= _MIN_CHARACTERS and is_unsegmented(lines):
        raise InputError(f"this text is not split into words, so each clause would be one. {cure}", path)


def segmented_pairs(source: StrPath, target: StrPath) -> Iterator[tuple[str, ...]]:
    """Yield a corpus's pairs of lines, once the first have shown that both sides are split into words."""
    pairs = iter_parallel([source, target])
    first = list(islice(pairs, SAMPLED_LINES))
    for side, path in enumerate((source, target)):
        refuse_unsegmented([pair[side] for pair in first], path)
    yield from chain(first, pairs)


def check_corpus(bitext: _corpus.Bitext, source_path: StrPath, target_path: StrPath) -> None:
    """Refuse a corpus with a side that is not split into words."""
    for text, path in ((bitext.source, source_path), (bitext.target, target_path)):
        ids = text.ids()[:_SAMPLED_WORDS]
        refuse_unsegmented(text.spell(ids[ids >= FIRST_WORD].tolist()), path)


def refuse_mismatch(
    words: Counter[str],
    knows: InVocabulary,
    knows_target: InVocabulary,
    source_path: StrPath,
    path: StrPath,
    cure: str,
) -> None:
    """Refuse words that are prepared otherwise than the training text, or are in its target language."""
    missed = missed_preparation(words, knows)
    if missed:
        raise InputError(f"unlike the training text {source_path}, this text {missed}. {cure}", path)
    high_rate = _high_oov_rate(words, knows, source_path)
    if high_rate and _unknown_words(words, knows_target).total() < _unknown_words(words, knows).total() / 2:
        cure = "Give text in the source language, or swap the corpus's sides and align it again."
        raise InputError(f"{high_rate}, and most of those are in the target text. {cure}", path)


def check_vocabulary(
    bitext: _corpus.Bitext, source_path: StrPath, sentences: Iterable[Sequence[str]], path: StrPath
) -> None:
    """Refuse sentences that do not suit the training text. A high OOV rate alone gets a warning."""
    tokens = list(chain.from_iterable(sentences))
    refuse_unsegmented(tokens[:_SAMPLED_WORDS], path)
    words = Counter(tokens)
    cure = "Prepare it in the same way: mtfeat prepare"
    refuse_mismatch(words, bitext.source.knows, bitext.target.knows, source_path, path, cure)
    if high_rate := _high_oov_rate(words, bitext.source.knows, source_path):
        logger.warning("%s: %s. Is it prepared in the same way?", path, high_rate)


def _high_oov_rate(words: Counter[str], knows: InVocabulary, source_path: StrPath) -> str | None:
    """Describe the OOV rate, if it is high."""
    oovs = _unknown_words(words, knows)
    if words.total() < _MIN_WORDS or oovs.total() <= _HIGH_OOV_RATE * words.total():
        return None
    example, _ = oovs.most_common(1)[0]
    return f"{oovs.total() / words.total():.0%} of the words, such as '{example}', are not in {source_path}"


def _unknown_words(words: Counter[str], knows: InVocabulary) -> Counter[str]:
    return Counter({word: count for word, count in words.items() if not knows(word)})
