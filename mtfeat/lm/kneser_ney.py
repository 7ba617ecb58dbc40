"""Estimating an n-gram language model by interpolated modified Kneser-Ney, as KenLM's lmplz does.

The model is written as ARPA text, or *mapped*: in the binary format that the built-in decoder uses in place.
"""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from mtfeat import _lm, progress
from mtfeat.errors import InputError
from mtfeat.lm.counting import DEFAULT_GIGABYTES, count_ngrams, open_spool, read_files, read_tokens
from mtfeat.lm.threads import map_for_one_consumer, run_pass
from mtfeat.memory import require_memory
from mtfeat.parallel import read_ahead
from mtfeat.text.parallel_files import check_paths
from mtfeat.textio import StrPath, write_bytes
from mtfeat.textio.huge_pages import in_huge_pages
from mtfeat.textio.paths import COMPRESSION_BY_SUFFIX

logger = logging.getLogger(__name__)

Discounts = tuple[float, float, float]  # for counts of 1, 2, and 3 or more

MAX_ORDER = 9
MAX_MAPPED_ORDER = 8  # the built-in decoder's
KENLM_MAX_ORDER = 6
FALLBACK_DISCOUNTS: Discounts = (0.5, 1.0, 1.5)  # lmplz's
_MAPPED_BYTES_PER_NGRAM = 17.5  # see decoders/builtin/lm/mapped_layout.h
_PARTS_AHEAD = 16  # enough to keep the other threads busy while a huge page is written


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
    mapped: bool = False,
    memory: float = DEFAULT_GIGABYTES,
    jobs: int | None = None,
) -> LanguageModelSummary:
    """Estimate a model from tokenised text, a sentence a line.

    `prune` gives a count for each order from 1, the last one repeating; n-grams seen that often or less
    are left out. (0, 0, 1) drops the 3-grams and longer ones that occur once.
    `warn` says whether to tell the user when the discounts fall back.
    `mapped` writes the built-in decoder's own format, with the values that the ARPA text would have.
    `memory` is in GB. Past it the n-grams wait on disk, which changes nothing in the model.
    """
    paths = [texts] if isinstance(texts, str | os.PathLike) else list(texts)
    thresholds = pruning_counts(prune, order)
    if mapped:
        _check_mappable(output, order)
    elif not 2 <= order <= KENLM_MAX_ORDER:
        logger.warning("KenLM, as usually built, loads only orders 2 to %d.", KENLM_MAX_ORDER)
    check_paths(paths, [output])
    with write_bytes(output) as stream, open_spool(output, memory) as spool:
        text = read_files(paths, spool, order, jobs)
        counts = count_ngrams(text, thresholds, jobs)
        sizes = tuple(statistics.kept for statistics in counts.statistics)
        if mapped:
            _require_memory_to_decode(sum(sizes), order)
        estimates = _estimate_all_discounts(counts)
        failed_orders = [n for n, estimate in enumerate(estimates, 1) if estimate is None]
        if failed_orders:
            message = _describe_fallback(failed_orders, discount_fallback, paths[0])
            if warn:
                logger.warning("%s", message)
            if not mapped:  # ARPA readers skip comments before the data, so the model records the fallback
                stream.write(f"# {message}\n".encode())
        discounts = tuple(estimate or FALLBACK_DISCOUNTS for estimate in estimates)
        _write_model(stream, counts, discounts, mapped, jobs)
    return LanguageModelSummary(text.sentences, text.words, sizes, discounts)


def train_token_model(
    blocks: Iterable[bytes], output: StrPath, thresholds: Sequence[int], *, mapped: bool, jobs: int | None
) -> None:
    """Estimate a model of word classes or the like, where falling back on fixed discounts is normal.

    Each block holds whole lines of tokens. `thresholds` has a pruning count for each order.
    """
    with write_bytes(output) as stream, open_spool(output, DEFAULT_GIGABYTES) as spool:
        counts = count_ngrams(read_tokens(blocks, spool, jobs), thresholds, jobs)
        discounts = [estimate or FALLBACK_DISCOUNTS for estimate in _estimate_all_discounts(counts)]
        _write_model(stream, counts, discounts, mapped, jobs)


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


def _check_mappable(output: StrPath, order: int) -> None:
    if order > MAX_MAPPED_ORDER:
        raise InputError(f"the order is {order}. For a mapped model, give 1 to {MAX_MAPPED_ORDER}.")
    suffix = Path(output).suffix
    if suffix in COMPRESSION_BY_SUFFIX:
        raise InputError(f"a mapped model cannot be compressed. Leave out {suffix}.", output)


def _require_memory_to_decode(ngrams: int, order: int) -> None:
    """Refuse a model that a decoder could only read from disk at every lookup."""
    cure = "Lower the order, or prune it: --prune 0,0,1, or in an experiment prune = [0, 0, 1] under [lm]."
    require_memory(f"a {order}-gram model of {ngrams:,} n-grams", _MAPPED_BYTES_PER_NGRAM * ngrams, cure)


def _estimate_all_discounts(counts: _lm.Counts) -> list[Discounts | None]:
    return [_estimate_discounts(statistics.counts_of_counts) for statistics in counts.statistics]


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
    listed = ", ".join(f"{n}-grams" for n in orders)
    cause = f"the text is too small or too repetitive to estimate Kneser-Ney discounts for {listed}"
    fixed = "the fixed discounts {:g}, {:g} and {:g}".format(*FALLBACK_DISCOUNTS)
    if not allowed:
        raise InputError(f"{cause}. Give more text, or --discount-fallback for {fixed}.", path)
    return f"{cause}; using {fixed} (--discount-fallback)."


def _write_model(
    stream: IO[bytes], counts: _lm.Counts, discounts: Sequence[Discounts], mapped: bool, jobs: int | None
) -> None:
    """Estimate the probabilities, and write them. This uses up the counts."""
    writer = _lm.MappedWriter(counts) if mapped else _lm.ArpaWriter(counts)
    estimator = _lm.Estimator(counts, discounts, writer)
    run_pass("Estimating probabilities", estimator.estimate, counts.bins, jobs)

    def parts() -> Iterator[memoryview]:
        for part, _ in enumerate(map_for_one_consumer(writer.prepare, range(writer.parts), jobs)):
            yield writer.take(part).data

    ready_parts = read_ahead(parts(), jobs, _PARTS_AHEAD)
    with in_huge_pages(stream) as paged:
        for data in progress.counted("Writing the model", ready_parts, writer.parts):
            paged.write(data)
