"""Ordered maps over processes and threads, with a bounded number of items in flight."""

from __future__ import annotations

import contextlib
import itertools
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any, TypeVar

from mtfeat import progress
from mtfeat.errors import InputError, MtfeatError

Item = TypeVar("Item")
Result = TypeVar("Result")

_work: Callable[[Any], Any]
_working = _interrupted = False


def job_count(jobs: int | None) -> int:
    """`jobs`, or by default every core that this process may use."""
    if jobs is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if jobs < 1:
        raise InputError(f"the number of jobs is {jobs}. Give 1 or more.")
    return jobs


def _in_order(
    executor: Executor, work: Callable[[Item], Result], items: Iterable[Item], ahead: int
) -> Generator[Result, None, None]:
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(work, item))
            if len(pending) >= ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise MtfeatError("a worker process died, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        executor.shutdown(cancel_futures=True)


def map_threads(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int | None = None
) -> Iterator[Result]:
    """For work that releases the GIL: C++ loops, decompression, other programs."""
    count = job_count(jobs)
    if count == 1:
        return map(work, items)
    return _in_order(ThreadPoolExecutor(count), work, items, 16 * count)


def read_ahead(items: Iterator[Item], jobs: int | None = None) -> Iterator[Item]:
    """The same items, of which another thread makes the next few. None is no item."""
    if job_count(jobs) == 1:
        yield from items
        return
    with contextlib.closing(
        _in_order(ThreadPoolExecutor(1), lambda _: next(items, None), itertools.count(), 4)
    ) as made:
        while (item := next(made)) is not None:
            yield item


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def _interrupt(*_: object) -> None:
    """Give up this item and all later ones. Dying in the middle of a result would hang the parent."""
    global _interrupted
    _interrupted = True
    if _working:
        raise KeyboardInterrupt


def _start_worker(work: Callable[[Any], Any]) -> None:
    from threadpoolctl import threadpool_limits

    global _work
    _work = work
    signal.signal(signal.SIGINT, _interrupt)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    progress.set_display(None)
    threadpool_limits(1)  # each core already has a worker
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _call(item: Any) -> Any:
    global _working
    try:
        _working = True
        if _interrupted:
            raise KeyboardInterrupt
        return _work(item)
    finally:
        _working = False


def _on_one_core(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):  # idle BLAS threads spin, which doubles the CPU time
        yield from map(work, items)


def map_processes(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int | None = None
) -> Iterator[Result]:
    """For Python-bound work. Workers are forked, so `work` may hold loaded models and users' classes."""
    count = job_count(jobs)
    if count == 1 or multiprocessing.current_process().daemon:  # a Dask worker may have no children
        return _on_one_core(work, items)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start_worker, (work,))
    return _in_order(pool, _call, items, 4 * count)
