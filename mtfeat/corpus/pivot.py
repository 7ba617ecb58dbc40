"""Two-word-to-one-word paraphrases, by pivoting through the other language (Bannard and Callison-Burch 2005).

p(word | two words) = sum over target phrases t of p(t | two words) p(word | t)

Both factors are relative frequencies among the phrase pairs whose edge words are all aligned. The output is
tab-separated and unescaped, with lines such as: red, tape, bureaucracy, 0.4681, 23.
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

from mtfeat import _corpus
from mtfeat.corpus.alignment_text import format_alignment, out_of_range, parse_alignment
from mtfeat.corpus.bitext import read_bitext, vocabulary
from mtfeat.errors import InputError
from mtfeat.text.escapes import unescape
from mtfeat.text.parallel_files import check_paths, iter_parallel
from mtfeat.text.subwords import CONTINUED, WORD_START, Subwords, group_pieces
from mtfeat.textio import StrPath, split_words, write_lines

logger = logging.getLogger(__name__)

HEADER = "word1\tword2\ttarget\tprobability\tcount"
MAX_PHRASE_WORDS = 7
# An occurrence of a source phrase of one or two words, with a hash of its translation: ShortPair in
# native/bitext.h. `second` is 0 if there is only one word.
_SHORT_PAIR = np.dtype([("pivot", np.uint64), ("first", np.uint32), ("second", np.uint32)])
_PHRASES_PER_BLOCK = 4096
_ROUNDING_ERROR = 1e-9


class PivotPair(NamedTuple):
    word1: str
    word2: str
    target: str
    probability: float
    occurrences: int  # of the two words as a phrase with a translation

    def line(self) -> str:
        return f"{self.word1}\t{self.word2}\t{self.target}\t{self.probability:.4g}\t{self.occurrences}"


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

    `keep_repeats` keeps those whose one word is one of the two. With `subwords`, the text and its
    alignment are on subwords, and the paraphrases are still on words.
    """
    if not 0 < min_probability <= 1:
        raise InputError(f"the least probability is {min_probability}. Give a number over 0 and up to 1.")
    originals = [source, target, alignment]
    paths = originals
    check_paths(paths, [output])
    with contextlib.ExitStack() as stack:
        if subwords:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="mtfeat-pivot-")))
            paths = list(_join_source_subwords(originals, Subwords(subwords), folder))
        bitext = read_bitext(paths, MAX_PHRASE_WORDS, jobs, originals=originals)
    paraphrases = [
        pair
        for pair in _paraphrases(bitext, min_probability, min_count)
        if keep_repeats or pair.target not in (pair.word1, pair.word2)
    ]
    paraphrases.sort(key=lambda pair: (-round(pair.probability, 4), -pair.occurrences, pair))
    if not paraphrases:
        logger.warning("no paraphrase was found. Give more text, or lower --min-count or --min-probability.")
    write_lines(output, [HEADER, *(pair.line() for pair in paraphrases)])
    return len(paraphrases)


def _paraphrases(bitext: _corpus.Bitext, min_probability: float, min_count: int) -> Iterator[PivotPair]:
    """Multiply the matrices p(pivot | two words) and p(word | pivot), and yield the likely entries."""
    words = [unescape(word) for word in vocabulary(bitext.source)]
    has_letter = np.array([any(map(str.isalpha, word)) for word in words])
    occurrences = np.frombuffer(bitext.short_pairs(), _SHORT_PAIR)
    _, pivots, pivot_counts = np.unique(occurrences["pivot"], return_inverse=True, return_counts=True)
    first = occurrences["first"].astype(np.int64)
    second = occurrences["second"].astype(np.int64)

    # A sparse matrix sums the entries that it is given for one cell, which makes relative frequencies.
    is_unigram = (second == 0) & has_letter[first]
    word_given_pivot = sparse.csr_array(
        (1 / pivot_counts[pivots[is_unigram]], (pivots[is_unigram], first[is_unigram])),
        shape=(len(pivot_counts), len(words)),
    )
    is_bigram = has_letter[first] & has_letter[second]
    codes = first[is_bigram] * len(words) + second[is_bigram]  # one number for each bigram
    bigram_codes, bigrams, bigram_counts = np.unique(codes, return_inverse=True, return_counts=True)
    pivot_given_bigram = sparse.csr_array(
        (1 / bigram_counts[bigrams], (bigrams, pivots[is_bigram])),
        shape=(len(bigram_codes), len(pivot_counts)),
    )

    # The whole product would be large and nearly all noise, so it is taken a block of rows at a time.
    frequent = np.flatnonzero(bigram_counts >= min_count)
    for start in range(0, len(frequent), _PHRASES_PER_BLOCK):
        block = frequent[start : start + _PHRASES_PER_BLOCK]
        product = (pivot_given_bigram[block] @ word_given_pivot).tocoo()
        is_likely = product.data >= min_probability - _ROUNDING_ERROR
        likely_bigrams = block[product.row[is_likely]]
        likely_words = product.col[is_likely]
        probabilities = product.data[is_likely]
        for bigram, word, probability in zip(likely_bigrams, likely_words, probabilities, strict=True):
            word1, word2 = divmod(int(bigram_codes[bigram]), len(words))
            count = int(bigram_counts[bigram])
            yield PivotPair(words[word1], words[word2], words[word], float(probability), count)


def _join_source_subwords(paths: list[StrPath], subwords: Subwords, folder: Path) -> list[Path]:
    """Copy the corpus into a folder, with whole source words that are aligned as their subwords were."""
    source_path, _, alignment_path = paths
    marker = CONTINUED if subwords is Subwords.BPE else WORD_START
    has_marker = False
    copies = [folder / name for name in ("source", "target", "alignment")]
    with contextlib.ExitStack() as stack:
        files = [stack.enter_context(copy.open("wb")) for copy in copies]
        for line, (source, target, alignment) in enumerate(iter_parallel(paths, alignment=True), 1):
            has_marker = has_marker or marker in source
            words = []
            word_of_token: list[int] = []
            for position, (word, (start, end)) in enumerate(group_pieces(split_words(source), subwords)):
                words.append(word.replace(" ", "_") or "_")  # a lone marker still needs a position
                word_of_token += [position] * (end - start)
            target_length = len(split_words(target))
            points = set()
            for i, j in parse_alignment(alignment, alignment_path, line):
                if i >= len(word_of_token) or j >= target_length:
                    raise out_of_range((i, j), len(word_of_token), target_length, alignment_path, line)
                points.add((word_of_token[i], j))
            for file, text in zip(files, (" ".join(words), target, format_alignment(points)), strict=True):
                file.write(text.encode() + b"\n")
    if not has_marker:
        message = f"has no {marker}, so it is not split into such subwords. Leave out --subwords."
        raise InputError(message, source_path)
    return copies
