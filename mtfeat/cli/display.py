"""Warnings and progress bars, on standard error, and commands' summaries."""

from __future__ import annotations

import contextlib
import logging
import sys
import threading
import time
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from mtfeat import progress

if TYPE_CHECKING:
    from rich.progress import Progress

_LOG_SECONDS = 30.0  # between lines of progress, where there is no terminal for a bar


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "mtfeat: warning: " if record.levelno >= logging.WARNING else ""
        print(prefix + record.getMessage(), file=sys.stderr)  # looked up late: live bars redirect it


class _Bars:
    """A display with a bar for each running task. It opens with the first task, and closes with the last."""

    def __init__(self) -> None:
        self._bars: Progress | None = None
        self._lock = threading.Lock()

    @contextlib.contextmanager
    def __call__(self, description: str, total: float | None) -> Iterator[progress.Advance]:
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import Progress

        with self._lock:
            if self._bars is None:
                console = Console(stderr=True)
                self._bars = Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty())
                self._bars.start()
            bars = self._bars
            task = bars.add_task(escape(description), total=total)
        try:
            yield lambda amount: bars.advance(task, amount)
        finally:
            with self._lock:
                bars.remove_task(task)
                if not bars.tasks:
                    bars.stop()
                    self._bars = None


@contextlib.contextmanager
def _log_lines(description: str, total: float | None) -> Iterator[progress.Advance]:
    """Log a line now and then in place of a bar, for a standard error that is a file."""
    start = time.monotonic()
    shown = start
    done = 0.0

    def advance(amount: float) -> None:
        nonlocal done, shown
        done += amount
        now = time.monotonic()
        if now - shown >= _LOG_SECONDS and done:
            shown = now
            state = f"{done:,.0f}"
            if total:
                left = timedelta(seconds=round((now - start) * max(total - done, 0) / done))
                state = f"{done / total:.0%}, {left} left"
            print(f"{description}: {state}", file=sys.stderr)

    yield advance


def install(quiet: bool) -> None:
    """Send the library's warnings, and unless `quiet` its progress, to standard error."""
    logger = logging.getLogger("mtfeat")
    logger.handlers = [_Handler()]
    logger.setLevel(logging.WARNING if quiet else logging.INFO)
    if quiet:
        progress.set_display(None)
    else:
        progress.set_display(_Bars() if sys.stderr.isatty() else _log_lines)


def report(summary: str, *outputs: Path) -> None:
    """Print a command's summary: on standard output, unless one of its `outputs` goes there."""
    from mtfeat.textio import is_stdout

    print(summary, file=sys.stderr if any(map(is_stdout, outputs)) else sys.stdout)
