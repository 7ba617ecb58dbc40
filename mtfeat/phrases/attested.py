"""Finding the word-for-word translations of idioms that a corpus's target text uses anyway.

"tomar parte" translates "take part" word for word, and yet is good Spanish. Such a wording is *attested*, so
an output that has it is not suspect.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import TypeAlias

import numpy as np

from mtfeat.phrases.idiom_list import MAX_EXTRA_WORDS
from mtfeat.phrases.words import WordText
from mtfeat.rules.arrays import Indices

WordPair: TypeAlias = tuple[str, str]

# A wording is frequent if it reaches both of these.
_MIN_USES = 3
_MIN_RATE = 4e-7  # per word of the text, since a large one has a few uses of anything

_SPANS_AT_ONCE = 1 << 22  # bounds the memory


def attested_wordings(text: WordText, pairs: Collection[WordPair]) -> dict[WordPair, list[str]]:
    """For pairs of words, list the text's frequent spans that have the two, with function words between."""
    size = len(text.words)
    # A pair of words is coded as one number: first * size + last.
    wanted_codes = np.array(
        [text.numbers[first] * size + text.numbers[last] for first, last in pairs], np.int64
    )
    is_first_word = np.isin(np.arange(size), wanted_codes // size)
    starts = np.flatnonzero(is_first_word[text.ids])
    min_uses = max(_MIN_USES, _MIN_RATE * len(text.ids))

    def wanted_spans(starts: Indices, last_offset: int) -> Indices:
        codes = text.ids[starts].astype(np.int64) * size + text.ids[starts + last_offset]
        is_wanted = np.isin(codes, wanted_codes)
        return text.ids[starts[is_wanted, None] + np.arange(last_offset + 1)]

    wordings = defaultdict(list)
    for last_offset in range(1, MAX_EXTRA_WORDS + 2):
        parts = np.array_split(starts, len(starts) // _SPANS_AT_ONCE + 1)
        spans = np.concatenate([wanted_spans(part, last_offset) for part in parts])
        distinct, counts = np.unique(spans, axis=0, return_counts=True)
        for span in distinct[counts >= min_uses].tolist():
            words = [text.words[word] for word in span]
            wordings[words[0], words[-1]].append(" ".join(words))
        last_words = text.ids[starts + last_offset]
        starts = starts[text.is_function_word[last_words]]  # only these spans may grow by another word
    return dict(wordings)
