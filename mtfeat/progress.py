"""Progress reports. The library only counts its work; the command line installs a display for it.

For example:

    with progress.task("Annotating", total=len(sentences)) as advance:
        advance(1)  # after each sentence
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Advance: TypeAlias = Callable[[float], None]
Display: TypeAlias = Callable[[str, float | None], AbstractContextManager[Advance]]

_display: Display | None = None


def set_display(display: Display | None) -> None:
    """Choose what shows every task from now on. With None, nothing does."""
    global _display
    _display = display


@contextlib.contextmanager
def task(description: str, total: float | None = None) -> Iterator[Advance]:
    """Yield a function to call with each amount of work done."""
    if _display is None:
        yield lambda amount: None
    else:
        with _display(description, total) as advance:
            yield advance


def counted(description: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    """Yield the items, and count each as one unit of a task."""
    with task(description, total) as advance:
        for item in items:
            yield item
            advance(1)
