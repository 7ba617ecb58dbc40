"""The comparison as text for the terminal, JSON, Markdown or LaTeX.

Each function takes one comparison, or several by name ({"dev": ..., "test": ...}), and returns text that
ends in a newline.
"""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from textwrap import TextWrapper
from typing import Any

from rich.cells import cell_len

from mtfeat.report import summary
from mtfeat.report.cells import TableColumn, columns, ranking_columns
from mtfeat.significance.ranking import Rank
from mtfeat.significance.results import Comparison, Comparisons, Score, ScoredSystem, by_name, gets_advice

JSON_FORMAT = 1

_MARKS = {"better": r"$^\dagger$", "worse": r"$^\dagger$", "equivalent": r"$^\approx$"}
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
    tested = {name for name, comparison in named.items() if comparison.purpose != "tuned"}
    return [line if tested <= set(names) else f"{', '.join(names)}: {line}" for line, names in sets.items()]


def _grid(table: Sequence[TableColumn], escape: Callable[[str], str] = str) -> list[list[str]]:
    """Rows of padded cells, the heading first."""
    padded = []
    for column in table:
        cells = [escape(cell) for cell in (column.heading, *column.cells)]
        width = max(3, *map(cell_len, cells))
        gaps = [" " * (width - cell_len(cell)) for cell in cells]
        padded.append([gap + c if column.numeric else c + gap for c, gap in zip(cells, gaps, strict=True)])
    return [list(row) for row in zip(*padded, strict=True)]


def _sections(comparisons: Comparisons) -> Iterator[tuple[str, list[TableColumn], list[str]]]:
    """Each table with its title and findings."""
    named = by_name(comparisons)
    for name, comparison in named.items():
        advice = summary.advice(comparison) if gets_advice(comparison, named.values()) else []
        title = name and f"{name} ({summary.size(comparison)})"
        yield title, columns(comparison), [summary.verdict(comparison), *advice]
        if comparison.ranking:
            yield f"Ranking{name and f' on {name}'}", ranking_columns(comparison), []


def terminal_table(comparisons: Comparisons, width: int = 100) -> str:
    """A table and a verdict for each set, then the notes. Prose is wrapped to `width`; tables never are."""
    wrap = TextWrapper(width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False).fill
    lines = []
    for title, table, findings in _sections(comparisons):
        heading, *rows = ("  ".join(row) for row in _grid(table))
        lines += [title] if title else []
        lines += [heading.rstrip(), "-" * cell_len(heading), *map(str.rstrip, rows), ""]
        lines += [*map(wrap, findings), ""] if findings else []
    lines += map(wrap, _collect(comparisons, summary.notes))
    return "\n".join([*lines, *_collect(comparisons, summary.signatures), ""])


def _markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~#$])", r"\\\1", " ".join(text.split()))


def _paragraph(text: str) -> str:
    """A system's name may start it, and must not make it a list."""
    return re.sub(r"^(\d+(?=[.)] )|(?=[-+] ))", r"\1\\", _markdown(text))


def markdown_table(comparisons: Comparisons) -> str:
    blocks = []
    for title, table, findings in _sections(comparisons):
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


def _escaped(column: TableColumn) -> TableColumn:
    cells = [_latex(cell).replace("-", "$-$") if column.numeric else _latex(cell) for cell in column.cells]
    return replace(column, heading=_latex(column.heading), cells=cells)


def _latex_columns(comparison: Comparison, brief: bool) -> list[TableColumn]:
    """Escaped columns without the names. A mark takes the place of the verdict."""
    dropped = {"name", "against", "verdict"}
    if brief:  # several sets must fit across a page
        dropped |= {"runs", "length_ratio", "p" if len(comparison.systems) > 2 else ""}
    table = [_escaped(column) for column in columns(comparison) if column.key not in dropped]
    marks = [_MARKS.get(comparison.outcome(system), "") for system in comparison.systems]
    return [
        replace(each, cells=list(map(str.__add__, marks, each.cells)))
        if each.key == comparison.metric.name
        else each
        for each in table
    ]


def _tabular(table: Sequence[TableColumn], above: Sequence[str] = ()) -> list[str]:
    heading, *rows = (" & ".join(row) + r" \\" for row in _grid(table))
    layout = "".join("r" if column.numeric else "l" for column in table)
    body = [*above, heading, r"\hline", *rows]
    return [rf"\begin{{tabular}}{{{layout}}}", r"\hline", *body, r"\hline", r"\end{tabular}"]


def latex_table(comparisons: Comparisons) -> str:
    """A tabular with the sets side by side. It needs no package; the notes are comments, for the caption."""
    named = by_name(comparisons)
    first = next(iter(named.values()))
    names = [_escaped(column) for column in columns(first) if column.key in ("name", "against")]
    groups = {name: _latex_columns(comparison, len(named) > 1) for name, comparison in named.items()}
    spans = "".join(rf" & \multicolumn{{{len(g)}}}{{c}}{{{_latex(name)}}}" for name, g in groups.items())
    control = "the system that it is tested against" if first.has_controls else "the first system"
    comments = [f"A dagger marks a significant difference from {control}."]
    comments += [f"An approximately-equal sign marks one within {m:g}." for m in [first.settings.margin] if m]
    comments += _collect(named, summary.notes) + _collect(named, summary.signatures)
    lines = [f"% {' '.join(comment.split())}" for comment in comments]
    above = [" &" * (len(names) - 1) + spans + r" \\"] if any(named) else []
    lines += _tabular([*names, *(column for group in groups.values() for column in group)], above)
    for name, comparison in named.items():
        if comparison.ranking:
            title = " ".join(f"% Ranking {name}".split())
            lines += ["", title, *_tabular(list(map(_escaped, ranking_columns(comparison))))]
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
        "length_ratio": system.length_ratio if comparison.has_text else None,
        "against": system.against,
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


def _rank_data(rank: Rank) -> dict[str, Any]:
    return {
        "name": rank.name,
        "rank": [rank.best, rank.worst],
        "groups": [*rank.groups],
        "beats": [*rank.beats],
    }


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
        "ranking": list(map(_rank_data, comparison.ranking)) or None,
        "references": list(comparison.reference_files),
        "signature": comparison.signature,
        "signatures": {metric.name: metric.signature for metric in comparison.metrics},
    }


def json_data(comparisons: Comparisons) -> dict[str, Any]:
    """Named comparisons go under "sets", and their pool under "pooled"."""
    if isinstance(comparisons, Comparison):
        return {"format": JSON_FORMAT, **_comparison_data(comparisons)}
    sets = {name: _comparison_data(comparison) for name, comparison in by_name(comparisons).items()}
    pooled = next((name for name, data in sets.items() if data["purpose"] == "pooled"), None)
    return {"format": JSON_FORMAT, "sets": sets, "pooled": pooled and sets.pop(pooled)}


def json_table(comparisons: Comparisons) -> str:
    return json.dumps(json_data(comparisons), indent=1, allow_nan=False) + "\n"


FORMATS: dict[str, Callable[[Comparisons], str]] = {
    "text": terminal_table,
    "json": json_table,
    "markdown": markdown_table,
    "latex": latex_table,
}
