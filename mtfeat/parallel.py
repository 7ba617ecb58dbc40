"""Ordered maps over processes and threads, with a bounded number of items in flight."""

from __future__ import annotations

import contextlib
import itertools
import multiprocessing
import operator
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from typing import Any, TypeVar

from mtfeat import progress
from mtfeat.errors import InputError, MtfeatError
from mtfeat.textio import StrPath, is_stream

Item = TypeVar("Item")
Result = TypeVar("Result")

# How many items may be under way before the oldest one's result is waited for. This bounds memory.
_ITEMS_PER_THREAD = 16
_ITEMS_PER_PROCESS = 4
_SMALL_ITEMS_PER_PROCESS = 16  # so that one slow item does not leave the other processes idle
_ITEMS_READ_AHEAD = 4

_LEAST_TASKS_PER_PROCESS = 32  # so that the processes finish at about the same time
_MOST_NUMBERS_PER_TASK = 4
_LARGEST_REUSED_BYTES = 31 << 20  # glibc gives a block of 32 MB or more back to the system in any case

# The state of a worker process: its function, whether it is inside it, and whether Ctrl-C has come.
_work: Callable[[Any], Any]
_working = False
_interrupted = False


def job_count(jobs: int | None) -> int:
    """Return `jobs`, or by default the number of cores that this process may use."""
    if jobs is None:
        if hasattr(os, "sched_getaffinity"):  # macOS lacks it
            return len(os.sched_getaffinity(0))
        return os.cpu_count() or 1
    if jobs < 1:
        raise InputError(f"the number of jobs is {jobs}. Give 1 or more.")
    return jobs


def _in_order(
    executor: Executor, work: Callable[[Item], Result], items: Iterable[Item], max_pending: int
) -> Generator[Result, None, None]:
    """Yield the results in the order of the items, and shut the executor down at the end."""
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(work, item))
            if len(pending) >= max_pending:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise MtfeatError("a worker process died, perhaps for lack of memory. Try fewer --jobs.") from None
    finally:
        executor.shutdown(cancel_futures=True)


def map_threads(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    items_per_thread: int = _ITEMS_PER_THREAD,
) -> Iterator[Result]:
    """Map over threads. Use it for work that releases the GIL: C++ loops, decompression, other programs."""
    count = job_count(jobs)
    if count == 1:
        return map(work, items)
    return _in_order(ThreadPoolExecutor(count), work, items, items_per_thread * count)


def call_together(calls: Sequence[Callable[[], Result]], jobs: int | None = None) -> list[Result]:
    """Call independent functions on threads, and list their results. Give the longest first."""
    return list(map_threads(operator.call, calls, jobs))


def read_ahead(
    items: Iterator[Item], jobs: int | None = None, count: int = _ITEMS_READ_AHEAD
) -> Generator[Item, None, None]:
    """Yield the items while another thread makes the next `count`. No item may be None."""
    if job_count(jobs) == 1:
        yield from items
        return
    results = _in_order(ThreadPoolExecutor(1), lambda _: next(items, None), itertools.count(), count)
    with contextlib.closing(results):
        for item in results:
            if item is None:
                return
            yield item


def read_file_ahead(path: StrPath, blocks: Iterator[Item], jobs: int | None = None) -> Iterator[Item]:
    """Read a file's blocks ahead, unless it is a pipe: Ctrl-C cannot stop a thread that waits for one."""
    return read_ahead(blocks, 1 if is_stream(path) else jobs)


def _exit_with_parent() -> None:
    """End this worker when its parent ends, even if the parent is killed outright."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)


def _interrupt(*_: object) -> None:
    """Handle Ctrl-C in a worker by failing this item and all later ones.

    The worker must not simply die, since a half-sent result would hang the parent.
    """
    global _interrupted
    _interrupted = True
    if _working:
        raise KeyboardInterrupt


def _reuse_freed_memory() -> None:
    """Free a large block, after which glibc keeps smaller ones. Else each item's arrays get fresh pages."""
    bytes(_LARGEST_REUSED_BYTES)


def _start_worker(work: Callable[[Any], Any]) -> None:
    from threadpoolctl import threadpool_limits

    global _work
    _work = work
    signal.signal(signal.SIGINT, _interrupt)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    progress.set_display(None)
    threadpool_limits(1)  # each core already has a worker
    _reuse_freed_memory()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _work_on(item: Any) -> Any:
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

    _reuse_freed_memory()
    with threadpool_limits(1):  # idle BLAS threads spin, which doubles the CPU time
        yield from map(work, items)


def map_processes(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int | None = None,
    items_per_process: int = _ITEMS_PER_PROCESS,
) -> Iterator[Result]:
    """Map over processes. Use it for work that runs in Python.

    The workers are forked, so `work` may hold loaded models and users' classes.
    """
    count = job_count(jobs)
    if count == 1 or multiprocessing.current_process().daemon:  # a Dask worker may have no children
        return _on_one_core(work, items)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start_worker, (work,))
    return _in_order(pool, _work_on, items, items_per_process * count)


def map_range(work: Callable[[int], Result], count: int, jobs: int | None = None) -> Iterator[Result]:
    """Map the numbers below `count` over processes, where each takes milliseconds and gives a small result.

    Handing a task to a process costs half a millisecond, so a task has several numbers if there are enough.
    """
    size = min(count // (_LEAST_TASKS_PER_PROCESS * job_count(jobs)) + 1, _MOST_NUMBERS_PER_TASK)
    tasks = (range(first, min(first + size, count)) for first in range(0, count, size))
    for results in map_processes(
        lambda numbers: list(map(work, numbers)), tasks, jobs, _SMALL_ITEMS_PER_PROCESS
    ):
        yield from results
