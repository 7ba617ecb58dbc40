"""Splitting an extractor's work into parts for threads."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

_GROUPS_PER_JOB = 16


def word_groups(words: Sequence[int], jobs: int) -> list[Sequence[int]]:
    """Deal the words out in turn, so that each group gets both common and rare ones."""
    count = _GROUPS_PER_JOB * jobs
    return [words[index::count] for index in range(count)]


def ranges_of_size(sizes: Sequence[int], target: int) -> Iterator[tuple[int, int]]:
    """Split items into consecutive (start, end) ranges. A range ends once its items' sizes reach `target`."""
    start = 0
    total = 0
    for end, size in enumerate(sizes, 1):
        total += size
        if total >= target or end == len(sizes):
            yield start, end
            start = end
            total = 0
