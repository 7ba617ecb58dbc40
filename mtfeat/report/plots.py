"""The report's charts as SVG and PDF files, for papers and slides."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from mtfeat.report import charts
from mtfeat.report.details import Details
from mtfeat.saved import file_names, new_folder, write_manifest
from mtfeat.significance.results import Comparisons, by_name
from mtfeat.textio import StrPath

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PLOTS = "folder of plots"  # the folder's kind, in its mtfeat.json
_COLOURS = ("#7b8798", "#2f7bd9", "#e08a00", "#0f9d8a", "#a262d6", "#d9558c", "#7f9c1d", "#b06a45")
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a $ in a name is text
    "text.usetex": False,
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "svg.fonttype": "none",
    "svg.hashsalt": "mtfeat",  # the same results give the same file
}
# Each format's metadata, without the date that would make every run's files differ.
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}


def _colour(number: int) -> str:
    return _COLOURS[number % len(_COLOURS)]


def _figure(height: float) -> Figure:
    """Make a figure that is `height` inches high, and fits a page of one column."""
    from matplotlib.figure import Figure

    return Figure(figsize=(4.8, height))


def _strips(chart: charts.StripChart) -> Figure:
    """Draw a row for each system or feature, with its runs as dots and its interval as a bar."""
    figure = _figure(0.5 + 0.32 * len(chart.strips))
    axes = figure.add_subplot()
    if chart.margin:
        axes.axvspan(-chart.margin, chart.margin, color="0.93")
    axes.axvline(chart.reference_line, color="0.4", linestyle=":", linewidth=1)
    for row, strip in enumerate(chart.strips):
        colour = _colour(strip.colour)
        if strip.interval:
            axes.plot(strip.interval, [row, row], color=colour, linewidth=2.5, alpha=0.6)
        dots = strip.runs
        if not dots and strip.text:
            dots = [strip.value]
        axes.plot(dots, [row] * len(dots), "o", color=colour, markersize=5, clip_on=False)
        if len(strip.runs) > 1:
            axes.plot(strip.value, row, "|", color="black", markersize=12)
    axes.set_yticks(range(len(chart.strips)), [strip.name for strip in chart.strips])
    axes.set_xticks(chart.axis.ticks, list(map(chart.axis.label, chart.axis.ticks)))
    axes.set(xlabel=chart.title, ylim=(len(chart.strips) - 0.5, -0.5))
    return figure


def _curves(curves: Mapping[str, Sequence[Sequence[float]]], colours: Mapping[str, int]) -> Figure:
    """Draw dev BLEU by iteration, with a line for each run and a colour for each feature set."""
    figure = _figure(3)
    axes = figure.add_subplot()
    lines = {}
    for name, runs in curves.items():
        for run in runs:
            [line] = axes.plot(run, ".-", color=_colour(colours[name]), linewidth=1)
            lines[name] = line  # one line of each set goes in the legend
    iterations, _ = charts.curve_axes(curves)
    axes.set(xlabel="Iteration", ylabel="Dev BLEU", xticks=iterations.ticks)
    axes.legend(lines.values(), lines.keys(), frameon=False)
    return figure


def _plots(comparisons: Comparisons, details: Details) -> Iterator[tuple[str, Callable[[], Figure]]]:
    """Yield each plot's name, with what draws it."""
    named = by_name(comparisons)
    for name, comparison in named.items():
        if comparison.purpose != "tuned":
            stem = "pooled" if comparison.purpose == "pooled" else name
            yield f"runs {stem}", partial(_strips, charts.runs_chart(comparison))
            if len(comparison.systems) > 1:
                yield f"differences {stem}", partial(_strips, charts.differences_chart(comparison))
    colours = charts.colours(next(iter(named.values())), details)
    if details.curves:
        yield "tuning", partial(_curves, details.curves, colours)
    weights = charts.weight_charts(details.weights, colours)
    if weights:
        yield "weights", partial(_strips, charts.joined_weights(weights))


def _figures(comparisons: Comparisons, details: Details) -> Iterator[tuple[str, Figure]]:
    return ((name, draw()) for name, draw in _plots(comparisons, details))


def plot_stems(comparisons: Comparisons, details: Details) -> dict[str, str]:
    """Return the name of each plot's files, without their endings."""
    return file_names(dict(_plots(comparisons, details)))


def write_plots(output: StrPath, comparisons: Comparisons, details: Details | None = None) -> None:
    """Write a folder with each chart as SVG and as PDF."""
    import matplotlib

    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(), new_folder(output, PLOTS) as folder:
        warnings.filterwarnings("ignore", "Glyph")  # a name in a script that the default font lacks
        figures = dict(_figures(comparisons, details or Details()))
        for name, stem in file_names(figures).items():
            box = figures[name].get_tightbbox().padded(0.1)  # measured once for both files
            for kind, metadata in _UNDATED.items():
                figures[name].savefig(folder / f"{stem}.{kind}", bbox_inches=box, metadata=metadata)
        write_manifest(folder, PLOTS, 1, {})
