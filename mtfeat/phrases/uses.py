"""Finding a text's phrases and their uses, or occurrences.

A phrase is two content words and any function words between them, as in "red tape" and "rule of thumb".
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

import numpy as np

from mtfeat.phrases.words import Mask, WordText
from mtfeat.rules.arrays import Indices, Ragged

MAX_LENGTH = 4  # words in a phrase
MAX_EXPRESSION_LENGTH = 8  # words in a phrase after `whole_expression` has extended it
# A word that stands beside this share of the uses belongs to the expression. A function word needs more.
_MIN_CONTENT_WORD_SHARE = 0.6
_MIN_FUNCTION_WORD_SHARE = 0.8
_MIN_USES_TO_EXTEND = 5


@dataclass(frozen=True)
class Uses:
    """Some uses of one sequence of words."""

    text: WordText
    starts: Indices
    length: int

    def usual_spelling(self) -> str:
        spellings = Counter(self.text.written(start, start + self.length) for start in self.starts.tolist())
        return spellings.most_common(1)[0][0]

    def is_capitalised(self) -> bool:
        """Tell whether the first and the last word usually have a capital, as those of a name do."""
        words = self.usual_spelling().split(" ")
        return words[0][:1].isupper() and words[-1][:1].isupper()

    def between_content_words(self) -> list[str]:
        """Return the words from the first content word to the last."""
        start = self.starts[0]
        offsets = np.flatnonzero(self.text.is_content_word[self.text.ids[start : start + self.length]])
        return self.text.words_in(start + offsets[0], start + offsets[-1] + 1)

    def whole_expression(self) -> Uses:
        """Take in the words that nearly always stand beside these, so that "long last" is "at long last"."""
        starts = self.starts
        length = self.length
        for is_leftward in (True, False):
            while length < MAX_EXPRESSION_LENGTH and len(starts) >= _MIN_USES_TO_EXTEND:
                neighbours = self.text.ids[starts - 1 if is_leftward else starts + length]
                word, count = Counter(neighbours.tolist()).most_common(1)[0]
                is_content = self.text.is_content_word[word]
                share = _MIN_CONTENT_WORD_SHARE if is_content else _MIN_FUNCTION_WORD_SHARE
                if not self.text.is_word[word] or count < share * len(starts):
                    break
                starts = starts[neighbours == word]
                if is_leftward:
                    starts = starts - 1
                length += 1
        return Uses(self.text, starts, length)


@dataclass(frozen=True)
class PhraseUses:
    """Distinct phrases, numbered from 0, with all their uses in a text."""

    text: WordText
    starts: Ragged  # a row for each phrase, with the position of the first word in each use
    lengths: Indices

    def __len__(self) -> int:
        return len(self.lengths)

    @property
    def counts(self) -> Indices:
        return self.starts.lengths

    @property
    def last_words(self) -> Ragged:
        """The position of the last word in each use."""
        return Ragged(self.starts.values + np.repeat(self.lengths - 1, self.counts), self.starts.starts)

    def words(self, phrase: int) -> list[str]:
        start = self.starts[phrase][0]
        return self.text.words_in(start, start + self.lengths[phrase])

    def take(self, phrases: Indices) -> PhraseUses:
        return PhraseUses(self.text, self.starts.take(phrases), self.lengths[phrases])

    def sample(self, phrase: int, size: int) -> Uses:
        """Return up to `size` uses of a phrase, from all over the text."""
        starts = self.starts[phrase]
        size = min(size, len(starts))
        return Uses(self.text, starts[np.arange(size) * len(starts) // size], int(self.lengths[phrase]))

    def joint_count(self) -> int:
        """Count the uses of all the phrases. Those that overlap, as fragments do, count as one."""
        return int(np.isin(self.starts.values, self.last_words.values, invert=True).sum())


def find_phrases(text: WordText, is_content: Mask, is_function: Mask, max_length: int) -> PhraseUses:
    """Find all the phrases of a text. The masks are by word id, and a word with neither is in no phrase."""
    content_positions = np.flatnonzero(is_content[text.ids])
    starts = content_positions[:-1]
    lengths = np.diff(content_positions) + 1

    # Each use gets a number that stands for its words, with a digit for each place between the two ends.
    codes = text.ids[starts].astype(np.int64) * len(text.words) + text.ids[content_positions[1:]]
    # Function words have the digits from 1. Any other word, and a place beyond the phrase, has 0.
    digit_of_word = (np.cumsum(is_function) * is_function).astype(np.int32)
    is_phrase = lengths <= max_length
    for offset in range(1, max_length - 1):
        is_inside = offset < lengths - 1
        digits = digit_of_word[text.ids.take(starts + offset, mode="clip")] * is_inside
        is_phrase &= ~is_inside | (digits > 0)
        codes = codes * (is_function.sum() + 1) + digits

    # Sorting by that number brings each phrase's uses together.
    uses = np.flatnonzero(is_phrase)
    order = uses[np.argsort(codes[uses], kind="stable")]
    first_uses = np.flatnonzero(np.diff(codes[order], prepend=-1))
    starts_by_phrase = Ragged(starts[order], np.append(first_uses, len(order)))
    return PhraseUses(text, starts_by_phrase, lengths[order[first_uses]])
