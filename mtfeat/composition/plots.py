"""Pictures of models: their weights, and their quality against the number of dimensions."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from mtfeat.composition.model import Model
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, write_bytes

Curves = Mapping[str, Mapping[int, float]]
"""For each function, Spearman by dimension."""

_MARKERS = "osD^vP<X>"


def image_format(path: StrPath) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".svg", ".pdf"):
        raise InputError("the name must end in .png, .svg or .pdf.", path)
    return suffix[1:]


def _save(figure: Figure, path: StrPath) -> None:
    kind = image_format(path)
    with write_bytes(path) as stream:
        figure.savefig(stream, format=kind, dpi=110)


def plot_weights(model: Model, path: StrPath) -> None:
    """A heat map of W for each tag pair. The word with the stronger diagonal is the head."""
    composer = model.space.composer
    if composer.name != "concat" or composer.weights is None:
        raise InputError(f"only concat has weight matrices, and this is {composer.name}.", model.path)
    titles = [" ".join(pair) for pair in composer.tag_pairs] + ["other" if composer.tag_pairs else "all"]
    size, columns = composer.weights.shape[2], min(len(titles), 3)
    lines = -(-len(titles) // columns)
    figure = Figure(figsize=(3.6 * columns + 1.2, 2.3 * lines + 0.4), layout="constrained")
    limit = float(np.abs(composer.weights).max()) or 1.0
    for index, (title, weights) in enumerate(zip(titles, composer.weights, strict=True)):
        axes = figure.add_subplot(lines, columns, index + 1)
        image = axes.imshow(weights.T, cmap="RdBu_r", vmin=-limit, vmax=limit, interpolation="nearest")
        axes.axvline(size - 0.5, color="black", linewidth=0.6)
        labels = [
            f"{name} word\ndiagonal {half.diagonal().mean():.2f}"
            for name, half in (("first", weights[:size]), ("second", weights[size:]))
        ]
        axes.set_xticks([size / 2, 3 * size / 2], labels)
        axes.set_yticks([])
        axes.tick_params(length=0)
        axes.set_title(f"{title} ({model.training['groups'][index]['pairs']:,} pairs)", parse_math=False)
    figure.supylabel("output dimension", fontsize="medium")
    figure.colorbar(image, ax=figure.axes, label="correction to x + y" if composer.residual else "weight")
    _save(figure, path)


def plot_dimensions(rows: Mapping[str, Mapping[str, Curves]], path: StrPath) -> None:
    """Spearman against dimension: a row of panels for each source of figures, a panel for each set."""
    sets = list(dict.fromkeys(name for panels in rows.values() for name in panels))
    functions = list(
        dict.fromkeys(f for panels in rows.values() for curves in panels.values() for f in curves)
    )
    figure = Figure(figsize=(4.2 * len(sets) + 2.2, 3.4 * len(rows)), layout="constrained")
    grid = figure.subplots(len(rows), len(sets), sharey=True, squeeze=False)
    handles, ticks = {}, set()
    for line, (source, panels) in zip(grid, rows.items(), strict=True):
        line[0].set_ylabel("Spearman")
        for axes, name in zip(line, sets, strict=True):
            axes.set_title(f"{source}: {name}" if source else name, parse_math=False)
            for function, points in panels.get(name, {}).items():
                index, sizes = functions.index(function), sorted(points)
                style = {"color": f"C{index}", "marker": _MARKERS[index % len(_MARKERS)], "markersize": 5}
                (handles[function],) = axes.plot(sizes, [points[size] for size in sizes], **style)
                ticks.update(sizes)
    for axes in grid.flat:
        axes.set(xscale="log", xlabel="dimensions")
        axes.set_xticks(sorted(ticks), [str(size) for size in sorted(ticks)])
        axes.xaxis.set_minor_locator(NullLocator())
        axes.grid(alpha=0.3)
    figure.legend(handles.values(), handles.keys(), loc="outside right center", frameon=False)
    _save(figure, path)
