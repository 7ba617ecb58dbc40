"""N-gram language models: interpolated modified Kneser-Ney, written as ARPA."""

from __future__ import annotations

import logging
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import IO

from mtfeat import _corpus, progress
from mtfeat.errors import InputError
from mtfeat.parallel import map_threads
from mtfeat.text.line_warnings import FlawedLines
from mtfeat.text.parallel_files import check_paths
from mtfeat.text.wmt_sets import sentence_blocks
from mtfeat.textio import StrPath, write_bytes

logger = logging.getLogger(__name__)

Discounts = tuple[float, float, float]

MAX_ORDER = 9
FALLBACK_DISCOUNTS: Discounts = (0.5, 1.0, 1.5)
_KENLM_MAX_ORDER = 6
_MARKER = re.compile(rb"(?<![^ \t\n])(?:</?s>|<unk>)(?![^ \t\n])")
_CHUNK = 1 << 15


@dataclass(frozen=True)
class LanguageModelSummary:
    sentences: int
    words: int
    ngrams: tuple[int, ...]  # written, by order
    discounts: tuple[Discounts, ...]


def train_language_model(
    texts: StrPath | Sequence[StrPath],
    output: StrPath,
    order: int = 4,
    *,
    prune: Sequence[int] = (),
    discount_fallback: bool = True,
    jobs: int | None = None,
) -> LanguageModelSummary:
    """Estimate a model from tokenised text, a sentence a line.

    `prune` gives a count for each order from 1, the last one repeating; n-grams seen that often or less
    are left out. (0, 0, 1) drops the 3-grams and longer ones that occur once.
    """
    paths = [texts] if isinstance(texts, str | os.PathLike) else list(texts)
    thresholds = pruning_counts(prune, order)
    if not 2 <= order <= _KENLM_MAX_ORDER:
        logger.warning("KenLM, as usually built, loads only orders 2 to %d.", _KENLM_MAX_ORDER)
    check_paths(paths, [output])
    with write_bytes(output) as stream:
        text = _read_text(paths)
        ngrams = _corpus.Ngrams(text)
        with progress.task("Counting n-grams", order - 1) as advance:
            for _ in range(order - 1):
                ngrams.count_next_order()
                advance(1)
        estimates = [_discounts(histogram) for histogram in ngrams.adjust_counts()]
        failed = tuple(n for n, estimate in enumerate(estimates, 1) if estimate is None)
        if failed:
            # ARPA readers skip comments before the data, so the model itself records the fallback.
            stream.write(f"# {_report_fallback(failed, discount_fallback, paths[0])}\n".encode())
        discounts = tuple(estimate or FALLBACK_DISCOUNTS for estimate in estimates)
        sizes = ngrams.estimate(discounts, thresholds)
        _write_arpa(stream, ngrams, sizes, jobs)
    return LanguageModelSummary(text.sentences, text.words, tuple(sizes), discounts)


def pruning_counts(prune: Sequence[int], order: int) -> list[int]:
    """One for each order."""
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
    markers = FlawedLines("<s>, </s> and <unk> are the model's own symbols, and were left out of the text")
    empty = FlawedLines("the line is empty, and counts as a sentence of no words")
    with progress.task("Reading lines") as advance:
        for path in paths:
            start = text.sentences
            for first, block in sentence_blocks(path):
                try:
                    text.add(_clean(block, markers, path, first))
                except OverflowError:
                    raise InputError("the text passes 2 billion words. Use less.", path, first) from None
                advance(block.count(b"\n"))
            for sentence in text.empty_sentences():
                if sentence >= start:
                    empty.add(path, sentence - start + 1)
    markers.warn()
    if not text.words:
        raise InputError("there are no words. Give tokenised text, a sentence a line.", paths[0])
    empty.warn()
    return text


def _clean(block: bytes, markers: FlawedLines, path: StrPath, first: int) -> bytes:
    block = block.replace(b"\r", b" ").replace(b"\0", b" ")  # ARPA readers split words at these too
    if b"s>" not in block and b"<unk>" not in block:
        return block
    for number, line in enumerate(block.split(b"\n"), first):
        if _MARKER.search(line):
            markers.add(path, number)
    return _MARKER.sub(b"", block)


def _discounts(histogram: Sequence[int]) -> Discounts | None:
    """Chen and Goodman's estimates, from the numbers of n-grams with counts of 1 to 4."""
    if not all(histogram[:3]):
        return None
    y = histogram[0] / (histogram[0] + 2 * histogram[1])
    one, two, more = (k - (k + 1) * y * histogram[k] / histogram[k - 1] for k in (1, 2, 3))
    return (one, two, more) if min(one, two, more) > 0 else None


def _report_fallback(orders: Sequence[int], allowed: bool, path: StrPath) -> str:
    cause = (
        "the text is too small or too repetitive to estimate Kneser-Ney discounts for "
        f"{', '.join(f'{n}-grams' for n in orders)}"
    )
    fixed = "the fixed discounts {:g}, {:g} and {:g}".format(*FALLBACK_DISCOUNTS)
    if not allowed:
        raise InputError(f"{cause}. Give more text, or --discount-fallback for {fixed}.", path)
    message = f"{cause}; using {fixed} (--discount-fallback)."
    logger.warning("%s", message)
    return message


def _write_arpa(stream: IO[bytes], ngrams: _corpus.Ngrams, sizes: Sequence[int], jobs: int | None) -> None:
    stream.write(b"\\data\\\n" + b"".join(b"ngram %d=%d\n" % entry for entry in enumerate(sizes, 1)))
    sections = [
        [(n, begin, begin + _CHUNK) for begin in range(0, ngrams.size(n), _CHUNK)]
        for n in range(1, len(sizes) + 1)
    ]
    with progress.task("Writing the model", sum(map(len, sections))) as advance:
        for n, chunks in enumerate(sections, 1):
            stream.write(b"\n\\%d-grams:\n" % n)
            for lines in map_threads(lambda chunk: ngrams.arpa_lines(*chunk), chunks, jobs):
                stream.write(lines)
                advance(1)
    stream.write(b"\n\\end\\\n")
