"""The memory that aligning or indexing a parallel corpus needs, and refusing a corpus that is too large."""

from __future__ import annotations

from mtfeat.memory import GIGABYTE, memory_limit, require_memory

# Both stages peak at about this, as measured on 13M and 132M words.
_BYTES_PER_WORD = 21
_FIXED_BYTES = 0.1 * GIGABYTE


def require_memory_for_corpus(work: str, pairs: int, words: int) -> None:
    """Refuse the work, such as "aligning", if it will not fit. `words` counts both sides together."""
    growing = _BYTES_PER_WORD * words
    share = max(memory_limit() - _FIXED_BYTES, 0) / max(growing, 1)  # of the corpus that would fit
    cure = f"Train on at most {int(share * pairs):,} pairs, or allow more memory."
    require_memory(f"{work} {pairs:,} pairs", _FIXED_BYTES + growing, cure)
