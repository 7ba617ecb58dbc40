"""Charts as positions in per cent. The templates draw them, so they stretch to any width while their text
keeps its size."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from mtfeat.report.details import Details, SetDiagnosis
from mtfeat.report.summary import confidence, signed
from mtfeat.significance.results import Comparison


@dataclass(frozen=True)
class Axis:
    ticks: tuple[float, ...]
    decimals: int

    @classmethod
    def covering(cls, values: Iterable[float], least: float = 0.02) -> Axis:
        """Round ticks from below the lowest value to above the highest, spanning at least `least`."""
        from matplotlib.ticker import MaxNLocator

        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        pad = max(least - (high - low), 0) / 2
        ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low - pad, high + pad)
        step = ticks[1] - ticks[0]
        return cls(tuple(map(float, ticks)), max(-math.floor(math.log10(step) + 1e-6), 0))

    def place(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)

    def is_minor(self, tick: float) -> bool:
        """Whether a narrow chart leaves this tick's label out. Zero's stays."""
        return len(self.ticks) > 4 and round(tick / (self.ticks[1] - self.ticks[0])) % 2 == 1

    def label(self, tick: float) -> str:
        return f"{tick:z.{self.decimals}f}".replace("-", "−")


@dataclass(frozen=True)
class Strip:
    """One row of a chart: a dot for each run and a mark at their mean, or a value and its interval."""

    name: str
    colour: int
    value: float
    text: str
    runs: Sequence[float] = ()
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class StripChart:
    axis: Axis
    strips: Sequence[Strip]
    rule: float  # a line down the chart: zero, or the baseline
    title: str  # of the axis
    margin: float | None = None  # a band on both sides of zero

    @classmethod
    def of(
        cls, strips: Sequence[Strip], rule: float, title: str, decimals: int, margin: float | None = None
    ) -> StripChart:
        values = [value for each in strips for value in (each.value, *each.runs, *(each.interval or ()))]
        values += [rule, -margin, margin] if margin else [rule]
        return cls(Axis.covering(values, 2 * 10.0**-decimals), strips, rule, title, margin)


def colours(comparison: Comparison, details: Details) -> dict[str, int]:
    """A number for each name."""
    systems = [system.name for system in comparison.systems]
    names = dict.fromkeys([*systems, *details.curves, *details.weights, *details.kept, *details.diagnoses])
    return {name: colour for colour, name in enumerate(names)}


def runs_chart(comparison: Comparison) -> StripChart:
    strips, metric = [], comparison.metric
    for colour, system in enumerate(comparison.systems):
        score = comparison.score(system)
        strips.append(Strip(system.name, colour, score.mean, f"{score.mean:.{metric.decimals}f}", score.runs))
    title = metric.label + " (lower is better)" * (not metric.higher_is_better)
    return StripChart.of(strips, strips[0].value, title, metric.decimals)


def differences_chart(comparison: Comparison) -> StripChart:
    strips, metric = [Strip(comparison.baseline.name, 0, 0.0, "")], comparison.metric
    for colour, system in enumerate(comparison.systems):
        if found := comparison.score(system).difference:
            name = system.name + f" against {system.against}" * (system.against != comparison.baseline.name)
            text = signed(found.value, metric.decimals)
            strips.append(Strip(name, colour, found.value, text, (), found.interval))
    title = f"Difference in {metric.label}, with {confidence(comparison)} interval"
    return StripChart.of(strips, 0.0, title, metric.decimals, comparison.settings.margin)


def oracle_chart(diagnoses: Mapping[str, SetDiagnosis], colours: Mapping[str, int]) -> StripChart:
    strips = [
        Strip(
            name,
            colours[name],
            each.oracle,
            f"{each.bleu:.2f} to {each.oracle:.2f}",
            (),
            (each.bleu, each.oracle),
        )
        for name, each in diagnoses.items()
    ]
    return StripChart.of(strips, strips[0].value, "Dev BLEU, from the first to the oracle", 2)


def weight_charts(
    weights: Mapping[str, Sequence[Mapping[str, float]]], colours: Mapping[str, int]
) -> dict[str, StripChart]:
    """For each feature, its weight in every run of the feature sets that have it."""
    strips: dict[str, list[Strip]] = {}
    for name, runs in weights.items():
        for feature in dict.fromkeys(feature for run in runs for feature in run):
            values = [run.get(feature, 0.0) for run in runs]
            mean = sum(values) / len(values)
            strips.setdefault(feature, []).append(Strip(name, colours[name], mean, f"{mean:+z.3f}", values))
    return {feature: StripChart.of(rows, 0.0, "Weight", 3) for feature, rows in strips.items()}


def joined_weights(weights: Mapping[str, StripChart]) -> StripChart:
    """`weight_charts` on one axis."""
    strips = [
        replace(strip, name=f"{feature} in {strip.name}")
        for feature, chart in weights.items()
        for strip in chart.strips
    ]
    return StripChart.of(strips, 0.0, "Weight", 3)


def curve_axes(curves: Mapping[str, Sequence[Sequence[float]]]) -> tuple[Axis, Axis]:
    """Iterations and BLEU, which all the tuning curves share."""
    runs = [run for each in curves.values() for run in each]
    last = max([2, *map(len, runs)]) - 1
    step = math.ceil(last / 8)
    return Axis(tuple(range(0, last + step, step)), 0), Axis.covering(value for run in runs for value in run)
