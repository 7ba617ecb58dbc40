"""Laying out fixed-width tables."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from tabulate import tabulate


def table_lines(rows: Sequence[Sequence[str]], left: Collection[int] = (0,)) -> list[str]:
    """Lay out rows of cells, any header included, with two spaces between the columns.

    The columns whose indices are in `left` are aligned to the left, and the others to the right.
    """
    if not rows:
        return []
    alignments = ["left" if column in left else "right" for column in range(max(map(len, rows)))]
    text = tabulate(rows, tablefmt="plain", colalign=alignments, disable_numparse=True)
    return [line.rstrip() for line in text.split("\n")]
