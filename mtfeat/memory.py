"""The memory that this process may use: refusing work that needs more, and giving back what is idle."""

from __future__ import annotations

import ctypes
import os
import resource
from collections.abc import Iterator
from pathlib import Path

from mtfeat.errors import MemoryShortageError
from mtfeat.mapped_files import release_pages

GIGABYTE = 2**30

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def _group_limits() -> Iterator[int]:
    """Yield the limits of Linux's control groups, which containers and cluster queues set."""
    lines = _OWN_GROUPS.read_text().splitlines() if _OWN_GROUPS.exists() else []
    for line in lines:
        _, _, name = line.split(":", 2)
        own = Path(name.lstrip("/"))
        for group in (own, *own.parents):
            version_2 = _GROUPS / group / "memory.max"
            version_1 = _GROUPS / "memory" / group / "memory.limit_in_bytes"
            for path in (version_2, version_1):
                if os.access(path, os.R_OK) and (text := path.read_text().strip()).isdigit():
                    yield int(text)


def memory_limit() -> int:
    """Return the machine's bytes of memory, or less if a container, a queue or `ulimit -v` allows less."""
    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"), *_group_limits()]
    address_space, _ = resource.getrlimit(resource.RLIMIT_AS)
    if address_space != resource.RLIM_INFINITY:
        limits.append(address_space)
    return min(limits)


def require_memory(work: str, needed: float, cure: str) -> None:
    """Refuse work whose estimated peak, in bytes, is over the limit. `cure` says what would make it fit."""
    limit = memory_limit()
    if needed > limit:
        raise MemoryShortageError(
            f"{work} needs about {needed / GIGABYTE:.1f} GB of memory, "
            f"and this process may use {limit / GIGABYTE:.1f}. {cure}"
        )


def release_idle_memory() -> None:
    """Give the system back the pages of mapped files, and what has been freed. No object is lost."""
    release_pages()
    # glibc keeps freed memory that lies below any that is in use, which after aligning is a gigabyte.
    trim_heap = getattr(ctypes.CDLL(None), "malloc_trim", None)
    if trim_heap is not None:
        trim_heap(ctypes.c_size_t(0))
