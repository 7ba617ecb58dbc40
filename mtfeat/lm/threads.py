"""The two ways in which threads share a pass over a text or a model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from mtfeat import progress
from mtfeat.parallel import Item, Result, job_count, map_threads

_MOST_FEEDERS = 4


def run_pass(description: str, work: Callable[[int], None], parts: int, jobs: int | None) -> None:
    """Call `work` with the number of each part, where the parts are independent."""
    with progress.task(description, parts) as advance:
        for _ in map_threads(work, range(parts), jobs):
            advance(1)


def map_to_one(work: Callable[[Item], Result], items: Iterable[Item], jobs: int | None) -> Iterator[Result]:
    """Map over threads where the caller has work to do on each result.

    It can keep up with only a few threads. More would just fill the memory with results that wait.
    """
    return map_threads(work, items, min(job_count(jobs), _MOST_FEEDERS))
