"""Parallel text with word links, read and checked once for grammar extraction and pivoting."""

from __future__ import annotations

import logging
import re
from collections.abc import Sequence
from dataclasses import dataclass

from mtfeat import _corpus, progress
from mtfeat.corpus.alignment_text import LINK_SYNTAX, out_of_range
from mtfeat.errors import InputError
from mtfeat.parallel import map_threads
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths
from mtfeat.text.wmt_sets import sentence_blocks
from mtfeat.textio import StrPath, require_equal_lengths

logger = logging.getLogger(__name__)

_CHUNK = 1 << 12


@dataclass(frozen=True)
class IndexedBitext:
    source: _corpus.Text
    target: _corpus.Text
    index: _corpus.Bitext


def read_bitext(
    paths: Sequence[StrPath], max_span: int, jobs: int | None = None, *, originals: Sequence[StrPath] = ()
) -> IndexedBitext:
    """Read the source, the target and their links. No phrase has more than `max_span` words a side.

    If the files are copies, messages name the `originals`.
    """
    source, target, alignment = originals or paths
    check_paths(paths, [])
    source_text, target_text, links = _corpus.Text(), _corpus.Text(), _corpus.Links()
    stores: list[_corpus.Text | _corpus.Links] = [source_text, target_text, links]
    with progress.task("Reading the corpus") as advance:
        list(map_threads(lambda side: _fill(stores[side], paths[side], advance), range(3), jobs))
    links.drop_blank_after(source_text.sentences)
    require_equal_lengths((path, store.sentences) for path, store in zip(paths, stores, strict=True))
    if not links.size:
        raise InputError("holds no links. Make them with: mtfeat align", alignment)
    bitext = IndexedBitext(
        source_text, target_text, _corpus.Bitext(source_text, target_text, links, max_span)
    )
    starts = range(0, links.sentences, _CHUNK)
    for bad in map_threads(lambda start: bitext.index.index(start, start + _CHUNK), starts, jobs):
        if bad is not None:
            lengths = source_text.length(bad.sentence), target_text.length(bad.sentence)
            raise out_of_range(bad.link, *lengths, alignment, bad.sentence + 1)
    for path, text in ((source, source_text), (target, target_text)):
        empty = FlawedLines("the line is empty, so its pair gives no phrases")
        for sentence in text.empty_sentences():
            empty.add(path, sentence + 1)
        empty.warn()
    return bitext


def vocabulary(text: _corpus.Text) -> list[str]:
    """The spellings, by word number."""
    return text.vocabulary().decode().split("\n")[:-1]


def unwritable_words(text: _corpus.Text, syntax: re.Pattern[str], path: StrPath) -> list[int]:
    """The numbers of the words that match `syntax`, with a warning if there are any."""
    words = vocabulary(text)
    numbers = [
        number
        for number, word in enumerate(words)
        if ("]" in word or "|" in word or "\r" in word) and syntax.fullmatch(word)
    ]
    if numbers:
        tally = FlawedLines(
            f"decoders would read the word {words[numbers[0]]!r} as rule syntax, so rules with such words "
            "are left out; mtfeat prepare escapes them"
        )
        for sentence in text.sentences_with(numbers):
            tally.add(path, sentence + 1)
        tally.warn()
    return numbers


def warn_if_foreign(
    text: _corpus.Text, path: StrPath, sentences: Sequence[Sequence[str]], input: StrPath
) -> None:
    """Warn if the sentences, from the file `input`, have many words that the training text lacks."""
    words = [word for sentence in sentences for word in sentence]
    unknown = [word for word in words if not text.knows(word)]
    if len(unknown) > 0.2 * len(words) and len(words) >= 50:
        logger.warning(
            "%s: %.0f%% of the words, such as '%s', are not in %s. Is it prepared in the same way?",
            *(input, 100 * len(unknown) / len(words), unknown[0], path),
        )


def _fill(store: _corpus.Text | _corpus.Links, path: StrPath, advance: progress.Advance) -> None:
    for line, block in sentence_blocks(path):
        try:
            malformed = store.add(block)
        except OverflowError:
            raise InputError("the corpus passes 2 billion words or links. Use less.", path, line) from None
        if malformed is not None:
            raise InputError(f"'{malformed[:40]}' is not a link. {LINK_SYNTAX}", path, store.sentences + 1)
        advance((store.sentences - line + 1) / 3)
