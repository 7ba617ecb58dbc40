"""Estimating an n-gram language model by interpolated modified Kneser-Ney, and writing it as ARPA."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import IO

from mtfeat import _corpus, progress
from mtfeat.errors import InputError
from mtfeat.parallel import map_threads
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths
from mtfeat.text.sentences import sentence_blocks
from mtfeat.textio import StrPath, write_bytes

logger = logging.getLogger(__name__)

Discounts = tuple[float, float, float]  # for counts of 1, 2, and 3 or more

MAX_ORDER = 9
FALLBACK_DISCOUNTS: Discounts = (0.5, 1.0, 1.5)
KENLM_MAX_ORDER = 6
# <s>, </s> or <unk> as a whole token.
_MARKER = re.compile(rb"(?<![^ \t\n])(?:</?s>|<unk>)(?![^ \t\n])")
_NGRAMS_PER_TASK = 1 << 15


@dataclass(frozen=True)
class LanguageModelSummary:
    sentences: int
    words: int
    ngrams: tuple[int, ...]  # the number written, for each order
    discounts: tuple[Discounts, ...]


def train_language_model(
    texts: StrPath | Sequence[StrPath],
    output: StrPath,
    order: int = 4,
    *,
    prune: Sequence[int] = (),
    discount_fallback: bool = True,
    warn: bool = True,
    jobs: int | None = None,
) -> LanguageModelSummary:
    """Estimate a model from tokenised text, a sentence a line.

    `prune` gives a count for each order from 1, the last one repeating; n-grams seen that often or less
    are left out. (0, 0, 1) drops the 3-grams and longer ones that occur once.
    `warn` says whether to tell the user when the discounts fall back.
    """
    paths = [texts] if isinstance(texts, str | os.PathLike) else list(texts)
    thresholds = pruning_counts(prune, order)
    if not 2 <= order <= KENLM_MAX_ORDER:
        logger.warning("KenLM, as usually built, loads only orders 2 to %d.", KENLM_MAX_ORDER)
    check_paths(paths, [output])
    with write_bytes(output) as stream:
        text = _read_text(paths)
        ngrams = _count_ngrams(text, order)
        estimates = [_estimate_discounts(counts) for counts in ngrams.adjust_counts()]
        failed_orders = [n for n, estimate in enumerate(estimates, 1) if estimate is None]
        if failed_orders:
            message = _describe_fallback(failed_orders, discount_fallback, paths[0])
            if warn:
                logger.warning("%s", message)
            # ARPA readers skip comments before the data, so the model itself records the fallback.
            stream.write(f"# {message}\n".encode())
        discounts = tuple(estimate or FALLBACK_DISCOUNTS for estimate in estimates)
        sizes = ngrams.estimate(discounts, thresholds)
        _write_arpa(stream, ngrams, sizes, jobs)
    return LanguageModelSummary(text.sentences, text.words, tuple(sizes), discounts)


def write_quietly(text: _corpus.Text, output: StrPath, thresholds: Sequence[int]) -> None:
    """Estimate a model of word classes or the like, where falling back on fixed discounts is normal.

    `thresholds` has a pruning count for each order.
    """
    ngrams = _count_ngrams(text, len(thresholds))
    discounts = [_estimate_discounts(counts) or FALLBACK_DISCOUNTS for counts in ngrams.adjust_counts()]
    with write_bytes(output) as stream:
        _write_arpa(stream, ngrams, ngrams.estimate(discounts, thresholds), jobs=None)


def _count_ngrams(text: _corpus.Text, order: int) -> _corpus.Ngrams:
    ngrams = _corpus.Ngrams(text)
    with progress.task("Counting n-grams", order - 1) as advance:
        for _ in range(order - 1):
            ngrams.count_next_order()
            advance(1)
    return ngrams


def pruning_counts(prune: Sequence[int], order: int) -> list[int]:
    """Check the pruning counts, and repeat the last so that each order has one."""
    if not 1 <= order <= MAX_ORDER:
        raise InputError(f"the order is {order}. Give 1 to {MAX_ORDER}.")
    counts = list(prune) or [0]
    if len(counts) > order:
        raise InputError(f"there are {len(counts)} pruning counts for order {order}. Give at most {order}.")
    if counts != sorted(counts) or counts[0] < 0 or counts[-1] >= 1 << 32:
        raise InputError("pruning counts must be 0 or more and must not fall as the order rises. Try 0,0,1")
    return counts + counts[-1:] * (order - len(counts))


def _read_text(paths: Sequence[StrPath]) -> _corpus.Text:
    text = _corpus.Text()
    marker_lines = FlawedLines(
        "<s>, </s> and <unk> are the model's own symbols, and were left out of the text"
    )
    empty_lines = FlawedLines("the line is empty, and counts as a sentence of no words")
    with progress.task("Reading lines") as advance:
        for path in paths:
            first_sentence = text.sentences
            for first_line, block in sentence_blocks(path):
                try:
                    text.add(_remove_markers(block, marker_lines, path, first_line))
                except OverflowError:
                    raise InputError("the text passes 2 billion words. Use less.", path, first_line) from None
                advance(block.count(b"\n"))
            for sentence in text.empty_sentences():
                if sentence >= first_sentence:
                    empty_lines.add(path, sentence - first_sentence + 1)
    marker_lines.warn()
    if not text.words:
        raise InputError("there are no words. Give tokenised text, a sentence a line.", paths[0])
    empty_lines.warn()
    return text


def _remove_markers(block: bytes, marker_lines: FlawedLines, path: StrPath, first_line: int) -> bytes:
    """Remove the model's own symbols from the lines, and count the lines that had any."""
    block = block.replace(b"\r", b" ").replace(b"\0", b" ")  # ARPA readers split words at these too
    if b"s>" not in block and b"<unk>" not in block:
        return block
    for number, line in enumerate(block.split(b"\n"), first_line):
        if _MARKER.search(line):
            marker_lines.add(path, number)
    return _MARKER.sub(b"", block)


def _estimate_discounts(counts_of_counts: Sequence[int]) -> Discounts | None:
    """Compute Chen and Goodman's (1998) discounts, or None if they are undefined or not positive."""
    n1, n2, n3, n4 = counts_of_counts  # the numbers of n-grams with counts of 1 to 4
    if not (n1 and n2 and n3):
        return None
    y = n1 / (n1 + 2 * n2)
    discounts = (1 - 2 * y * n2 / n1, 2 - 3 * y * n3 / n2, 3 - 4 * y * n4 / n3)
    return discounts if min(discounts) > 0 else None


def _describe_fallback(orders: Sequence[int], allowed: bool, path: StrPath) -> str:
    """Say that these orders get the fallback discounts, or raise if not `allowed`."""
    cause = (
        "the text is too small or too repetitive to estimate Kneser-Ney discounts for "
        f"{', '.join(f'{n}-grams' for n in orders)}"
    )
    fixed = "the fixed discounts {:g}, {:g} and {:g}".format(*FALLBACK_DISCOUNTS)
    if not allowed:
        raise InputError(f"{cause}. Give more text, or --discount-fallback for {fixed}.", path)
    return f"{cause}; using {fixed} (--discount-fallback)."


def _write_arpa(stream: IO[bytes], ngrams: _corpus.Ngrams, sizes: Sequence[int], jobs: int | None) -> None:
    """Write the model. `sizes` has each order's number of n-grams after pruning."""
    orders = range(1, len(sizes) + 1)
    stream.write(b"\\data\\\n")
    for order, size in zip(orders, sizes, strict=True):
        stream.write(b"ngram %d=%d\n" % (order, size))

    def lines_from(order: int, start: int) -> bytes:
        return ngrams.arpa_lines(order, start, start + _NGRAMS_PER_TASK)

    starts = {order: range(0, ngrams.size(order), _NGRAMS_PER_TASK) for order in orders}
    with progress.task("Writing the model", sum(map(len, starts.values()))) as advance:
        for order in orders:
            stream.write(b"\n\\%d-grams:\n" % order)
            for lines in map_threads(partial(lines_from, order), starts[order], jobs):
                stream.write(lines)
                advance(1)
    stream.write(b"\n\\end\\\n")
