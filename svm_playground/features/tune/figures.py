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
from svm_playground.settings import SYMBOLS

LAYERS = {"held_out": "Held-out", "training": "Training", "support": "Support vectors"}
SHADES = [(0, "rgba(15,155,176,0.03)"), (0.6, "rgba(15,155,176,0.28)"), (1, "rgba(15,155,176,0.7)")]
BEST, SIMPLEST = theme.COLOURS[1], theme.COLOURS[0]


def figure(found: Map, layer: str, chosen: Cell | None) -> Figure:
    grid = found.grid
    values = {"held_out": found.mean, "training": found.training, "support": found.support}[layer]
    title = LAYERS[layer] if layer == "support" else f"{found.score.title}, {LAYERS[layer].lower()}"
    if grid.is_curve:
        traces = _curve(found, values, layer, chosen)
        shares = {"tickformat": ".1~%"} if found.score.is_share and layer != "support" else {}
        up = theme.axis("", showgrid=True, **shares)
        up |= {"range": (0, 1)} if np.isnan(values).all() else {}
        title = title if layer == "support" else found.score.title
    else:
        traces, up = _map(found, values, layer, chosen), _axis(grid.up)
        title += ", %" if found.score.is_share and layer != "support" else ""
    margin = {"l": 54, "r": 6, "t": 10, "b": 72}
    layout = theme.layout(xaxis=_axis(grid.across), yaxis=up, margin=margin, showlegend=True)
    if grid.is_curve:  # for the crosses, which have no height
        layout["yaxis2"] = {"overlaying": "y", "range": (0, 1), "visible": False}
    return {"data": traces, "layout": theme.titled(layout, title)}


def cut_through(found: Map, cell: Cell, is_column: bool) -> Figure:
    """Draw the training and the held-out score along a cell's row, or its column."""
    grid, (row, column) = found.grid, cell
    moving, fixed = (grid.up, grid.across) if is_column else (grid.across, grid.up)
    cells = [(k, column) if is_column else (row, k) for k in range(len(moving.values))]
    place = cells.index(cell)
    chosen = {"symbol": "square-open", "size": 15, "color": theme.INK, "line": {"width": 2}}
    traces = _both_curves(found, cells)
    traces.append(theme.markers(np.array([[place, found.mean[cell]]]), "Chosen", chosen))
    up = theme.axis("", showgrid=True, **({"tickformat": ".1~%"} if found.score.is_share else {}))
    across = _axis(moving)
    across |= {key: across[key][::2] for key in ("tickvals", "ticktext")}
    across |= {"title": None, "tickangle": 0}
    layout = theme.layout(xaxis=across, yaxis=up, margin={"l": 40, "r": 6, "t": 10, "b": 24})
    layout["showlegend"] = False
    value = f"{SYMBOLS[fixed.name]} {grid.values(cell)[fixed.name]:g}"
    title = f"Along {SYMBOLS[moving.name]}, at {value}"
    return {"data": traces, "layout": theme.titled(layout, title)}


def without_legend(picture: Figure) -> Figure:
    """Return a model's picture, with the least room kept for its legend."""
    layout = picture["layout"] | {"meta": {"legendSlots": 1}}
    layout["margin"] = layout["margin"] | {"b": 24}
    return {"data": [trace | {"showlegend": False} for trace in picture["data"]], "layout": layout}


def _both_curves(found: Map, cells: list[Cell]) -> list[Trace]:
    at = tuple(np.transpose(cells))
    held_out = _line(found, cells, found.mean[at], LAYERS["held_out"], theme.ACCENT)
    held_out["error_y"] = {"array": found.spread[at], "color": theme.GREY, "thickness": 1}
    return [held_out, _line(found, cells, found.training[at], LAYERS["training"], theme.GREY)]


def _line(found: Map, cells: list[Cell], values: Floats, title: str, colour: str) -> Trace:
    xy = np.column_stack([np.arange(len(cells), dtype=float), values])
    hover = {"hoverinfo": "text", "hovertext": [_hover(found, cell) for cell in cells]}
    return theme.line(xy, title, colour, mode="lines+markers") | hover


def name(found: Map, cell: Cell) -> str:
    return ", ".join(f"{SYMBOLS[key]} {value:g}" for key, value in found.grid.values(cell).items())


def _axis(axis: Axis) -> dict[str, Any]:
    places, labels = list(range(len(axis.values))), [f"{value:g}" for value in axis.values]
    ticks = {"tickvals": places, "ticktext": labels, "tickangle": 0, "tickfont": {"size": 11}}
    return theme.axis(SYMBOLS[axis.name], range=(-0.55, len(places) - 0.45), **ticks)


def _hover(found: Map, cell: Cell) -> str:
    score = found.score
    if cell in found.faults:
        lines = [theme.literal(line) for line in textwrap.wrap(found.faults[cell], 40)]
    elif np.isnan(found.mean[cell]):
        lines = ["Not computed yet"]
    else:
        lines = [
            f"Held-out {score.with_spread(found.mean[cell], found.spread[cell])}",
            f"Training {score.text(found.training[cell])}",
            f"{found.support[cell]:,.0f} support vectors",
        ]
    return "<br>".join([f"<b>{name(found, cell)}</b>", *lines])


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


def _map(found: Map, values: Floats, layer: str, chosen: Cell | None) -> list[Trace]:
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
    for (title, cell, colour), half in zip(_marked(found, chosen), (0.44, 0.38, 0.52), strict=True):
        xy = theme.NOWHERE if cell is None else np.array(cell[::-1]) + half * square
        traces.append(theme.line(xy, title, colour, 2.5 if half < 0.5 else 2))
    return traces


def _curve(found: Map, values: Floats, layer: str, chosen: Cell | None) -> list[Trace]:
    xy = np.column_stack([np.arange(values.shape[1], dtype=float), values[0]])
    cells = [(0, j) for j in range(len(xy))]
    curves = _both_curves(found, cells)
    if layer == "support":
        curves = [_line(found, cells, values[0], LAYERS[layer], theme.ACCENT)]
    failed = np.array([(column, 0.04) for _, column in found.faults])
    crosses = _crosses(failed, [_hover(found, cell) for cell in found.faults])
    traces = [*curves, *(trace | {"yaxis": "y2"} for trace in crosses)]
    for (title, cell, colour), size in zip(_marked(found, chosen), (20, 13, 27), strict=True):
        marker = {"symbol": "square-open", "size": size, "color": colour, "line": {"width": 2}}
        traces.append(
            theme.markers(theme.NOWHERE if cell is None else xy[[cell[1]]], title, marker)
        )
    return traces


def _marked(found: Map, chosen: Cell | None) -> list[tuple[str, Cell | None, str]]:
    best, simplest = ("Best", found.best, BEST), ("Simplest", found.simplest, SIMPLEST)
    return [best, simplest, ("Chosen", chosen, theme.INK)]


def _crosses(xy: Floats, hover: list[str] | None = None) -> list[Trace]:
    marker = {"symbol": "x-thin", "size": 8, "line": {"width": 1.5, "color": theme.GREY}}
    texts = {"hoverinfo": "text", "hovertext": hover} if hover else {}
    return [theme.markers(xy, "No model", marker, **texts)] if len(xy) else []
