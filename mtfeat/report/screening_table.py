"""A screening as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from mtfeat.report.summary import format_share
from mtfeat.tuning.crossfit import Gain
from mtfeat.tuning.trials import Screening, Trial

_SHOWN_WEIGHTS = 3


def _points(gain: Gain | None) -> str:
    return "" if gain is None else f"{gain.points:+.2f}"


def _aligned(rows: Sequence[dict[str, str]], left: Sequence[str]) -> Iterator[str]:
    """A column that is empty in every row is left out."""
    titles = [title for title in rows[0] if any(row[title] for row in rows)]
    widths = {title: max(len(title), *(len(row[title]) for row in rows)) for title in titles}
    for row in [{title: title for title in titles}, *rows]:
        yield "  ".join(f"{row[t]:{'<' if t in left else '>'}{widths[t]}}" for t in titles).rstrip()


def _result(trial: Trial, controls: bool) -> dict[str, str]:
    return {
        "Feature": trial.name,
        "Against": trial.against if controls else "",
        "Gain": _points(trial.overall),
        "95% interval": "[{:+.2f}, {:+.2f}]".format(*trial.interval),
        "Dev": _points(trial.select and trial.dev),
        "Select": _points(trial.select),
        "Promising": "yes" if trial.promising else "no",
    }


def _why(trial: Trial) -> dict[str, str]:
    diagnosis = trial.diagnosis
    largest = list(diagnosis.weights.items())[:_SHOWN_WEIGHTS]
    weights = [
        f"{weight:+.3g}" if diagnosis.names == 1 else f"{name} {weight:+.2g}" for name, weight in largest
    ]
    more = f" (of {diagnosis.names:,})" if diagnosis.names > _SHOWN_WEIGHTS else ""
    return {
        "Feature": trial.name,
        "In rules": format_share(trial.in_rules),
        "In output": format_share(diagnosis.in_output),
        "Varies in": format_share(diagnosis.in_lists),
        "Spread": f"{diagnosis.spread:.3g}",
        "Explained": format_share(diagnosis.explained),
        "Weights": ", ".join(weights[: diagnosis.names]) + more,
    }


def format_screening(screening: Screening) -> str:
    trials = screening.features
    controls = len({trial.against for trial in trials}) > 1
    against = "" if controls else f" over {trials[0].against}"
    lines = [
        f"{screening.sentences:,} lists, {screening.hypotheses:,} hypotheses. "
        f"BLEU of the first {screening.bleu:.2f}, of the best possible choice {screening.oracle_bleu:.2f}.",
        f"Gains{against} in expected BLEU, on sentences that the fit did not see:",
        "",
        *_aligned([_result(trial, controls) for trial in trials], ("Feature", "Against", "Promising")),
        "",
        *_aligned([_why(trial) for trial in trials], ("Feature", "Weights")),
        "",
        *(f"{trial.name}: {note}" for trial in trials for note in trial.notes),
        "This is no verdict: only a test set gives one. Lists hold what the search found without",
        "the feature, so they cannot show a gain that comes mainly from a better search.",
    ]
    return "\n".join(lines)
