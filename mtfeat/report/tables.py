"""The comparison as text for the terminal, JSON, Markdown or LaTeX.

Each function takes one comparison, or several by name ({"dev": ..., "test": ...}), and returns text that
ends in a newline.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from textwrap import TextWrapper
from typing import Any

from rich.cells import cell_len

from mtfeat.report import latex, summary
from mtfeat.report.table_columns import TableColumn, columns, group_columns, ranking_columns
from mtfeat.significance.ranking import Rank
from mtfeat.significance.results import Comparison, Comparisons, Score, ScoredSystem, by_name, gets_advice
from mtfeat.text_table import table_lines

JSON_FORMAT = 1

# In LaTeX, these stand before a score in place of the verdict's column.
_MARKS = {"better": r"$^\dagger$", "worse": r"$^\dagger$", "equivalent": r"$^\approx$"}


def _collect(comparisons: Comparisons, lines: Callable[[Comparison], Iterable[str]]) -> list[str]:
    """Gather the sets' lines, without repeats. A line that holds only for some sets names them."""
    named = by_name(comparisons)
    sets: dict[str, list[str]] = {}
    for name, comparison in named.items():
        for line in lines(comparison):
            sets.setdefault(line, []).append(name)
    tested = {name for name, comparison in named.items() if comparison.purpose != "tuned"}
    return [line if tested <= set(names) else f"{', '.join(names)}: {line}" for line, names in sets.items()]


def _aligned_lines(table: Sequence[TableColumn]) -> list[str]:
    """Lay out a table for the terminal, with the heading first."""
    left = [index for index, column in enumerate(table) if not column.numeric]
    return table_lines(_rows(table), left)


def _rows(table: Sequence[TableColumn]) -> list[tuple[str, ...]]:
    """Turn columns into rows, of which the first has the headings."""
    whole_columns = [[column.heading, *column.cells] for column in table]
    return list(zip(*whole_columns, strict=True))


def _further_tables(name: str, comparison: Comparison) -> Iterator[tuple[str, list[TableColumn]]]:
    """Yield the title and the columns of each table that follows a set's main one."""
    on_set = f" on {name}" if name else ""
    if comparison.groups:
        yield f"By group{on_set}", group_columns(comparison)
    if comparison.ranking:
        yield f"Ranking{on_set}", ranking_columns(comparison)


def _sections(comparisons: Comparisons) -> Iterator[tuple[str, list[TableColumn], list[str]]]:
    """Yield each table with its title and its findings."""
    named = by_name(comparisons)
    for name, comparison in named.items():
        advice = summary.advice(comparison) if gets_advice(comparison, named.values()) else []
        title = f"{name} ({summary.size(comparison)})" if name else ""
        yield title, columns(comparison), [summary.verdict(comparison), *advice]
        for title, table in _further_tables(name, comparison):
            yield title, table, []


def terminal_table(comparisons: Comparisons, width: int = 100) -> str:
    """Give a table and a verdict for each set, then the notes. Only prose is wrapped to `width`."""
    wrap = TextWrapper(width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False).fill
    lines = []
    for title, table, findings in _sections(comparisons):
        heading, *rows = _aligned_lines(table)
        rule = "-" * max(map(cell_len, [heading, *rows]))
        if title:
            lines.append(title)
        lines += [heading, rule, *rows, ""]
        if findings:
            lines += [*map(wrap, findings), ""]
    lines += map(wrap, _collect(comparisons, summary.notes))
    lines += _collect(comparisons, summary.signatures)
    return "\n".join(lines) + "\n"


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~#$])", r"\\\1", " ".join(text.split()))


def _paragraph(text: str) -> str:
    """Escape a paragraph. It may start with a system's name, such as "1.", that would make it a list."""
    return re.sub(r"^(\d+(?=[.)] )|(?=[-+] ))", r"\1\\", _markdown(text))


def _markdown_rows(table: Sequence[TableColumn]) -> str:
    rows = [list(map(_markdown, row)) for row in _rows(table)]
    alignments = ["--:" if column.numeric else ":--" for column in table]
    rows.insert(1, alignments)
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def markdown_table(comparisons: Comparisons) -> str:
    """Give what `terminal_table` does, as Markdown."""
    blocks = []
    for title, table, findings in _sections(comparisons):
        if title:
            blocks.append(f"**{_markdown(title)}**")
        blocks.append(_markdown_rows(table))
        blocks += map(_paragraph, findings)
    blocks += map(_paragraph, _collect(comparisons, summary.notes))
    blocks += [f"    {' '.join(line.split())}" for line in _collect(comparisons, summary.signatures)]
    return "\n\n".join(blocks) + "\n"


def _escaped(column: TableColumn) -> TableColumn:
    cells = list(map(latex.escape, column.cells))
    if column.numeric:
        cells = [cell.replace("-", "$-$") for cell in cells]
    return replace(column, heading=latex.escape(column.heading), cells=cells)


def _latex_columns(comparison: Comparison, brief: bool) -> list[TableColumn]:
    """Return the escaped columns, less the names. A mark on each score stands for its verdict."""
    dropped = {"name", "against", "verdict"}
    if brief:  # several sets must fit across a page
        dropped |= {"runs", "length_ratio"}
        if len(comparison.systems) > 2:
            dropped.add("p")
    table = {column.key: _escaped(column) for column in columns(comparison) if column.key not in dropped}
    for metric in comparison.metrics:
        cells = table[metric.name].cells
        for row, system in enumerate(comparison.systems):
            cells[row] = _MARKS.get(comparison.outcome(system, metric), "") + cells[row]
    return list(table.values())


def _tabular(table: Sequence[TableColumn], above: Sequence[str] = ()) -> list[str]:
    heading, *body = (" & ".join(row) + r" \\" for row in _rows(table))
    layout = "".join("r" if column.numeric else "l" for column in table)
    lines = [rf"\begin{{tabular}}{{{layout}}}", r"\hline", *above, heading, r"\hline"]
    return [*lines, *body, r"\hline", r"\end{tabular}"]


def _caption_notes(named: Mapping[str, Comparison]) -> list[str]:
    first = next(iter(named.values()))
    control = "the system that it is tested against" if first.has_controls else "the first system"
    notes = [f"A dagger marks a significant difference from {control}."]
    if first.settings.margin:
        notes.append(f"An approximately-equal sign marks one within {first.settings.margin:g}.")
    return notes + _collect(named, summary.notes) + _collect(named, summary.signatures)


def latex_table(comparisons: Comparisons) -> str:
    """Give a tabular with the sets side by side. It needs no package, and its notes are comments."""
    named = by_name(comparisons)
    first = next(iter(named.values()))
    table = [_escaped(column) for column in columns(first) if column.key in ("name", "against")]
    set_headings = [""] * len(table)
    for name, comparison in named.items():
        own = _latex_columns(comparison, brief=len(named) > 1)
        table += own
        set_headings.append(rf"\multicolumn{{{len(own)}}}{{c}}{{{latex.escape(name)}}}")
    above = [" & ".join(set_headings) + r" \\"] if any(named) else []
    lines = list(map(latex.comment, _caption_notes(named)))
    lines += _tabular(table, above)
    for name, comparison in named.items():
        for title, further in _further_tables(name, comparison):
            lines += ["", latex.comment(title), *_tabular(list(map(_escaped, further)))]
    text = "\n".join(lines) + "\n"
    return latex.unicode_note(text) + text


def _test_data(score: Score) -> dict[str, Any]:
    difference = score.difference
    return {
        "difference": difference.value if difference else None,
        "interval": list(difference.interval) if difference and difference.interval else None,
        "p": difference.p if difference else None,
        "p_adjusted": score.p_adjusted,
        "significant": score.significant,
        "test": difference.test if difference else None,
        "sensitivity": asdict(difference.sensitivity) if difference and difference.sensitivity else None,
        **score.literature,
    }


def _run_data(system: ScoredSystem, run: int) -> dict[str, Any]:
    return {
        "file": system.files[run],
        **{metric: score.runs[run] for metric, score in system.scores.items()},
        "copy_of": system.files[system.copies[run]] if run in system.copies else None,
    }


def _system_data(comparison: Comparison, system: ScoredSystem) -> dict[str, Any]:
    return {
        "name": system.name,
        **{metric: score.mean for metric, score in system.scores.items()},
        "sd": comparison.score(system).sd,
        "length_ratio": system.length_ratio if comparison.has_text else None,
        "against": system.against,
        "verdict": comparison.outcome(system),
        **_test_data(comparison.score(system)),
        "runs": [_run_data(system, run) for run in range(len(system.files))],
        "metrics": {
            metric: {"mean": score.mean, "sd": score.sd, **_test_data(score)}
            for metric, score in system.scores.items()
        },
    }


def _rank_data(rank: Rank) -> dict[str, Any]:
    return {
        "name": rank.name,
        "rank": [rank.best, rank.worst],
        "groups": list(rank.groups),
        "beats": list(rank.beats),
    }


def _group_data(label: str, group: Comparison) -> dict[str, Any]:
    systems = [_system_data(group, system) for system in group.systems]
    return {"name": label, "sentences": group.sentences, "systems": systems}


def _comparison_data(comparison: Comparison) -> dict[str, Any]:
    return {
        "systems": [_system_data(comparison, system) for system in comparison.systems],
        "verdict": summary.verdict(comparison),
        "notes": summary.advice(comparison) + summary.notes(comparison),
        "warnings": list(comparison.warnings),
        "metric": comparison.metric.name,
        "alpha": comparison.settings.alpha,
        "margin": comparison.settings.margin,
        "purpose": comparison.purpose,
        "sentences": comparison.sentences,
        "documents": comparison.documents,
        "unit": comparison.unit,
        "units": comparison.unit_count,
        "groups": [_group_data(*group) for group in comparison.groups.items()] or None,
        "ranking": list(map(_rank_data, comparison.ranking)) or None,
        "references": list(comparison.reference_files),
        "inputs": list(map(asdict, comparison.inputs)),
        "signature": comparison.signature,
        "signatures": {metric.name: metric.signature for metric in comparison.metrics},
    }


def json_data(comparisons: Comparisons) -> dict[str, Any]:
    """Return what `json_table` writes. Named comparisons go under "sets", and their pool under "pooled"."""
    if isinstance(comparisons, Comparison):
        return {"format": JSON_FORMAT, **_comparison_data(comparisons)}
    sets = {name: _comparison_data(comparison) for name, comparison in by_name(comparisons).items()}
    pooled = next((name for name, data in sets.items() if data["purpose"] == "pooled"), None)
    return {"format": JSON_FORMAT, "sets": sets, "pooled": None if pooled is None else sets.pop(pooled)}


def json_table(comparisons: Comparisons) -> str:
    """Give every figure, unrounded, as JSON."""
    return json.dumps(json_data(comparisons), indent=1, allow_nan=False) + "\n"


FORMATS: dict[str, Callable[[Comparisons], str]] = {
    "text": terminal_table,
    "json": json_table,
    "markdown": markdown_table,
    "latex": latex_table,
}
