"""Part-of-speech tags, from NLTK or from the user's own tagged text."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence

from mtfeat.errors import InputError
from mtfeat.text.nltk_data import TAGGER, require_nltk_data
from mtfeat.text.perceptron import BatchTagger
from mtfeat.text.sentences import iter_sentences
from mtfeat.textio import StrPath, split_words

_SEPARATORS = "#/_|"  # between a word and its tag


@functools.cache
def load_tagger() -> BatchTagger:
    """Load NLTK's English tagger. That takes about a second, so call this before forking workers."""
    require_nltk_data(TAGGER)
    from nltk.tag import PerceptronTagger

    return BatchTagger(PerceptronTagger())


def tag_words(words: Sequence[str]) -> list[str]:
    """Return the Penn Treebank tag of each word of an English sentence."""
    return load_tagger().tag([words])


def split_tagged(
    text: str, path: StrPath | None = None, line: int | None = None
) -> tuple[list[str], list[str]]:
    """Return the words and tags of a line of word#TAG text. The mark may also be /, _ or |."""
    tokens = split_words(text)
    # The line's separator is the one that most of its tokens have inside them.
    mark = max(_SEPARATORS, key=lambda mark: sum(mark in token[1:-1] for token in tokens))
    words = []
    tags = []
    for token in tokens:
        position = token.rfind(mark, 1, -1)
        if position < 0:
            raise InputError(f"'{token}' has no tag. Write each word as word{mark}TAG.", path, line)
        words.append(token[:position])
        tags.append(token[position + 1 :])
    return words, tags


def iter_tagged(path: StrPath) -> Iterator[tuple[list[str], list[str]]]:
    """Yield (words, tags) for each line of word#TAG text."""
    for line, text in enumerate(iter_sentences(path), 1):
        yield split_tagged(text, path, line)
