"""Rendering the HTML report from the Jinja templates in `templates/`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import jinja2

from mtfeat import __version__
from mtfeat.errors import InputError, unknown_name
from mtfeat.garbage import collector_paused
from mtfeat.report import breakdown, charts, summary, tables
from mtfeat.report.details import Details, SourceSentence
from mtfeat.report.phrases import lowest_phrases
from mtfeat.report.plots import plot_stems
from mtfeat.report.sentences import browser_data, sentence_metric
from mtfeat.report.table_columns import columns, group_columns, ranking_columns
from mtfeat.significance.results import Comparison, Comparisons, by_name, gets_advice
from mtfeat.significance.wording import signed
from mtfeat.textio import StrPath, write_bytes

# What a set of sentences is for: all test sets together, one test set, choosing features, or tuning.
_ORDER_OF_PURPOSES = ("pooled", "test", "select", "tuned")


@dataclass(frozen=True)
class _Set:
    """A set of sentences, as the template shows it."""

    name: str
    comparison: Comparison
    sources: Sequence[SourceSentence]


def _sets(comparisons: Comparisons, details: Details) -> list[_Set]:
    """Return the sets, starting with the one that gives the headline."""
    named = by_name(comparisons)
    for name, sources in details.sources.items():
        if name not in named:
            raise InputError(unknown_name("set", name, named))
        if len(sources) != named[name].sentences:
            raise InputError(
                f"the source has {len(sources)} sentences, but {named[name].baseline.files[0]} has "
                f"{named[name].sentences}. Give the source of the same set."
            )
    sets = [_Set(name, comparison, details.sources.get(name, ())) for name, comparison in named.items()]
    return sorted(sets, key=lambda each: _ORDER_OF_PURPOSES.index(each.comparison.purpose))


def _descriptions(details: Details) -> dict[str, str]:
    """Describe each value that the page lists. One without a description has that of its feature."""
    descriptions = {}
    for features in details.features.values():
        for feature in features:
            for name in feature.weights:
                descriptions[name] = feature.descriptions.get(name, feature.summary)
    return {name: text for name, text in descriptions.items() if text}


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("mtfeat.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["signed"] = lambda *figure: signed(*figure).replace("-", "−")
    environment.filters["share"] = summary.format_share
    environment.globals.update(
        breakdown=breakdown,
        charts=charts,
        columns=columns,
        group_columns=group_columns,
        ranking_columns=ranking_columns,
        lowest_phrases=lowest_phrases,
        summary=summary,
        tables=tables,
    )
    return environment.get_template("report.html")


@collector_paused()
def render_report(comparisons: Comparisons, details: Details | None = None) -> str:
    """Return the report's HTML."""
    details = details or Details()
    sets = _sets(comparisons, details)
    tests = [each for each in sets if each.comparison.purpose == "test"] or sets
    first = sets[0].comparison
    systems = [system.name for system in first.systems]
    tested = first.systems[1:] or first.systems
    # The sentence browser opens on the best of the tested systems.
    leader = max(tested, key=lambda system: first.metric.sign_of_gain * first.score(system).mean)
    every_comparison = [each.comparison for each in sets]
    shown = sentence_metric(first)
    return _template().render(
        comparisons=comparisons,
        sets=sets,
        tests=tests,
        sets_with_advice=[each.name for each in sets if gets_advice(each.comparison, every_comparison)],
        has_phrases=any(sentence.phrases for each in tests for sentence in each.sources),
        systems=systems,
        leader=leader.name,
        details=details,
        plot_stems=plot_stems(comparisons, details).values(),
        colours=charts.colours(first, details),
        browser={  # the data that report.js reads
            "systems": systems,
            "controls": [systems.index(first.control(system).name) for system in first.systems],
            "metric": {
                "label": shown.label,
                "sign": shown.sign_of_gain,
                "decimals": shown.decimals - 1,
            },
            "languages": {
                "source": details.source_language,
                "target": details.target_language or first.settings.detokenize or "",
            },
            "descriptions": _descriptions(details),
            "sets": [
                browser_data(each.name, each.comparison, each.sources, details.changes.get(each.name, {}))
                for each in tests
            ],
        },
        version=__version__,
    )


def write_report(path: StrPath, comparisons: Comparisons, details: Details | None = None) -> None:
    """Write the report of one comparison, or of several by name."""
    page = render_report(comparisons, details)
    with write_bytes(path) as stream:
        stream.write(page.encode(errors="replace"))  # a file's name need not be UTF-8
