"""The report's charts, as positions in per cent.

The templates draw them, so they stretch to any width while their text keeps its size.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from mtfeat.report.details import Details
from mtfeat.report.summary import confidence, format_weight
from mtfeat.significance.results import Comparison
from mtfeat.significance.wording import signed

_MAX_ITERATION_TICKS = 8
_MAX_STEPS = 5  # between the ticks that the values span


@dataclass(frozen=True)
class Axis:
    """An axis, which runs from its first tick to its last."""

    ticks: tuple[float, ...]
    decimals: int

    @classmethod
    def covering(cls, values: Iterable[float], min_span: float = 0.02) -> Axis:
        """Choose round ticks from below the lowest value to above the highest, over at least `min_span`."""
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low = min(finite)
        high = max(finite)
        min_span = max(min_span, 1e-9 * abs(high))  # or it would be lost in rounding
        pad = max(min_span - (high - low), 0) / 2
        low -= pad
        high += pad
        least_step = (high - low) / _MAX_STEPS
        power = 10.0 ** math.floor(math.log10(least_step))
        step = next(factor * power for factor in (1, 2, 5, 10, 20) if factor * power >= least_step)
        first = math.floor(low / step)
        last = math.ceil(high / step)
        ticks = [number * step for number in range(first, last + 1)]
        decimals = -math.floor(math.log10(step) + 1e-6)  # a step of 0.1 may be a hair under it
        return cls(tuple(ticks), max(decimals, 0))

    def position(self, value: float) -> float:
        """Return how far along the axis a value lies, in per cent."""
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)

    def is_minor(self, tick: float) -> bool:
        """Tell whether a narrow chart leaves this tick's label out. It keeps every other one, from 0."""
        return len(self.ticks) > 4 and round(tick / (self.ticks[1] - self.ticks[0])) % 2 == 1

    def label(self, tick: float) -> str:
        return f"{tick:z.{self.decimals}f}".replace("-", "−")


@dataclass(frozen=True)
class Strip:
    """One row of a chart: a dot for each run and a mark at their mean, or a value and its interval."""

    name: str
    colour: int  # an index into the palette
    value: float
    text: str  # the value, as it is printed beside the row
    runs: Sequence[float] = ()
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class StripChart:
    """A chart with a row for each system or feature."""

    axis: Axis
    strips: Sequence[Strip]
    reference_line: float  # zero, or the baseline's score
    title: str  # of the axis
    margin: float | None = None  # a band on both sides of zero

    @classmethod
    def of(
        cls,
        strips: Sequence[Strip],
        reference_line: float,
        title: str,
        decimals: int,
        margin: float | None = None,
    ) -> StripChart:
        values = [reference_line]
        for strip in strips:
            values += [strip.value, *strip.runs, *(strip.interval or ())]
        if margin:
            values += [-margin, margin]
        last_digit = 10.0**-decimals
        axis = Axis.covering(values, min_span=2 * last_digit)
        return cls(axis, strips, reference_line, title, margin)


def colours(comparison: Comparison, details: Details) -> dict[str, int]:
    """Give each system and feature set the number of its colour."""
    systems = [system.name for system in comparison.systems]
    names = dict.fromkeys([*systems, *details.curves, *details.weights, *details.kept])
    return {name: colour for colour, name in enumerate(names)}


def runs_chart(comparison: Comparison) -> StripChart:
    """Chart each run's score."""
    metric = comparison.metric
    strips = []
    for colour, system in enumerate(comparison.systems):
        score = comparison.score(system)
        strips.append(Strip(system.name, colour, score.mean, f"{score.mean:.{metric.decimals}f}", score.runs))
    title = metric.label if metric.higher_is_better else f"{metric.label} (lower is better)"
    return StripChart.of(strips, strips[0].value, title, metric.decimals)


def differences_chart(comparison: Comparison) -> StripChart:
    """Chart each system's difference from its control, with the interval."""
    metric = comparison.metric
    strips = [Strip(comparison.baseline.name, 0, 0.0, "")]
    for colour, system in enumerate(comparison.systems):
        difference = comparison.score(system).difference
        if difference is None:
            continue
        name = system.name
        if system.against != comparison.baseline.name:
            name += f" against {system.against}"
        text = signed(difference.value, metric.decimals)
        strips.append(Strip(name, colour, difference.value, text, interval=difference.interval))
    title = f"Difference in {metric.label}, with {confidence(comparison)} interval"
    return StripChart.of(strips, 0.0, title, metric.decimals, comparison.settings.margin)


def weight_charts(
    weights: Mapping[str, Sequence[Mapping[str, float]]], colours: Mapping[str, int]
) -> dict[str, StripChart]:
    """Chart each feature's weight in every run of the feature sets that have it."""
    strips: dict[str, list[Strip]] = {}
    for name, runs in weights.items():
        for feature in dict.fromkeys(feature for run in runs for feature in run):
            values = [run.get(feature, 0.0) for run in runs]
            mean = sum(values) / len(values)
            strips.setdefault(feature, []).append(
                Strip(name, colours[name], mean, format_weight(mean), values)
            )
    return {feature: StripChart.of(rows, 0.0, "Weight", 3) for feature, rows in strips.items()}


def joined_weights(weights: Mapping[str, StripChart]) -> StripChart:
    """Put the charts of `weight_charts` on one axis."""
    strips = [
        replace(strip, name=f"{feature} in {strip.name}")
        for feature, chart in weights.items()
        for strip in chart.strips
    ]
    return StripChart.of(strips, 0.0, "Weight", 3)


def curve_axes(curves: Mapping[str, Sequence[Sequence[float]]]) -> tuple[Axis, Axis]:
    """Return the axes of iterations and of BLEU, which all the tuning curves share."""
    runs = [run for each in curves.values() for run in each]
    last = max([2, *map(len, runs)]) - 1
    step = math.ceil(last / _MAX_ITERATION_TICKS)
    iterations = Axis(tuple(range(0, last + step, step)), 0)
    bleu = Axis.covering(value for run in runs for value in run)
    return iterations, bleu
