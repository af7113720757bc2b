"""A search's map, or its curve. Both axes count cells, and are labelled with the cells' values."""

import textwrap
from typing import Any

import numpy as np
from scipy.stats import rankdata

from svm_core.arrays import Floats
from svm_playground.features.tune.grid import Axis, Cell
from svm_playground.features.tune.score_map import Map
from svm_playground.picture import theme
from svm_playground.picture.theme import Figure, Trace
from svm_playground.settings import ModelSettings

SHADES = [(0, "rgba(15,155,176,0.03)"), (0.6, "rgba(15,155,176,0.28)"), (1, "rgba(15,155,176,0.7)")]
FULL_HEIGHT = {"overlaying": "y", "range": (0, 1), "visible": False}  # for marks with no height
BEST, SIMPLEST = theme.COLOURS[1], theme.COLOURS[0]


def layers(found: Map) -> dict[str, str]:
    held_out = "Held-out" if found.has_folds else "Validation"
    return {
        "held_out": f"{held_out} rows",
        "training": "Training rows",
        "support": "Support vectors",
    }


def figure(found: Map, layer: str, current: ModelSettings) -> Figure:
    grid, name = found.grid, layers(found)[layer]
    values = {"held_out": found.mean, "training": found.training, "support": found.support}[layer]
    title = name if layer == "support" else f"{found.score.title} on the {name.lower()}"
    if grid.is_curve:
        traces = _curve(found, values, layer, grid.place_of(current)[1])
        shares = {"tickformat": ".1~%"} if found.score.is_share and layer != "support" else {}
        up = theme.axis("", showgrid=True, **shares)
        up |= {"range": (0, 1)} if np.isnan(values).all() else {}
        title = title if layer == "support" else found.score.title
    else:
        traces, up = _map(found, values, layer, grid.place_of(current)), axis_of(grid.up)
        title += ", %" if found.score.is_share and layer != "support" else ""
    margin = {"l": 54, "r": 6, "t": 10, "b": 72}
    layout = theme.layout(xaxis=axis_of(grid.across), yaxis=up, margin=margin, showlegend=True)
    if grid.is_curve:
        layout["yaxis2"] = FULL_HEIGHT
    return {"data": traces, "layout": theme.titled(layout, title)}


def _line(found: Map, xy: Floats, title: str) -> Trace:
    hover = {"hoverinfo": "text", "hovertext": [_hover(found, (0, j)) for j in range(len(xy))]}
    return theme.line(xy, title, theme.ACCENT, mode="lines+markers") | hover


def current_line(place: float) -> Trace:
    """Mark the sidebar's value, on the axis `FULL_HEIGHT`."""
    ends = np.array([[place, 0], [place, 1]])
    return theme.line(ends, "Current", theme.INK, 1.2, dash="4px,4px", yaxis="y2")


def axis_of(axis: Axis) -> dict[str, Any]:
    places, labels = list(range(len(axis.values))), [*map(axis.text, axis.values)]
    is_crowded = len("".join(labels)) > 42
    ticks = {"tickvals": places, "ticktext": labels, "tickfont": {"size": 11}}
    ticks |= {"tickangle": -45 if is_crowded and axis.name != "gamma" else 0}
    ends = -0.55, len(places) - 0.45  # Sigma falls as gamma rises, so its axis is turned round.
    return theme.axis(axis.symbol, range=ends[::-1] if axis.is_sigma else ends, **ticks)


def _hover(found: Map, cell: Cell) -> str:
    score = found.score
    if cell in found.faults:
        lines = [theme.literal(line) for line in textwrap.wrap(found.faults[cell], 40)]
    elif np.isnan(found.mean[cell]):
        lines = ["Not computed yet"]
    else:
        lines = [
            f"{layers(found)['held_out']}: {found.text(cell)}",
            f"Training rows: {score.text(found.training[cell])}",
            f"{found.support[cell]:,.0f} support vectors",
        ]
    return "<br>".join([f"<b>{found.grid.name(cell)}</b>", *lines])


def _short(value: float, found: Map, layer: str) -> str:
    """Write at most four or five characters, to fit into a cell."""
    if np.isnan(value):
        return ""
    if layer != "support" and found.score.is_share:
        return f"{100 * value:.3g}"
    if 1000 <= value < 1e6:
        return f"{value / 1000:.{value < 9950:d}f}k"
    if layer == "support" or 10 <= abs(value) < 1000:
        return f"{value:.0f}".replace("-", "−")
    if found.score.title == "AUC":  # Its differences are in the third digit.
        return f"{value:.3f}".lstrip("0")
    is_plain = abs(value) < 10 and (found.score.sign > 0 or value >= 0.1)
    return (f"{value:.2f}" if is_plain else f"{value:.2g}").replace("-", "−")


def _map(found: Map, values: Floats, layer: str, current: tuple[float, float]) -> list[Trace]:
    """Shade the cells by rank, so that a few hopeless ones do not hide the differences among the
    rest.
    """
    rows, columns = map(range, values.shape)
    merit = values if layer == "support" else found.score.sign * values
    ranks = rankdata(merit.round(12), nan_policy="omit").reshape(values.shape)
    cells: Trace = {"type": "heatmap", "name": "Map", "z": ranks, "xgap": 1, "ygap": 1}
    cells |= {"zmin": 0, "zmax": max(np.isfinite(values).sum(), 1), "colorscale": SHADES}
    cells |= {"showscale": False, "hoverinfo": "text", "hoverongaps": True}
    cells["hovertext"] = [[_hover(found, (i, j)) for j in columns] for i in rows]
    cells["text"] = [[_short(value, found, layer) for value in row] for row in values]
    cells |= {"texttemplate": "%{text}", "textfont": {"size": 10, "color": theme.INK}}
    traces = [cells, *_crosses(np.array(list(found.faults), dtype=float).reshape(-1, 2)[:, ::-1])]
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]])
    for (title, cell, colour), half in zip(_marked(found), (0.44, 0.38), strict=False):
        xy = theme.NOWHERE if cell is None else np.array(cell[::-1]) + half * square
        traces.append(theme.line(xy, title, colour, 2.5))
    nearest = np.round(current[::-1])
    is_exact = np.allclose(nearest, current[::-1], equal_nan=True)
    title, dash = ("Current", "solid") if is_exact else ("Nearest to current", "3px,3px")
    return [*traces, theme.line(nearest + 0.52 * square, title, dash=dash)]


def _curve(found: Map, values: Floats, layer: str, current: float) -> list[Trace]:
    xy = np.column_stack([np.arange(values.shape[1], dtype=float), values[0]])
    curves = [_line(found, xy, layers(found)[layer])]
    if layer == "held_out" and found.has_folds:
        curves[0]["error_y"] = {"array": found.spread[0], "color": theme.GREY, "thickness": 1}
    curves.append(current_line(current))
    failed = np.array([(column, 0.04) for _, column in found.faults])
    crosses = _crosses(failed, [_hover(found, cell) for cell in found.faults])
    traces = [*curves, *(trace | {"yaxis": "y2"} for trace in crosses)]
    for (title, cell, colour), size in zip(_marked(found), (20, 13), strict=False):
        marker = {"symbol": "square-open", "size": size, "color": colour, "line": {"width": 2}}
        traces.append(
            theme.markers(theme.NOWHERE if cell is None else xy[[cell[1]]], title, marker)
        )
    return traces


def _marked(found: Map) -> list[tuple[str, Cell | None, str]]:
    best, simplest = ("Best", found.best, BEST), ("Simplest", found.simplest, SIMPLEST)
    return [best, simplest] if found.has_folds else [best]


def _crosses(xy: Floats, hover: list[str] | None = None) -> list[Trace]:
    marker = {"symbol": "x-thin", "size": 8, "line": {"width": 1.5, "color": theme.GREY}}
    texts = {"hoverinfo": "text", "hovertext": hover} if hover else {}
    return [theme.markers(xy, "No model", marker, **texts)] if len(xy) else []
