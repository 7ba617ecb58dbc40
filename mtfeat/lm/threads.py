"""The two ways in which threads share a pass over a text or a model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from mtfeat import progress
from mtfeat.parallel import Item, Result, job_count, map_threads

_MOST_PRODUCERS = 4
# The consumer starts only once so many are under way, and has as many left at the end.
_ITEMS_PER_PRODUCER = 2


def run_pass(description: str, work: Callable[[int], None], parts: int, jobs: int | None) -> None:
    """Call `work` with the number of each part, where the parts are independent."""
    with progress.task(description, parts) as advance:
        # All parts may be under way, or else a common word's large bin would hold up the other threads.
        for _ in map_threads(work, range(parts), jobs, items_per_thread=parts):
            advance(1)


def map_for_one_consumer(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int | None
) -> Iterator[Result]:
    """Map over threads, where the calling thread has work to do on each result.

    That thread can keep up with only a few others. More would just fill the memory with results that wait.
    """
    return map_threads(work, items, min(job_count(jobs), _MOST_PRODUCERS), _ITEMS_PER_PRODUCER)
