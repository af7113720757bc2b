"""The field as traces: the heatmap, the boundary and the margins."""

import numpy as np

from svm_core.arrays import Floats
from svm_core.plane import Plane
from svm_playground.data.wording import level
from svm_playground.picture import theme
from svm_playground.picture.field import Field
from svm_playground.picture.theme import NOWHERE, Trace


def _heatmap(field: Field | Plane, z: np.ndarray, step: int) -> Trace:
    xs, ys = field.xs[::step], field.ys[::step]
    return {
        "type": "heatmap",
        "z": z[::step, ::step],
        "x0": float(xs[0]),
        "dx": float(xs[-1] - xs[0]) / (len(xs) - 1),
        "y0": float(ys[0]),
        "dy": float(ys[-1] - ys[0]) / (len(ys) - 1),
        "zsmooth": "fast",
        "hoverinfo": "skip",
    }


def values(grid: Field | Plane, f: Floats) -> Trace:
    """Lines are traced on the fine grid. Colours take every third cell, or else every second."""
    step = 3 if (len(grid.xs) - 1) % 3 == 0 else 2  # so that both grids end together
    trace = _heatmap(grid, f, step)
    z = trace["z"].clip(-1e30, 1e30).astype(np.float32)
    return trace | {"z": z, "meta": {"role": "field", "symbol": "f"}}


def colour_bar() -> dict[str, object]:
    limit = theme.F_LIMIT
    return {
        "title": {"text": "Decision function value", "side": "right"},
        "tickvals": [-limit, -2, -1, 0, 1, 2, limit],
        "ticktext": [f"≤ −{limit:g}", "−2", "−1", "0", "1", "2", f"≥ {limit:g}"],
        "ticks": "outside",
        "ticklen": 3,
        "tickcolor": theme.FAINT,
        "thickness": 12,
        "outlinewidth": 0,
        "x": 1,
        "xpad": 8,
        "ypad": 0,
    }


def decision_heatmap(field: Field, pair: tuple[int, int] = (0, 1)) -> Trace:
    """The colours change at the boundary."""
    assert field.f is not None
    ticks = {"tickvals": None, "ticktext": None} if field.threshold else {}
    return values(field, field.f) | {
        "name": "Decision function",
        "zmin": field.threshold - theme.F_LIMIT,
        "zmax": field.threshold + theme.F_LIMIT,
        "colorscale": theme.diverging(*pair),
        "colorbar": colour_bar() | ticks,
    }


def region_heatmap(field: Field, classes: int) -> Trace:
    bands = [((k + end) / classes, theme.colour(k, 0.24)) for k in range(classes) for end in (0, 1)]
    return _heatmap(field, field.winner.astype(np.uint8), 2 if len(field.xs) > 200 else 1) | {
        "name": "Class regions",
        "zmin": -0.5,
        "zmax": classes - 0.5,
        "colorscale": bands,
        "showscale": False,
    }


def line_traces(field: Field) -> list[Trace]:
    boundary, margins = (xy if len(xy) else NOWHERE for xy in (field.boundary, field.margins))
    if field.f is None:
        return [theme.line(boundary, "Boundary", width=1.8, legendrank=1001)]
    name = f"Threshold {level(field.threshold)}" if field.threshold else "Boundary"
    return [
        theme.line(boundary, name, width=2.4, legendrank=1001),
        theme.line(margins, "Margins", width=1.2, dash="5px,4px", legendrank=1002),
    ]
