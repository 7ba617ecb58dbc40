"""The comparison as text for the terminal, JSON, Markdown or LaTeX.

Each function takes one comparison, or several by name ({"dev": ..., "test": ...}), and returns text that
ends in a newline.
"""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict
from textwrap import TextWrapper
from typing import Any

from rich.cells import cell_len

from mtfeat.comparison import summary
from mtfeat.comparison.columns import TableColumn, columns
from mtfeat.comparison.results import Comparison, Comparisons, Score, ScoredSystem, by_name

JSON_FORMAT = 1

_GREEK = {
    chr(code): unicodedata.name(chr(code)).split()[-1].lower() for code in range(ord("α"), ord("ω") + 1)
}
_GREEK |= {"λ": "lambda", "ς": "varsigma"}
_LATEX = str.maketrans(
    {
        **{letter: "$o$" if name == "omicron" else f"$\\{name}$" for letter, name in _GREEK.items()},
        **{letter: f"$\\{_GREEK[letter.lower()].title()}$" for letter in "ΓΔΘΛΞΠΣΥΦΨΩ"},
        **{"ℓ": r"$\ell$", "≤": r"$\le$", "≥": r"$\ge$", "−": "$-$"},
        **{character: "\\" + character for character in "&%$#_{}"},
        **{character: "{" + character + "}" for character in "[]*"},  # or a preceding \\ would take them
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def _collect(comparisons: Comparisons, lines: Callable[[Comparison], Iterable[str]]) -> list[str]:
    """What the sets have to say, without repeats. A line that holds only for some sets names them."""
    named = by_name(comparisons)
    sets: dict[str, list[str]] = {}
    for name, comparison in named.items():
        for line in lines(comparison):
            sets.setdefault(line, []).append(name)
    return [
        line if len(names) == len(named) else f"{', '.join(names)}: {line}" for line, names in sets.items()
    ]


def _grid(table: Sequence[TableColumn], escape: Callable[[str], str] = str) -> list[list[str]]:
    """Rows of padded cells, the heading first."""
    padded = []
    for column in table:
        cells = [escape(cell) for cell in (column.heading, *column.cells)]
        width = max(3, *map(cell_len, cells))
        gaps = [" " * (width - cell_len(cell)) for cell in cells]
        padded.append([gap + c if column.numeric else c + gap for c, gap in zip(cells, gaps, strict=True)])
    return [list(row) for row in zip(*padded, strict=True)]


def _sections(
    comparisons: Comparisons, tuned_on: str | None
) -> Iterator[tuple[str, list[TableColumn], list[str]]]:
    """Each set's title, table and findings. Nobody plans by the dev set, so that gets no advice."""
    for name, comparison in by_name(comparisons).items():
        title = name and f"{name} ({summary.counted(comparison.sentences, 'sentence')})"
        advice = [] if name == tuned_on else summary.advice(comparison)
        yield title, columns(comparison), [summary.verdict(comparison), *advice]


def terminal_table(comparisons: Comparisons, width: int = 100, tuned_on: str | None = None) -> str:
    """A table and a verdict for each set, then the notes. Prose is wrapped to `width`; tables never are."""
    wrap = TextWrapper(width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False).fill
    lines = []
    for title, table, findings in _sections(comparisons, tuned_on):
        heading, *rows = ("  ".join(row) for row in _grid(table))
        lines += [title] if title else []
        lines += [heading.rstrip(), "-" * cell_len(heading), *map(str.rstrip, rows), ""]
        lines += [*map(wrap, findings), ""]
    lines += map(wrap, _collect(comparisons, summary.notes))
    return "\n".join([*lines, *_collect(comparisons, summary.signatures), ""])


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~#$])", r"\\\1", " ".join(text.split()))


def _paragraph(text: str) -> str:
    """A system's name may start it, and must not make it a list."""
    return re.sub(r"^(\d+(?=[.)] )|(?=[-+] ))", r"\1\\", _markdown(text))


def markdown_table(comparisons: Comparisons, tuned_on: str | None = None) -> str:
    blocks = []
    for title, table, findings in _sections(comparisons, tuned_on):
        heading, *rows = _grid(table, _markdown)
        dashes = ["-" * (cell_len(cell) - 1) for cell in heading]
        rule = [f"{d}:" if column.numeric else f":{d}" for d, column in zip(dashes, table, strict=True)]
        blocks += [f"**{_markdown(title)}**"] if title else []
        blocks.append("\n".join(f"| {' | '.join(row)} |" for row in (heading, rule, *rows)))
        blocks += map(_paragraph, findings)
    blocks += map(_paragraph, _collect(comparisons, summary.notes))
    blocks += [f"    {' '.join(line.split())}" for line in _collect(comparisons, summary.signatures)]
    return "\n\n".join(blocks) + "\n"


def _latex(text: str) -> str:
    return " ".join(text.split()).translate(_LATEX)


def _latex_columns(comparison: Comparison, brief: bool) -> list[TableColumn]:
    """Escaped columns without the names. A dagger takes the place of the verdict."""
    dropped = {"name", "verdict"}
    if brief:  # several sets must fit across a page
        dropped |= {"runs", "interval", "length_ratio", "p" if len(comparison.systems) > 2 else ""}
    table = []
    for column in columns(comparison):
        cells = [_latex(cell).replace("-", "$-$") for cell in column.cells]
        if column.key == comparison.metric.name:
            marks = [comparison.score(system).significant for system in comparison.systems]
            cells = [r"$^\dagger$" * mark + cell for cell, mark in zip(cells, marks, strict=True)]
        if column.key not in dropped:
            table.append(TableColumn(column.key, _latex(column.heading), cells))
    return table


def latex_table(comparisons: Comparisons) -> str:
    """A tabular with the sets side by side. It needs no package; the notes are comments, for the caption."""
    named = by_name(comparisons)
    groups = {name: _latex_columns(comparison, len(named) > 1) for name, comparison in named.items()}
    names = [_latex(system.name) for system in next(iter(named.values())).systems]
    table = [
        TableColumn("name", "System", names, False),
        *(each for group in groups.values() for each in group),
    ]
    heading, *rows = (" & ".join(row) + r" \\" for row in _grid(table))
    spans = "".join(rf" & \multicolumn{{{len(g)}}}{{c}}{{{_latex(name)}}}" for name, g in groups.items())
    comments = ["A dagger marks a significant difference from the first system."]
    comments += _collect(named, summary.notes) + _collect(named, summary.signatures)
    lines = [
        *(f"% {' '.join(comment.split())}" for comment in comments),
        rf"\begin{{tabular}}{{l{'r' * (len(table) - 1)}}}",
        r"\hline",
        *([spans + r" \\"] if any(named) else []),
        *(heading, r"\hline", *rows, r"\hline", r"\end{tabular}"),
    ]
    return "\n".join(lines) + "\n"


def _test_data(score: Score) -> dict[str, Any]:
    difference = score.difference
    return {
        "difference": difference and difference.value,
        "interval": difference and difference.interval and list(difference.interval),
        "p": difference and difference.p,
        "p_adjusted": score.p_adjusted,
        "significant": score.significant,
        "test": difference and difference.test,
        "sensitivity": asdict(difference.sensitivity) if difference and difference.sensitivity else None,
        **score.literature,
    }


def _system_data(comparison: Comparison, system: ScoredSystem) -> dict[str, Any]:
    return {
        "name": system.name,
        **{metric: score.mean for metric, score in system.scores.items()},
        "sd": comparison.score(system).sd,
        "length_ratio": system.length_ratio,
        "verdict": comparison.outcome(system),
        **_test_data(comparison.score(system)),
        "runs": [
            {
                "file": file,
                **{metric: score.runs[run] for metric, score in system.scores.items()},
                "copy_of": system.files[system.copies[run]] if run in system.copies else None,
            }
            for run, file in enumerate(system.files)
        ],
        "metrics": {
            metric: {"mean": score.mean, "sd": score.sd, **_test_data(score)}
            for metric, score in system.scores.items()
        },
    }


def _comparison_data(comparison: Comparison) -> dict[str, Any]:
    return {
        "systems": [_system_data(comparison, system) for system in comparison.systems],
        "verdict": summary.verdict(comparison),
        "notes": summary.advice(comparison) + summary.notes(comparison),
        "warnings": list(comparison.warnings),
        "metric": comparison.metric.name,
        "alpha": comparison.settings.alpha,
        "sentences": comparison.sentences,
        "references": list(comparison.reference_files),
        "signature": comparison.signature,
        "signatures": {metric.name: metric.signature for metric in comparison.metrics},
    }


def json_data(comparisons: Comparisons) -> dict[str, Any]:
    """Named comparisons go under "sets"."""
    if isinstance(comparisons, Comparison):
        return {"format": JSON_FORMAT, **_comparison_data(comparisons)}
    sets = {name: _comparison_data(comparison) for name, comparison in by_name(comparisons).items()}
    return {"format": JSON_FORMAT, "sets": sets}


def json_table(comparisons: Comparisons) -> str:
    return json.dumps(json_data(comparisons), indent=1, allow_nan=False) + "\n"


FORMATS: dict[str, Callable[[Comparisons], str]] = {
    "text": terminal_table,
    "json": json_table,
    "markdown": markdown_table,
    "latex": latex_table,
}
