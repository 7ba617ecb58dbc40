"""The training examples: paraphrase pairs that have vectors, and their tags."""

from __future__ import annotations

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from mtfeat.composition import regression
from mtfeat.composition.functions import OTHER, collapse
from mtfeat.composition.pairs import Pair, read_pairs
from mtfeat.composition.vectors import Integers
from mtfeat.composition.vocabulary import Vocabulary
from mtfeat.errors import InputError
from mtfeat.text import tagging
from mtfeat.text.escapes import unescape
from mtfeat.text.morphology import inflections
from mtfeat.textio import StrPath

_log = logging.getLogger(__name__)


def usable_pairs(
    path: StrPath, vocabulary: Vocabulary, exclude: Iterable[Sequence[str]]
) -> tuple[list[Pair], Integers]:
    """The distinct pairs whose three words have vectors, and those words' rows."""
    banned = {(p[0].lower(), form) for p in exclude if len(p) == 2 for form in inflections(p[1].lower())}
    kept: dict[tuple[int, ...], Pair] = {}
    read = unknown = 0
    for pair in read_pairs(path):
        rows = tuple(map(vocabulary.row, pair[:3]))
        read += 1
        unknown += -1 in rows
        if -1 not in rows and (pair.first.lower(), pair.second.lower()) not in banned:
            kept.setdefault(rows, pair)
    if len(kept) < regression.FOLDS:
        raise InputError(
            f"of its {read:,} two-word-to-one-word pairs {len(kept)} can be used ({unknown:,} have a word "
            f"with no vector), and {regression.FOLDS} are needed. Give more pairs, or use --function add.",
            path,
        )
    level = logging.WARNING if 2 * unknown > read else logging.INFO
    _log.log(level, "Using %d of %d pairs; %d have a word with no vector.", len(kept), read, unknown)
    return list(kept.values()), np.array(list(kept))


def tag_pairs(pairs: Sequence[Pair], tagged: StrPath | None) -> list[tuple[str, str]]:
    """Tags from the user's text if there is any, or else from the pairs' file, or else from NLTK."""
    if tagged is not None:
        found: Iterable[Sequence[str]] = _tags_in_text(pairs, tagged)
    else:
        found = (pair.tags or tagging.tag_words(pair[:2]) for pair in pairs)
    return [(collapse(first), collapse(second)) for first, second in found]


def _tags_in_text(pairs: Sequence[Pair], path: StrPath) -> Iterator[Sequence[str]]:
    """Each pair's commonest tags in the text or, if it is not there, those of its words."""
    phrases = [(pair.first.lower(), pair.second.lower()) for pair in pairs]
    together: dict[tuple[str, ...], Counter[tuple[str, ...]]] = {phrase: Counter() for phrase in phrases}
    alone: dict[str, Counter[str]] = defaultdict(Counter)
    for words, tags in tagging.iter_tagged(path):
        words = [unescape(word).lower() for word in words]
        for place, word in enumerate(words):
            alone[word][tags[place]] += 1
            if (counts := together.get(tuple(words[place : place + 2]))) is not None:
                counts[tuple(tags[place : place + 2])] += 1
    for phrase in phrases:
        if together[phrase]:
            yield together[phrase].most_common(1)[0][0]
        else:
            yield [alone[word].most_common(1)[0][0] if alone[word] else OTHER for word in phrase]


def lexicon(pairs: Sequence[Pair], tags: Sequence[tuple[str, str]]) -> dict[str, str]:
    """Each word's commonest tag in the pairs."""
    counts = Counter(
        entry for pair, own in zip(pairs, tags, strict=True) for entry in zip(pair[:2], own, strict=True)
    )
    return dict(entry for entry, _ in reversed(counts.most_common()))
