"""A model of one feature: f as a curve, with each point at its own value of f."""

import numpy as np

from svm_core.arrays import Floats
from svm_core.pauses import paced
from svm_core.plane import Plane
from svm_playground.data.wording import level
from svm_playground.model.fits.classification import Classification
from svm_playground.picture import points, theme
from svm_playground.picture.lines import segments
from svm_playground.picture.theme import Trace
from svm_playground.picture.window import Window


def curves(result: Classification, plane: Plane, machine: int | None) -> list[Trace]:
    """Draw one machine's f.

    For a vote, draw each class's f in its closest contest: above 0, it wins all.
    """
    xs, spots = plane.xs, plane.row(0)
    ends = [np.column_stack([np.full(3, x), [result.threshold, -1, 1]]) for x in xs[[0, -1]]]
    boundary = f"f = {level(result.threshold)}"
    levels = [
        theme.line(segments(*(end[:1] for end in ends)), boundary, theme.GREY, 1.2),
        theme.line(segments(*(end[1:] for end in ends)), "f = ±1", width=1.2, dash="5px,4px"),
    ]
    if machine is not None:
        return [*levels, theme.line(np.c_[xs, result.machines[machine].decision(spots)], "f")]
    lead = result.leads(np.array([contest.decision(spots) for contest in paced(result.machines)]))
    data, classes = result.split.data, result.split.trained_classes
    names = {k: f"f for {points.class_title(data, k)}" for k in classes}
    lines = (theme.line(np.c_[xs, lead[k]], names[k], theme.colour(k)) for k in names)
    return levels + [line | {"showlegend": False} for line in lines]


def tall_enough(window: Window, heights: Floats) -> Window:
    """Return the window, with room for the margins and for points at these heights."""
    reach = 1.15 * max(1.5, float(np.abs(heights).max(initial=0)))
    return window._replace(bottom=-reach, top=reach)
