"""The cells of the comparison table, as text that each format then escapes."""

from __future__ import annotations

from dataclasses import dataclass

from mtfeat.report.summary import confidence, format_p, signed
from mtfeat.significance.results import Comparison, Score, ScoredSystem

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


def _mean(score: Score, spread: bool, decimals: int) -> str:
    sd = "?" if score.sd is None else f"{score.sd:.{decimals}f}"
    return f"{score.mean:.{decimals}f}" + f" ({sd})" * spread


def _runs(system: ScoredSystem) -> str:
    return f"{system.distinct_runs} of {len(system.files)}" if system.copies else str(len(system.files))


def _interval(score: Score, decimals: int) -> str:
    if score.difference is None or score.difference.interval is None:
        return ""
    low, high = score.difference.interval
    return f"[{signed(low, decimals)}, {signed(high, decimals)}]"


def _figure(key: str, value: float | None, decimals: int) -> str:
    return format_p(value) if value is None or key.startswith("p_") else f"{value:.{decimals}f}"


def _test_columns(comparison: Comparison, scores: list[Score]) -> list[TableColumn]:
    differences, decimals = [score.difference for score in scores], comparison.metric.decimals
    found = [TableColumn("difference", "Diff", [signed(d.value, decimals) if d else "" for d in differences])]
    if comparison.has_controls:
        controls = [system.against or "" for system in comparison.systems]
        found.insert(0, TableColumn("against", "Against", controls, numeric=False))
    if comparison.purpose == "tuned":
        return found
    found += [
        TableColumn(
            "interval", f"{confidence(comparison)} interval", [_interval(s, decimals) for s in scores]
        ),
        TableColumn("p", "p", [format_p(each.p) if each else "" for each in differences]),
    ]
    if len(scores) > 2:
        found.append(TableColumn("p_adjusted", "p Holm", [format_p(score.p_adjusted) for score in scores]))
    outcomes = [comparison.outcome(system) for system in comparison.systems[1:]]
    return [*found, TableColumn("verdict", "Verdict", ["", *outcomes], numeric=False)]


def columns(comparison: Comparison) -> list[TableColumn]:
    """The deciding metric and its test come first, then whatever else was measured."""
    systems, decimals = comparison.systems, comparison.metric.decimals
    scores = [comparison.score(system) for system in systems]
    spread = any(len(system.files) > 1 for system in systems)
    first, *others = [
        TableColumn(
            metric.name,
            metric.label + (" (sd)" if spread else ""),
            [_mean(system.scores[metric.name], spread, metric.decimals) for system in systems],
        )
        for metric in comparison.metrics
    ]
    if comparison.has_text:
        others.append(TableColumn("length_ratio", "Length", [f"{each.length_ratio:.3f}" for each in systems]))
    return [
        TableColumn("name", "System", [system.name for system in systems], numeric=False),
        TableColumn("runs", "Runs", list(map(_runs, systems))),
        first,
        *(_test_columns(comparison, scores) if len(systems) > 1 else []),
        *others,
        *(
            TableColumn(
                key, _LITERATURE[key], [_figure(key, each.literature[key], decimals) for each in scores]
            )
            for key in scores[0].literature
            if comparison.purpose != "tuned" or not key.startswith("p_")
        ),
    ]


def ranking_columns(comparison: Comparison) -> list[TableColumn]:
    """Here a row is a place in the ranking."""
    ranks, metric = comparison.ranking, comparison.metric
    scores = {system.name: comparison.score(system) for system in comparison.systems}
    return [
        TableColumn("name", "System", [rank.name for rank in ranks], numeric=False),
        TableColumn(
            metric.name, metric.label, [_mean(scores[r.name], False, metric.decimals) for r in ranks]
        ),
        TableColumn("rank", "Rank", [f"{r.best}" + f" to {r.worst}" * (r.worst > r.best) for r in ranks]),
        TableColumn("groups", "Groups", [" ".join(rank.groups) for rank in ranks], numeric=False),
    ]
