"""The columns of the comparison tables, as text that each format then escapes."""

from __future__ import annotations

from dataclasses import dataclass, replace

from mtfeat.metrics.base import Metric
from mtfeat.report.summary import confidence, format_p
from mtfeat.significance.ranking import Rank
from mtfeat.significance.results import Comparison, Score, ScoredSystem
from mtfeat.significance.wording import signed

# The headings for the figures of `--also`: sacrebleu's bootstrap and approximate randomisation, and
# MultEval's test, with its deviations due to the selection of sentences and to the optimiser.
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
    """A column of a table. Numeric ones are aligned to the right."""

    key: str
    heading: str
    cells: list[str]  # one for each row
    numeric: bool = True


def _mean(score: Score, with_sd: bool, decimals: int) -> str:
    mean = f"{score.mean:.{decimals}f}"
    if not with_sd:
        return mean
    sd = "?" if score.sd is None else f"{score.sd:.{decimals}f}"
    return f"{mean} ({sd})"


def _runs(system: ScoredSystem) -> str:
    """Return the number of runs, or "2 of 3" if one of three is a copy of another."""
    return f"{system.distinct_runs} of {len(system.files)}" if system.copies else str(len(system.files))


def _interval(score: Score, decimals: int) -> str:
    if score.difference is None or score.difference.interval is None:
        return ""
    low, high = score.difference.interval
    return f"[{signed(low, decimals)}, {signed(high, decimals)}]"


def _figure(key: str, value: float | None, decimals: int) -> str:
    return format_p(value) if value is None or key.startswith("p_") else f"{value:.{decimals}f}"


def _score_column(comparison: Comparison, metric: Metric) -> TableColumn:
    with_sd = any(len(system.files) > 1 for system in comparison.systems)
    heading = f"{metric.label} (sd)" if with_sd else metric.label
    cells = [_mean(system.scores[metric.name], with_sd, metric.decimals) for system in comparison.systems]
    return TableColumn(metric.name, heading, cells)


def _differences(scores: list[Score], decimals: int) -> list[str]:
    return [signed(score.difference.value, decimals) if score.difference else "" for score in scores]


def _test_columns(comparison: Comparison) -> list[TableColumn]:
    """Return the columns of the deciding metric's test."""
    scores = [comparison.score(system) for system in comparison.systems]
    decimals = comparison.metric.decimals
    table = []
    if comparison.has_controls:
        controls = [system.against or "" for system in comparison.systems]
        table.append(TableColumn("against", "Against", controls, numeric=False))
    table.append(TableColumn("difference", "Diff", _differences(scores, decimals)))
    if comparison.purpose == "tuned":
        return table
    intervals = [_interval(score, decimals) for score in scores]
    table.append(TableColumn("interval", f"{confidence(comparison)} interval", intervals))
    p_values = [format_p(score.difference.p) if score.difference else "" for score in scores]
    table.append(TableColumn("p", "p", p_values))
    if len(scores) > 2:
        table.append(TableColumn("p_adjusted", "p Holm", [format_p(score.p_adjusted) for score in scores]))
    outcomes = [comparison.outcome(system) for system in comparison.systems[1:]]
    table.append(TableColumn("verdict", "Verdict", ["", *outcomes], numeric=False))
    return table


def _brief_test_columns(comparison: Comparison, metric: Metric) -> list[TableColumn]:
    """Return a further metric's difference, and the p that decides: Holm's, if there are several systems."""
    scores = [system.scores[metric.name] for system in comparison.systems]
    differences = _differences(scores, metric.decimals)
    table = [TableColumn(f"{metric.name}_difference", f"{metric.label} diff", differences)]
    if comparison.purpose != "tuned":
        heading = f"{metric.label} p Holm" if len(scores) > 2 else f"{metric.label} p"
        table.append(TableColumn(f"{metric.name}_p", heading, [format_p(each.p_adjusted) for each in scores]))
    return table


def _literature_columns(comparison: Comparison) -> list[TableColumn]:
    scores = [comparison.score(system) for system in comparison.systems]
    table = []
    for key in scores[0].literature:
        if comparison.purpose != "tuned" or not key.startswith("p_"):
            cells = [_figure(key, score.literature[key], comparison.metric.decimals) for score in scores]
            table.append(TableColumn(key, _LITERATURE[key], cells))
    return table


def columns(comparison: Comparison) -> list[TableColumn]:
    """Return a table with a row for each system. The deciding metric and its test come first."""
    systems = comparison.systems
    table = [
        TableColumn("name", "System", [system.name for system in systems], numeric=False),
        TableColumn("runs", "Runs", list(map(_runs, systems))),
        _score_column(comparison, comparison.metric),
    ]
    if len(systems) > 1:
        table += _test_columns(comparison)
    for metric in comparison.metrics[1:]:
        table.append(_score_column(comparison, metric))
        if len(systems) > 1:
            table += _brief_test_columns(comparison, metric)
    if comparison.has_text:
        table.append(TableColumn("length_ratio", "Length", [f"{each.length_ratio:.3f}" for each in systems]))
    return table + _literature_columns(comparison)


def group_columns(comparison: Comparison) -> list[TableColumn]:
    """Return a table with a row for each group and system. It has no verdicts, since the tests are many."""
    blanks = [""] * (len(comparison.systems) - 1)
    merged: dict[str, TableColumn] = {}
    for label, group in comparison.groups.items():
        own = [
            TableColumn("group", "Group", [label, *blanks], numeric=False),
            TableColumn("sentences", "Sentences", [f"{group.sentences:,}", *blanks]),
            *(column for column in columns(group) if column.key not in ("runs", "verdict")),
        ]
        for column in own:
            merged.setdefault(column.key, replace(column, cells=[])).cells.extend(column.cells)
    return list(merged.values())


def _rank_range(rank: Rank) -> str:
    return f"{rank.best} to {rank.worst}" if rank.worst > rank.best else str(rank.best)


def ranking_columns(comparison: Comparison) -> list[TableColumn]:
    """Return a table with a row for each system, from the best to the worst."""
    ranks = comparison.ranking
    metric = comparison.metric
    means = {system.name: comparison.score(system).mean for system in comparison.systems}
    return [
        TableColumn("name", "System", [rank.name for rank in ranks], numeric=False),
        TableColumn(metric.name, metric.label, [f"{means[rank.name]:.{metric.decimals}f}" for rank in ranks]),
        TableColumn("rank", "Rank", list(map(_rank_range, ranks))),
        TableColumn("groups", "Groups", [" ".join(rank.groups) for rank in ranks], numeric=False),
    ]
