"""The parts of a picture of a straight boundary."""

from collections.abc import Sequence

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons.linear_svm import Line, LinearFit
from svm_playground.model.fits.fit import Failure
from svm_playground.model.split import Split
from svm_playground.picture import points, theme
from svm_playground.picture.lines import segments
from svm_playground.picture.theme import NOWHERE, Figure, Trace
from svm_playground.picture.window import Window

REACH = 20  # of a line, which is further than any picture shows


def framed(traces: list[Trace], window: Window, labels: Sequence[Trace] = ()) -> Figure:
    layout = theme.map_layout(("x₁", "x₂"), window, equal_scale=True, slots=4, bar=False)
    layout["xaxis"]["dtick"] = layout["yaxis"]["dtick"] = 1
    return {"data": traces, "layout": layout | {"annotations": list(labels)}}


def sides(line: Line, window: Window) -> Trace:
    """Paint each side in its class's colour, which deepens with f."""
    wide = window.widened(0.7, 0.3)
    xs, ys = np.linspace(wide.left, wide.right, 97), np.linspace(wide.bottom, wide.top, 53)
    return {
        "type": "heatmap",
        "name": "Sides",
        "x0": xs[0],
        "dx": xs[1] - xs[0],
        "y0": ys[0],
        "dy": ys[1] - ys[0],
        "z": line.f(np.stack(np.meshgrid(xs, ys), axis=-1)).astype(np.float32),
        "zmin": -theme.F_LIMIT,
        "zmax": theme.F_LIMIT,
        "colorscale": theme.diverging(),
        "opacity": 0.55,
        "zsmooth": "fast",
        "showscale": False,
        "hoverinfo": "skip",
    }


def boundary(line: Line | None, name: str, colour: str = theme.INK, width: float = 2.4) -> Trace:
    return theme.line(line.stretch(REACH) if line else NOWHERE, name, colour, width)


def margins(line: Line | None, name: str, colour: str = theme.INK) -> Trace:
    return theme.line(dashed_lines(line), name, colour, 1.2, dash="5px,4px")


def dashed_lines(line: Line | None) -> Floats:
    """Return the lines f = -1 and f = +1."""
    ends = [line.stretch(REACH, level) for level in (-1, 1)] if line else []
    return segments(*np.stack(ends, axis=1)) if ends else NOWHERE


def machine(line: Line | None, window: Window) -> list[Trace]:
    """Draw a model's colours and lines. With no model, the legend still holds their places."""
    lines = [boundary(line, "Boundary") | {"showlegend": False}, margins(line, "f = ±1")]
    return [sides(line, window), *lines] if line else lines


def dots(split: Split, hover: list[str] | None = None) -> list[Trace]:
    traces = points.class_traces(split, split.data.X, np.ones(len(split.data), dtype=bool), hover)
    return [trace | {"legendrank": 1} for trace in traces]


def rings(found: LinearFit | Failure | None, data: Dataset) -> list[Trace]:
    """Ring the support vectors, or ring in red the points that rule out a hard margin."""
    support = data.X[found.support] if isinstance(found, LinearFit) else NOWHERE
    traces = [points.ring(support, "Support vector", 21, 1.3)]
    if isinstance(found, Failure) and found.at_fault:
        guilty = data.take(np.array(found.at_fault))
        for label in np.unique(guilty.y).tolist():  # Their two outlines overlap, which is why.
            corners = guilty.X[guilty.y == label]
            outline = np.vstack([corners, corners[:1]])
            traces.append(theme.line(outline, "Outline", theme.colour(label), showlegend=False))
        traces.append(
            points.ring(guilty.X, "In conflict", 23, 2.2, theme.ALERT) | {"showlegend": False}
        )
    return traces


def crosses(xy: Floats, size: float = 12) -> Trace:
    look = {"symbol": "x-thin", "size": size, "line": {"color": theme.ALERT, "width": 1.8}}
    return theme.markers(xy if len(xy) else NOWHERE, "Wrong side", look)


def handles(xy: Floats) -> list[Trace]:
    """Draw handles to drag, as rings round dots. Their rows are 0, -1 and so on."""
    grips = {"customdata": -np.arange(len(xy)), "meta": {"role": "points", "label": 0}}
    rings = [points.ring(xy, "Handles", size, 3, theme.ACCENT) for size in (18, 3)]
    return [trace | grips | {"showlegend": False} for trace in rings]
