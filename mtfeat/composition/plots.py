"""Pictures of models: their weights, and their quality against the number of dimensions."""

from __future__ import annotations

import math
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from mtfeat.composition.model import Model
from mtfeat.errors import InputError
from mtfeat.textio import StrPath, write_bytes

Curves = Mapping[str, Mapping[int, float]]  # each function's Spearman correlation at each dimension

_MARKERS = "osD^vP<X>"  # matplotlib's, one for each function
_HEAT_MAPS_ACROSS = 3


def image_format(path: StrPath) -> str:
    """Return the image format that a file's name asks for."""
    suffix = Path(path).suffix.lower()
    if suffix not in (".png", ".svg", ".pdf"):
        raise InputError("the name must end in .png, .svg or .pdf.", path)
    return suffix[1:]


def _save(figure: Figure, path: StrPath) -> None:
    kind = image_format(path)
    with write_bytes(path) as stream:
        figure.savefig(stream, format=kind, dpi=110)


def plot_weights(model: Model, path: StrPath) -> None:
    """Draw a heat map of W, in W [x; y] + b, for each tag pair.

    W has a half for each word. The word whose half has the stronger diagonal acts as the phrase's head.
    """
    composer = model.space.composer
    if composer.name != "concat" or composer.weights is None:
        raise InputError(f"only concat has weight matrices, and this is {composer.name}.", model.path)
    titles = [" ".join(pair) for pair in composer.tag_pairs]
    titles.append("other" if composer.tag_pairs else "all")
    size = composer.weights.shape[2]
    columns = min(len(titles), _HEAT_MAPS_ACROSS)
    lines = math.ceil(len(titles) / columns)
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
    """Plot Spearman's correlation against the vectors' dimension.

    `rows` has a row of panels for each source of figures, such as the paper, with a panel for each type of
    phrase.
    """
    sets: list[str] = []
    functions: list[str] = []
    for panels in rows.values():
        sets += [name for name in panels if name not in sets]
        for curves in panels.values():
            functions += [function for function in curves if function not in functions]
    figure = Figure(figsize=(4.2 * len(sets) + 2.2, 3.4 * len(rows)), layout="constrained")
    grid = figure.subplots(len(rows), len(sets), sharey=True, squeeze=False)
    handles = {}
    ticks = set()
    for line, (source, panels) in zip(grid, rows.items(), strict=True):
        line[0].set_ylabel("Spearman")
        for axes, name in zip(line, sets, strict=True):
            axes.set_title(f"{source}: {name}" if source else name, parse_math=False)
            for function, points in panels.get(name, {}).items():
                index = functions.index(function)
                sizes = sorted(points)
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
