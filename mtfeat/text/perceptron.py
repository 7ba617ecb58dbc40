"""NLTK's perceptron tagger, applied with NumPy to many words at once. NLTK's own loop is slow."""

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


class BatchTagger:
    """Gives the tags of the `nltk.tag.PerceptronTagger` that it is built from."""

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
        self._history = np.array(
            [
                [self._history_scores(last, before) for before in self._tag_numbers]
                for last in self._tag_numbers
            ]
        )
        self._index_tag_and_word()
        self._describe = functools.lru_cache(1 << 18)(self._describe_word)

    def _history_scores(self, last: str, before: str) -> np.ndarray:
        features = ("bias", f"i-1 tag {last}", f"i-2 tag {before}", f"i tag+i-2 tag {last} {before}")
        return self._weights[[self._rows.get(feature, 0) for feature in features]].sum(axis=0)

    def _index_tag_and_word(self) -> None:
        entries = [
            (*feature.removeprefix(_TAG_AND_WORD).split(" ", 1), row)
            for feature, row in self._rows.items()
            if feature.startswith(_TAG_AND_WORD)
        ]
        self._paired_words = {word: i for i, word in enumerate({entry[1] for entry in entries}, 1)}
        self._paired_rows = np.zeros((len(self._paired_words) + 1, len(self._tag_numbers)), dtype=np.int32)
        for tag, word, row in entries:
            self._paired_rows[self._paired_words[word], self._tag_numbers[tag]] = row

    def _describe_word(self, word: str, normal: str | None = None) -> tuple[int, ...]:
        """The word's row for each word feature, its number among the paired words, and its fixed tag."""
        normal = normal or self._perceptron.normalize(word)
        values = (word[-3:], word[:1], normal, normal, normal[-3:], normal, normal, normal[-3:], normal)
        rows = [self._rows.get(f"{f[0]} {value}", 0) for f, value in zip(_WORD_FEATURES, values, strict=True)]
        fixed = self._tag_numbers.get(self._perceptron.tagdict.get(word), -1)
        return (*rows, self._paired_words.get(normal, 0), fixed)

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[str]:
        """The tags of all the words, in one list."""
        words = list(itertools.chain.from_iterable(sentences))
        padding = [*self._perceptron.START, *self._perceptron.END]
        types = {word: number for number, word in enumerate(set(words), len(padding))}
        table = np.array(
            [*(self._describe(pad, pad) for pad in padding), *map(self._describe, types)]
        ).T.copy()
        lengths = np.array([len(sentence) for sentence in sentences], dtype=np.intp)
        starts = np.cumsum(lengths + 4) - lengths - 2
        places = np.arange(len(words)) + np.repeat(4 * np.arange(len(lengths)) + 2, lengths)
        text = np.empty(len(words) + 4 * len(lengths), dtype=np.intp)
        text[places] = np.fromiter(map(types.__getitem__, words), np.intp, len(words))
        text[starts - 2], text[starts - 1], text[starts + lengths], text[starts + lengths + 1] = range(4)
        tags = table[-1][text]
        # NLTK pads the words with START in order, but starts the tag history with it reversed.
        tags[starts - 1], tags[starts - 2] = len(self._tags), len(self._tags) + 1
        waiting = places[tags[places] < 0]
        own = np.zeros((len(waiting), len(self._tags)), np.float32)  # the scores that need no tag
        for rows, (_, offset) in zip(table, _WORD_FEATURES, strict=False):
            own += self._weights[rows[text[waiting + offset]]]
        while len(waiting):
            ready = (tags[waiting - 1] >= 0) & (tags[waiting - 2] >= 0)
            here = waiting[ready]
            scores = own[ready] + self._history[tags[here - 1], tags[here - 2]]
            scores += self._weights[self._paired_rows[table[-2][text[here]], tags[here - 1]]]
            tags[here] = scores.argmax(axis=1)
            waiting, own = waiting[~ready], own[~ready]
        return [self._tags[tag] for tag in tags[places].tolist()]
