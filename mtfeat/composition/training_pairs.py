"""The paraphrase pairs that a composition function is fitted to, and their part-of-speech tags."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from mtfeat.composition import regression
from mtfeat.composition.functions import OTHER, coarse_tag
from mtfeat.composition.pairs import Pair, read_pairs
from mtfeat.composition.vectors import Integers
from mtfeat.composition.vocabulary import Vocabulary
from mtfeat.errors import InputError
from mtfeat.text import tagging
from mtfeat.text.escapes import unescape
from mtfeat.text.morphology import inflections
from mtfeat.textio import StrPath

_log = logging.getLogger(__name__)

Item = TypeVar("Item")


def _inflected_bigrams(phrases: Iterable[Sequence[str]]) -> set[tuple[str, str]]:
    """Return the two-word phrases in lower case, with every inflection of their second word."""
    bigrams: set[tuple[str, str]] = set()
    for phrase in phrases:
        if len(phrase) == 2:
            bigrams.update((phrase[0].lower(), form) for form in inflections(phrase[1].lower()))
    return bigrams


def usable_pairs(
    path: StrPath, vocabulary: Vocabulary, exclude: Iterable[Sequence[str]]
) -> tuple[list[Pair], Integers]:
    """Return the distinct pairs whose three words have vectors, and those words' rows in the vectors."""
    excluded = _inflected_bigrams(exclude)
    kept: dict[tuple[int, ...], Pair] = {}
    total = 0
    unknown = 0
    for pair in read_pairs(path):
        total += 1
        rows = tuple(map(vocabulary.row, (pair.first, pair.second, pair.target)))
        if -1 in rows:
            unknown += 1
        elif (pair.first.lower(), pair.second.lower()) not in excluded:
            kept.setdefault(rows, pair)
    if len(kept) < regression.FOLDS:
        raise InputError(
            f"of its {total:,} two-word-to-one-word pairs {len(kept)} can be used ({unknown:,} have a word "
            f"with no vector), and {regression.FOLDS} are needed. Give more pairs, or use --function add.",
            path,
        )
    level = logging.WARNING if unknown > total / 2 else logging.INFO
    _log.log(level, "Using %d of %d pairs; %d have a word with no vector.", len(kept), total, unknown)
    return list(kept.values()), np.array(list(kept))


def tag_phrases(pairs: Sequence[Pair], tagged: StrPath | None) -> list[tuple[str, str]]:
    """Tag each pair's two words: from the user's tagged text, or else the pairs' file, or else by NLTK."""
    if tagged is not None:
        tags: Iterable[Sequence[str]] = _tags_in_text(pairs, tagged)
    else:
        tags = (pair.tags or tagging.tag_words([pair.first, pair.second]) for pair in pairs)
    return [(coarse_tag(first), coarse_tag(second)) for first, second in tags]


def _tags_in_text(pairs: Sequence[Pair], path: StrPath) -> Iterator[Sequence[str]]:
    """Yield each phrase's commonest tags in the text or, if it is not there, those of its words."""
    phrases = [(pair.first.lower(), pair.second.lower()) for pair in pairs]
    phrase_tags: dict[tuple[str, ...], Counter[tuple[str, ...]]] = {phrase: Counter() for phrase in phrases}
    word_tags: dict[str, Counter[str]] = defaultdict(Counter)
    for words, tags in tagging.iter_tagged(path):
        words = [unescape(word).lower() for word in words]
        for position, word in enumerate(words):
            word_tags[word][tags[position]] += 1
            bigram = tuple(words[position : position + 2])
            if bigram in phrase_tags:
                phrase_tags[bigram][tuple(tags[position : position + 2])] += 1
    for phrase in phrases:
        if phrase_tags[phrase]:
            yield _commonest(phrase_tags[phrase])
        else:
            yield [_commonest(word_tags[word]) if word_tags[word] else OTHER for word in phrase]


def _commonest(counts: Counter[Item]) -> Item:
    return max(counts, key=counts.__getitem__)


def tag_lexicon(pairs: Sequence[Pair], tags: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Return each word's commonest tag in the pairs."""
    counts: Counter[tuple[str, str]] = Counter()
    for pair, (first_tag, second_tag) in zip(pairs, tags, strict=True):
        counts[pair.first, first_tag] += 1
        counts[pair.second, second_tag] += 1
    lexicon: dict[str, str] = {}
    for (word, tag), _ in counts.most_common():
        lexicon.setdefault(word, tag)
    return lexicon
