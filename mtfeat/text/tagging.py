"""Part-of-speech tags, from NLTK or from the user's own tagged text."""

from __future__ import annotations

import contextlib
import functools
import shlex
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from mtfeat.errors import InputError
from mtfeat.saved import cache_folder
from mtfeat.text.perceptron import BatchTagger
from mtfeat.text.sentences import iter_sentences
from mtfeat.textio import StrPath, split_words

TAGGER = "taggers/averaged_perceptron_tagger_eng"
WORDNET = "corpora/wordnet"
WORDNET_IC = "corpora/wordnet_ic"

_SEPARATORS = "#/_|"


def find_nltk_file(resource: str, name: str = "") -> Any:
    """Return NLTK's pointer to a file of a resource, unpacked or zipped, or None if it is not installed."""
    import nltk

    cached = str(cache_folder() / "nltk_data")  # where mtfeat setup puts it
    if cached not in nltk.data.path:
        nltk.data.path.append(cached)
    for folder in (resource, f"{resource}.zip/{resource.rpartition('/')[2]}"):
        with contextlib.suppress(LookupError):
            return nltk.data.find(f"{folder}/{name}")
    return None


def require_nltk_data(*resources: str) -> None:
    """Fail, with the command that installs them, if any of TAGGER, WORDNET or WORDNET_IC is missing."""
    missing = " ".join(each.rpartition("/")[2] for each in resources if find_nltk_file(each) is None)
    if missing:
        raise InputError(
            "NLTK data is missing. Set NLTK_DATA to the folder that has it, or install it: "
            f"{shlex.quote(sys.executable)} -m nltk.downloader {missing}"
        )


def wordnet_lines(resource: str, name: str) -> list[str]:
    """Return the entries of a file of WORDNET or WORDNET_IC."""
    with find_nltk_file(resource, name).open() as stream:
        lines = stream.read().decode().splitlines()
    return [line for line in lines if line and not line.startswith((" ", "wnver"))]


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
