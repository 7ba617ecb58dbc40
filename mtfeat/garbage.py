"""Pausing Python's garbage collector."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Use this while making a million small objects that stay alive, which it would scan over and over."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextlib.contextmanager
def lasting_objects() -> Iterator[None]:
    """Use this in a command, around loading that lasts until the process ends, such as its imports.

    The collector never scans what exists by then, not even at exit. So no user's code may have run yet: a
    file that it had left open might not be flushed.
    """
    with collector_paused():
        yield
        gc.freeze()
