"""Lists and figures as they are written in messages and reports."""

from __future__ import annotations

from collections.abc import Iterable

from mtfeat.metrics.base import Metric


def listing(names: Iterable[str]) -> str:
    """Join names as in "a, b and c"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def counted(number: int, noun: str) -> str:
    """Put a number before its noun, as in "1 run" and "3 runs"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def signed(value: float, decimals: int = 2) -> str:
    """Write a value with its sign, unless it rounds to zero."""
    return f"{value:+.{decimals}f}" if round(value, decimals) else f"{0:.{decimals}f}"


def amount(difference: float, metric: Metric) -> str:
    """Write a difference with its metric, as in "+0.29 BLEU"."""
    return f"{signed(difference, metric.decimals)} {metric.label}"
