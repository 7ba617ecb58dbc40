"""The tables that `mtfeat try` prints."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from mtfeat.report.summary import format_share
from mtfeat.text_table import table_lines
from mtfeat.tuning.cross_validation import Gain
from mtfeat.tuning.trials import Screening, Trial

_SHOWN_WEIGHTS = 3


def _points(gain: Gain | None) -> str:
    return "" if gain is None else f"{gain.points:+.2f}"


def _table(rows: Sequence[dict[str, str]], left: Collection[str]) -> list[str]:
    """Lay out rows of cells by title, without the columns that are empty in every row."""
    titles = []
    for title in rows[0]:
        if any(row[title] for row in rows):
            titles.append(title)
    cells = [titles]
    for row in rows:
        cells.append([row[title] for title in titles])
    return table_lines(cells, [column for column, title in enumerate(titles) if title in left])


def _gain_row(trial: Trial, controls_differ: bool) -> dict[str, str]:
    return {
        "Feature": trial.name,
        "Against": trial.against if controls_differ else "",
        "Gain": _points(trial.overall),
        "95% interval": "[{:+.2f}, {:+.2f}]".format(*trial.interval),
        "Dev": _points(trial.dev) if trial.select else "",  # with no select set, it would repeat Gain
        "Select": _points(trial.select),
        "Promising": "yes" if trial.promising else "no",
    }


def _diagnosis_row(trial: Trial) -> dict[str, str]:
    diagnosis = trial.diagnosis
    largest = list(diagnosis.weights.items())[:_SHOWN_WEIGHTS]
    value_count = diagnosis.names  # a feature may write many named values, each with a weight
    if value_count == 1:
        weights = [f"{weight:+.3g}" for _, weight in largest]
    else:
        weights = [f"{name} {weight:+.2g}" for name, weight in largest]
    more = f" (of {value_count:,})" if value_count > _SHOWN_WEIGHTS else ""
    return {
        "Feature": trial.name,
        "In rules": format_share(trial.in_rules),
        "In output": format_share(diagnosis.in_output),
        "Varies in": format_share(diagnosis.in_lists),
        "Spread": f"{diagnosis.spread:.3g}",
        "Explained": format_share(diagnosis.explained),
        "Weights": ", ".join(weights[:value_count]) + more,
    }


def format_screening(screening: Screening) -> str:
    trials = screening.features
    controls_differ = len({trial.against for trial in trials}) > 1
    against = "" if controls_differ else f" over {trials[0].against}"
    notes = []
    for trial in trials:
        notes += [f"{trial.name}: {note}" for note in trial.notes]
    lines = [
        f"{screening.sentences:,} lists, {screening.hypotheses:,} hypotheses. "
        f"BLEU of the first {screening.bleu:.2f}, of the best possible choice {screening.oracle_bleu:.2f}.",
        f"Gains{against} in expected BLEU, on sentences that the fit did not see:",
        "",
        *_table([_gain_row(trial, controls_differ) for trial in trials], ("Feature", "Against", "Promising")),
        "",
        *_table([_diagnosis_row(trial) for trial in trials], ("Feature", "Weights")),
        "",
        *notes,
        "This is no verdict: only a test set gives one. Lists hold what the search found without",
        "the feature, so they cannot show a gain that comes mainly from a better search.",
    ]
    return "\n".join(lines)
