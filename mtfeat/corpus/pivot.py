"""Two-word-to-one-word paraphrases, by pivoting through the other language (Bannard and Callison-Burch 2005).

p(word | two words) = sum over target phrases t of p(t | two words) p(word | t)
"""

from __future__ import annotations

import contextlib
import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from mtfeat.corpus.alignment_text import format_links, out_of_range, parse_links
from mtfeat.corpus.bitext import IndexedBitext, read_bitext, vocabulary
from mtfeat.errors import InputError
from mtfeat.text.escapes import unescape
from mtfeat.text.parallel_files import check_paths, iter_parallel
from mtfeat.text.subwords import CONTINUED, WORD_START, Subwords, group_pieces
from mtfeat.textio import StrPath, split_words, write_lines

logger = logging.getLogger(__name__)

HEADER = "word1\tword2\ttarget\tprobability\tcount"
MAX_PHRASE_WORDS = 7
_SHORT_PAIR = np.dtype([("pivot", np.uint64), ("first", np.uint32), ("second", np.uint32)])
_ROWS_AT_ONCE = 4096


class PivotPair(NamedTuple):
    word1: str
    word2: str
    target: str
    probability: float
    occurrences: int  # of the two words as a phrase with a translation


def pivot_paraphrases(
    source: StrPath,
    target: StrPath,
    alignment: StrPath,
    output: StrPath,
    *,
    min_probability: float = 0.1,
    min_count: int = 3,
    keep_repeats: bool = True,
    subwords: str | None = None,
    jobs: int | None = None,
) -> int:
    """Write paraphrases in the language of `source`, likeliest first, and return their number.

    `keep_repeats` keeps those whose one word is one of the two. With `subwords`, the text and links
    are on pieces, and the paraphrases are still on words.
    """
    if not 0 < min_probability <= 1:
        raise InputError(f"the least probability is {min_probability}. Give a number over 0 and up to 1.")
    paths = originals = [source, target, alignment]
    check_paths(paths, [output])
    with contextlib.ExitStack() as stack:
        if subwords:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mtfeat-pivot-")))
            paths = [*_join_source_pieces(originals, Subwords(subwords), folder)]
        bitext = read_bitext(paths, MAX_PHRASE_WORDS, jobs, originals=originals)
    found = [
        pair
        for pair in _paraphrases(bitext, min_probability, min_count)
        if keep_repeats or pair.target not in pair[:2]
    ]
    found.sort(key=lambda pair: (-round(pair.probability, 4), -pair.occurrences, pair))
    if not found:
        logger.warning("no paraphrase was found. Give more text, or lower --min-count or --min-probability.")
    write_lines(output, [HEADER, *("{}\t{}\t{}\t{:.4g}\t{}".format(*pair) for pair in found)])
    return len(found)


def _paraphrases(bitext: IndexedBitext, min_probability: float, min_count: int) -> Iterator[PivotPair]:
    words = [unescape(word) for word in vocabulary(bitext.source)]
    has_letter = np.array([any(map(str.isalpha, word)) for word in words])
    pairs = np.frombuffer(bitext.index.short_pairs(), _SHORT_PAIR)
    _, pivots, pivot_counts = np.unique(pairs["pivot"], return_inverse=True, return_counts=True)
    first, second = pairs["first"].astype(np.int64), pairs["second"].astype(np.int64)

    single = (second == 0) & has_letter[first]
    word_given_pivot = sparse.csr_array(
        (1 / pivot_counts[pivots[single]], (pivots[single], first[single])),
        shape=(len(pivot_counts), len(words)),
    )
    double = has_letter[first] & has_letter[second]
    phrases, rows, counts = np.unique(
        first[double] * len(words) + second[double], return_inverse=True, return_counts=True
    )
    pivot_given_phrase = sparse.csr_array(
        (1 / counts[rows], (rows, pivots[double])), shape=(len(phrases), len(pivot_counts))
    )
    frequent = np.flatnonzero(counts >= min_count)
    for start in range(
        0, len(frequent), _ROWS_AT_ONCE
    ):  # the whole product would be large and nearly all noise
        chosen = frequent[start : start + _ROWS_AT_ONCE]
        product = (pivot_given_phrase[chosen] @ word_given_pivot).tocoo()
        likely = product.data >= min_probability - 1e-9
        for row, word, probability in zip(
            chosen[product.row[likely]], product.col[likely], product.data[likely], strict=True
        ):
            one, two = divmod(int(phrases[row]), len(words))
            yield PivotPair(words[one], words[two], words[word], float(probability), int(counts[row]))


def _join_source_pieces(paths: list[StrPath], subwords: Subwords, folder: Path) -> list[Path]:
    """Copies of the three files in which a source word has the links of all its pieces."""
    copies = [folder / name for name in ("source", "target", "links")]
    with contextlib.ExitStack() as stack:
        files = [stack.enter_context(copy.open("wb")) for copy in copies]
        mark, is_marked = CONTINUED if subwords is Subwords.BPE else WORD_START, False
        for line, (source, target, text) in enumerate(iter_parallel(paths, links=True), 1):
            is_marked = is_marked or mark in source
            words = group_pieces(split_words(source), subwords)
            owners = [place for place, (_, span) in enumerate(words) for _ in range(*span)]
            links, targets = parse_links(text, paths[2], line), len(split_words(target))
            for link in links:
                if link[0] >= len(owners) or link[1] >= targets:
                    raise out_of_range(link, len(owners), targets, paths[2], line)
            # A mark that spells nothing must still hold its place.
            row = (
                " ".join(word.replace(" ", "_") or "_" for word, _ in words),
                target,
                format_links({(owners[i], j) for i, j in links}),
            )
            for file, field in zip(files, row, strict=True):
                file.write(field.encode() + b"\n")
    if not is_marked:
        raise InputError(f"has no {mark}, so it is not cut into such pieces. Leave out --subwords.", paths[0])
    return copies
