"""The cells of the comparison table, as text that each format then escapes."""

from __future__ import annotations

from dataclasses import dataclass

from mtfeat.comparison.results import Comparison, Score, ScoredSystem
from mtfeat.comparison.summary import confidence, format_p, signed

_LITERATURE = {
    "ci_bootstrap": "CI",
    "p_bootstrap": "p boot",
    "p_ar": "p AR",
    "s_sel": "s_sel",
    "s_opt": "s_opt",
    "p_pooled": "p pooled",
}


@dataclass(frozen=True)
class TableColumn:
    key: str
    heading: str
    cells: list[str]  # one for each system
    numeric: bool = True


def _mean(score: Score, spread: bool) -> str:
    return f"{score.mean:.2f}" + (f" ({'?' if score.sd is None else f'{score.sd:.2f}'})" if spread else "")


def _runs(system: ScoredSystem) -> str:
    return f"{system.distinct_runs} of {len(system.files)}" if system.copies else str(len(system.files))


def _interval(score: Score) -> str:
    if score.difference is None or score.difference.interval is None:
        return ""
    low, high = score.difference.interval
    return f"[{signed(low)}, {signed(high)}]"


def _figure(key: str, value: float | None) -> str:
    return format_p(value) if value is None or key.startswith("p_") else f"{value:.2f}"


def _test_columns(comparison: Comparison, scores: list[Score]) -> list[TableColumn]:
    differences = [score.difference for score in scores]
    found = [
        TableColumn("difference", "Diff", [signed(each.value) if each else "" for each in differences]),
        TableColumn("interval", f"{confidence(comparison)} interval", list(map(_interval, scores))),
        TableColumn("p", "p", [format_p(each.p) if each else "" for each in differences]),
    ]
    if len(scores) > 2:
        found.append(TableColumn("p_adjusted", "p Holm", [format_p(score.p_adjusted) for score in scores]))
    outcomes = [comparison.outcome(system) for system in comparison.systems[1:]]
    return [*found, TableColumn("verdict", "Verdict", ["", *outcomes], numeric=False)]


def columns(comparison: Comparison) -> list[TableColumn]:
    """The deciding metric and its test come first, then whatever else was measured."""
    systems = comparison.systems
    scores = [comparison.score(system) for system in systems]
    spread = any(len(system.files) > 1 for system in systems)
    first, *others = [
        TableColumn(
            metric.name,
            metric.label + (" (sd)" if spread else ""),
            [_mean(system.scores[metric.name], spread) for system in systems],
        )
        for metric in comparison.metrics
    ]
    return [
        TableColumn("name", "System", [system.name for system in systems], numeric=False),
        TableColumn("runs", "Runs", list(map(_runs, systems))),
        first,
        *(_test_columns(comparison, scores) if len(systems) > 1 else []),
        *others,
        TableColumn("length_ratio", "Length", [f"{system.length_ratio:.3f}" for system in systems]),
        *(
            TableColumn(key, _LITERATURE[key], [_figure(key, score.literature[key]) for score in scores])
            for key in scores[0].literature
        ),
    ]
