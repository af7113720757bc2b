"""A proposed line beside the best one, and the geometry of w, b and a point."""

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.lessons import straight_figures
from svm_playground.features.lessons.margin.geometry import EXAMPLE_WINDOW, WINDOW, Attempt
from svm_playground.features.lessons.straight import Line, LinearFit
from svm_playground.model.fit import Failure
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
        straight_figures.sides(mine.line, WINDOW),  # The colours must agree with the crosses.
        straight_figures.boundary(mine.line, "Your line", ACCENT),
        straight_figures.margins(street, "Your margin", ACCENT),
        theme.line(gap, "Nearest", ACCENT, 3, showlegend=False),
        *straight_figures.dots(split),
        straight_figures.crosses(X[mine.wrong]),
        straight_figures.boundary(shown, "Best line"),
        straight_figures.margins(shown, "Best margin"),
        *straight_figures.rings(best if reveal or isinstance(best, Failure) else None, split.data),
        *straight_figures.handles(ends),
    ]
    return straight_figures.framed(traces, WINDOW)


def anatomy(split: Split, line: Line, x: Floats) -> Figure:
    origin, foot, shadow = np.zeros(2), line.foot(x), line.projection(x)
    crossing = line.foot(origin)
    corner = crossing + 0.25 * np.array([line.along, line.along - line.normal, -line.normal])
    span = np.array([line.stretch(3.2, level)[1] for level in (-1, 1)])
    heads = _head(span[0], -line.normal), _head(span[1], line.normal)
    traces = [
        straight_figures.sides(line, EXAMPLE_WINDOW),
        _guide(
            np.outer([-straight_figures.REACH, straight_figures.REACH], line.normal),
            "Direction of w",
        ),
        theme.line(np.array([x, shadow]), "Drop", GREY, 1.4, dash="2px,3px", showlegend=False),
        theme.line(np.array([origin, shadow]), "Projection", theme.colour(2, 0.4), 8),
        straight_figures.boundary(line, "f = 0"),
        straight_figures.margins(line, "f = ±1") | {"showlegend": False},
        _guide(corner, "Right angle"),
        theme.line(np.vstack([span, *heads]), "Width", GREY, 1.6, showlegend=False),
        theme.line(np.vstack([origin, line.w, _head(line.w, line.normal)]), "w", INK, 2.6)
        | {"showlegend": False},
        theme.line(np.array([x, foot]), "Distance", ACCENT, 3),
        *(trace | {"meta": None} for trace in straight_figures.dots(split)),  # They stay put.
        *straight_figures.handles(x[None]),
    ]
    slant: Trace = {"textangle": 45, "xshift": 12, "yshift": 12}
    labels = [
        theme.note(origin, "0", xshift=-12, yshift=2),
        theme.note(0.6 * line.w, "<b>w</b>", xshift=-13, yshift=11),
        theme.note(x, "<b>x</b>", ACCENT, xshift=18, yshift=10),
        theme.note(span[1], "2/‖w‖", xshift=24, yshift=6),
        theme.note(line.stretch(3.2, -1)[0], "f = −1", **slant),
        theme.note(line.stretch(3.2, 1)[0], "f = +1", **slant),
    ]
    return straight_figures.framed(traces, EXAMPLE_WINDOW, labels)


def _guide(xy: Floats, name: str) -> Trace:
    return theme.line(xy, name, GREY, 1, showlegend=False)


def _head(tip: Floats, direction: Floats) -> Floats:
    """An arrow's two barbs, as separate strokes."""
    barbs = tip - 0.2 * direction + np.outer([-0.1, 0.1], direction[::-1] * [1, -1])
    return np.vstack([NOWHERE, barbs[0], tip, barbs[1]])
