"""A proposed line beside the best one, and the geometry of w, b and a point."""

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons import line_figures
from svm_playground.features.lessons.linear_svm import Line, LinearFit
from svm_playground.features.lessons.margin.geometry import EXAMPLE_WINDOW, WINDOW, Attempt
from svm_playground.model.fits.fit import Failure
from svm_playground.model.split import Split
from svm_playground.picture import theme
from svm_playground.picture.theme import ACCENT, GREY, INK, NOWHERE, Figure, Trace


def contest(
    split: Split, ends: Floats, mine: Attempt, best: LinearFit | Failure, reveal: bool
) -> Figure:
    X, shown = split.data.X, best.line if reveal and isinstance(best, LinearFit) else None
    street, gap = None, NOWHERE
    if mine.margin:
        street, nearest = mine.line.scaled(1 / mine.margin), X[mine.clearance.argmin()]
        gap = np.array([nearest, mine.line.foot(nearest)])
    traces = [
        line_figures.sides(mine.line, WINDOW),  # The colours must agree with the crosses.
        line_figures.boundary(mine.line, "Your line", ACCENT),
        line_figures.margins(street, "Your margin", ACCENT) | {"showlegend": False},
        theme.line(gap, "Nearest", ACCENT, 3, showlegend=False),
        *line_figures.dots(split),
        line_figures.crosses(X[mine.wrong]),
        line_figures.boundary(shown, "Best line"),
        line_figures.margins(shown, "Best margin") | {"showlegend": False},
        *line_figures.rings(best if reveal or isinstance(best, Failure) else None, split.data),
        *line_figures.handles(ends),
    ]
    return line_figures.framed(traces, WINDOW)


def point_and_line(split: Split, line: Line, x: Floats) -> Figure:
    """Draw a point's projection on w, and its distance from the line."""
    origin, shadow = np.zeros(2), line.projection(x)
    traces = [
        theme.line(np.array([x, shadow]), "Drop", GREY, 1.4, dash="2px,3px", showlegend=False),
        theme.line(np.array([origin, shadow]), "Projection", theme.colour(2, 0.4), 8),
        theme.line(np.array([x, line.foot(x)]), "Distance", ACCENT, 3),
        *line_figures.handles(x[None]),
    ]
    label = theme.note(x, "<b>x</b>", ACCENT, xshift=18, yshift=10)
    return _with_line_and_w(split, line, traces, [label])


def margin_width(split: Split, line: Line) -> Figure:
    """Draw the lines f = -1 and f = +1, and an arrow from one to the other."""
    starts, span = np.stack([line.stretch(3.2, level) for level in (-1, 1)], axis=1)
    heads = _head(span[0], -line.normal), _head(span[1], line.normal)
    traces = [
        line_figures.margins(line, "f = ±1"),
        theme.line(np.vstack([span, *heads]), "Width", ACCENT, 2.4),
    ]
    slant: Trace = {"textangle": 45, "xshift": 12, "yshift": 12}
    labels = [
        theme.note(span[1], "2/‖w‖", ACCENT, xshift=24, yshift=6),
        theme.note(starts[0], "f = −1", **slant),
        theme.note(starts[1], "f = +1", **slant),
    ]
    return _with_line_and_w(split, line, traces, labels)


def _with_line_and_w(split: Split, line: Line, traces: list[Trace], labels: list[Trace]) -> Figure:
    origin, reach = np.zeros(2), line_figures.REACH
    corner = 0.25 * np.array([line.along, line.along - line.normal, -line.normal])
    arrow = np.vstack([origin, line.w, _head(line.w, line.normal)])
    data = [
        line_figures.sides(line, EXAMPLE_WINDOW),
        _guide(np.outer([-reach, reach], line.normal), "Direction of w"),
        line_figures.boundary(line, "f = 0"),
        _guide(line.foot(origin) + corner, "Right angle"),
        *(trace | {"meta": None} for trace in line_figures.dots(split)),  # They stay put.
        *traces,
        theme.line(arrow, "w", INK, 2.6, showlegend=False),
    ]
    names = [
        theme.note(origin, "0", xshift=-12, yshift=2),
        theme.note(0.6 * line.w, "<b>w</b>", xshift=-13, yshift=11),
    ]
    return line_figures.framed(data, EXAMPLE_WINDOW, [*names, *labels])


def _guide(xy: Floats, name: str) -> Trace:
    return theme.line(xy, name, GREY, 1, showlegend=False)


def _head(tip: Floats, direction: Floats) -> Floats:
    """Return the two short strokes that make an arrow's head."""
    barbs = tip - 0.2 * direction + np.outer([-0.1, 0.1], direction[::-1] * [1, -1])
    return np.vstack([NOWHERE, barbs[0], tip, barbs[1]])
