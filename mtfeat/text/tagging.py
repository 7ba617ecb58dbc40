"""Part-of-speech tags, from NLTK or from the user's own tagged text."""

from __future__ import annotations

import functools
import shlex
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from mtfeat.errors import InputError
from mtfeat.textio import StrPath, iter_lines, split_words

TAGGER = "taggers/averaged_perceptron_tagger_eng"
WORDNET = "corpora/wordnet"
WORDNET_IC = "corpora/wordnet_ic"

_SEPARATORS = "#/_|"


def _installed(resource: str) -> bool:
    import nltk

    name = resource.rpartition("/")[2]
    for candidate in (f"{resource}/", f"{resource}.zip/{name}/"):
        try:
            nltk.data.find(candidate)
        except LookupError:
            continue
        return True
    return False


def require_nltk_data(*resources: str) -> None:
    """Fail, with the command that installs them, if any of TAGGER, WORDNET or WORDNET_IC is missing."""
    missing = " ".join(resource.rpartition("/")[2] for resource in resources if not _installed(resource))
    if missing:
        raise InputError(
            "NLTK data is missing. Set NLTK_DATA to the folder that has it, or install it: "
            f"{shlex.quote(sys.executable)} -m nltk.downloader {missing}"
        )


class _Predictor:
    """The perceptron's prediction, over arrays. NLTK's own sums in Python, which slows annotation."""

    def __init__(self, perceptron: Any) -> None:
        self._weights = perceptron.weights
        self._tags = sorted(perceptron.classes, reverse=True)  # NLTK breaks ties backwards
        self._numbers = {tag: number for number, tag in enumerate(self._tags)}
        self._rows: dict[str, bytes] = {}  # made on first use, to keep loading quick

    def _row(self, feature: str) -> bytes:
        row = np.zeros(len(self._tags))
        for tag, weight in self._weights[feature].items():
            row[self._numbers[tag]] = weight
        return self._rows.setdefault(feature, row.tobytes())

    def __call__(self, features: Iterable[str], *_: object) -> tuple[str, None]:
        rows = [self._rows.get(name) or self._row(name) for name in features if name in self._weights]
        return self._tags[np.frombuffer(b"".join(rows)).reshape(len(rows), -1).sum(axis=0).argmax()], None


@functools.cache
def load_tagger() -> Any:
    """NLTK's English tagger. Loading takes about a second, so call this before forking workers."""
    require_nltk_data(TAGGER)
    from nltk.tag import PerceptronTagger

    tagger = PerceptronTagger()
    tagger.model.predict = _Predictor(tagger.model)
    return tagger


def tag_words(words: Sequence[str]) -> list[str]:
    """The Penn Treebank tag of each word of an English sentence."""
    return [tag for _, tag in load_tagger().tag(list(words))]


def split_tagged(
    text: str, path: StrPath | None = None, line: int | None = None
) -> tuple[list[str], list[str]]:
    """The words and tags of a line of word#TAG text. The mark may also be /, _ or |."""
    tokens = split_words(text)
    mark = max(_SEPARATORS, key=lambda mark: sum(mark in token[1:-1] for token in tokens))
    words, tags = [], []
    for token in tokens:
        cut = token.rfind(mark, 1, -1)
        if cut < 0:
            raise InputError(f"'{token}' has no tag. Write each word as word{mark}TAG.", path, line)
        words.append(token[:cut])
        tags.append(token[cut + 1 :])
    return words, tags


def iter_tagged(path: StrPath) -> Iterator[tuple[list[str], list[str]]]:
    """(words, tags) for each line of word#TAG text."""
    for line, text in enumerate(iter_lines(path), 1):
        yield split_tagged(text, path, line)
