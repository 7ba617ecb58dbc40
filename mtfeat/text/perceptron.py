"""NLTK's averaged perceptron tagger, applied with NumPy to many words at once. NLTK's own loop is slow.

Each of the tagger's features has a row of weights, with a column for each tag. A word's scores are the sum of
three kinds of rows: those of the words around it, those of the two tags before it, and that of the word
paired with the tag before it. The features' names, such as "i-1 suffix", are NLTK's.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

# The features that look at one word only: (name, the word's offset from the one being tagged).
_WORD_FEATURES = (
    ("i suffix", 0),
    ("i pref1", 0),
    ("i word", 0),
    ("i-1 word", -1),
    ("i-1 suffix", -1),
    ("i-2 word", -2),
    ("i+1 word", 1),
    ("i+1 suffix", 1),
    ("i+2 word", 2),
)
_TAG_AND_WORD = "i-1 tag+i word "
_PADDING = 2  # the tagger looks so many words to each side
_UNTAGGED = -1
# A word's description is its row of weights for each of the word features, and then these two numbers.
_PAIRED_WORD = len(_WORD_FEATURES)
_FIXED_TAG = _PAIRED_WORD + 1


class BatchTagger:
    """A tagger that gives the same tags as the `nltk.tag.PerceptronTagger` that it is built from."""

    def __init__(self, perceptron: Any) -> None:
        self._perceptron = perceptron
        self._tags = sorted(perceptron.classes, reverse=True)  # NLTK breaks ties backwards
        self._tag_numbers = {tag: number for number, tag in enumerate([*self._tags, *perceptron.START])}
        weights = perceptron.model.weights
        self._rows = {feature: row for row, feature in enumerate(weights, 1)}  # row 0: an unseen feature
        self._weights = np.zeros((len(weights) + 1, len(self._tags)), dtype=np.float32)
        for feature, row in self._rows.items():
            for tag, weight in weights[feature].items():
                self._weights[row, self._tag_numbers[tag]] = weight
        self._index_history()
        self._index_tag_and_word()
        self._describe = functools.lru_cache(1 << 18)(self._describe_word)

    def _index_history(self) -> None:
        """Sum the features that look only at the two tags before, for every pair of tags."""
        count = len(self._tag_numbers)
        self._history = np.zeros((count, count, len(self._tags)), dtype=np.float32)
        for last, before in itertools.product(self._tag_numbers, repeat=2):
            features = ("bias", f"i-1 tag {last}", f"i-2 tag {before}", f"i tag+i-2 tag {last} {before}")
            rows = [self._rows.get(feature, 0) for feature in features]
            scores = self._weights[rows].sum(axis=0)
            self._history[self._tag_numbers[last], self._tag_numbers[before]] = scores

    def _index_tag_and_word(self) -> None:
        """Tabulate the rows of the feature that pairs a word with the tag before it."""
        entries = []
        self._paired_words: dict[str, int] = {}  # numbered from 1, as 0 is any other word
        for feature, row in self._rows.items():
            if feature.startswith(_TAG_AND_WORD):
                tag, word = feature.removeprefix(_TAG_AND_WORD).split(" ", 1)
                self._paired_words.setdefault(word, len(self._paired_words) + 1)
                entries.append((tag, word, row))
        self._paired_rows = np.zeros((len(self._paired_words) + 1, len(self._tag_numbers)), dtype=np.int32)
        for tag, word, row in entries:
            self._paired_rows[self._paired_words[word], self._tag_numbers[tag]] = row

    def _describe_word(self, word: str, normal: str | None = None) -> tuple[int, ...]:
        """Return the word's row for each word feature, its number as a paired word, and its fixed tag.

        NLTK gives a frequent, unambiguous word a fixed tag without scoring it. `normal` is its normalised
        form.
        """
        normal = normal or self._perceptron.normalize(word)
        values = (word[-3:], word[:1], normal, normal, normal[-3:], normal, normal, normal[-3:], normal)
        features = (f"{name} {value}" for (name, _), value in zip(_WORD_FEATURES, values, strict=True))
        rows = [self._rows.get(feature, 0) for feature in features]
        fixed_tag = self._tag_numbers.get(self._perceptron.tagdict.get(word), _UNTAGGED)
        return (*rows, self._paired_words.get(normal, 0), fixed_tag)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[str]:
        """Return the tags of all the words, in one list."""
        words = list(itertools.chain.from_iterable(sentences))
        padding = [*self._perceptron.START, *self._perceptron.END]
        types = {word: number for number, word in enumerate(set(words), len(padding))}
        descriptions = [self._describe(pad, pad) for pad in padding]
        descriptions += map(self._describe, types)
        table = np.array(descriptions).T.copy()  # it has a column for each word type

        # Lay the sentences end to end as word types, each with its padding.
        lengths = np.array([len(sentence) for sentence in sentences], dtype=np.intp)
        ends = np.cumsum(lengths + 2 * _PADDING) - _PADDING
        starts = ends - lengths
        padding_before = 2 * _PADDING * np.arange(len(lengths)) + _PADDING
        positions = np.arange(len(words)) + np.repeat(padding_before, lengths)
        text = np.empty(len(words) + 2 * _PADDING * len(lengths), dtype=np.intp)
        text[positions] = np.fromiter(map(types.__getitem__, words), np.intp, len(words))
        for pad, pad_positions in enumerate([starts - 2, starts - 1, ends, ends + 1]):
            text[pad_positions] = pad

        tags = table[_FIXED_TAG][text]
        # NLTK pads the words with START in order, but starts the tag history with it reversed.
        tags[starts - 1] = len(self._tags)
        tags[starts - 2] = len(self._tags) + 1
        waiting = positions[tags[positions] == _UNTAGGED]
        self._tag_greedily(tags, waiting, text, table)
        return [self._tags[tag] for tag in tags[positions].tolist()]

    def _tag_greedily(
        self, tags: np.ndarray, waiting: np.ndarray, text: np.ndarray, table: np.ndarray
    ) -> None:
        """Fill in the tags at the `waiting` positions. A round takes all whose tag history is known."""
        word_scores = np.zeros((len(waiting), len(self._tags)), np.float32)
        for feature, (_, offset) in enumerate(_WORD_FEATURES):
            word_types = text[waiting + offset]
            word_scores += self._weights[table[feature][word_types]]
        while len(waiting):
            ready = (tags[waiting - 1] != _UNTAGGED) & (tags[waiting - 2] != _UNTAGGED)
            here = waiting[ready]
            paired_words = table[_PAIRED_WORD][text[here]]
            paired_rows = self._paired_rows[paired_words, tags[here - 1]]
            scores = word_scores[ready] + self._history[tags[here - 1], tags[here - 2]]
            scores += self._weights[paired_rows]
            tags[here] = scores.argmax(axis=1)
            waiting = waiting[~ready]
            word_scores = word_scores[~ready]
