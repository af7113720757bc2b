"""The stages of the film, and the marks that its flat figures share."""

from enum import IntEnum
from typing import Any

from svm_core.arrays import Floats, Ints
from svm_playground.picture import theme
from svm_playground.picture.film import keyed
from svm_playground.picture.theme import Trace


class Stage(IntEnum):
    POINTS = 0
    LINE = 1
    RISE = 2
    PLANE = 3
    MARGINS = 4
    CUT = 5
    DROP = 6


# The plane and its margins: the value of f, its label and colour, and when it appears.
LEVELS = (
    (0, "f = 0", theme.ACCENT, Stage.PLANE),
    (1, "f = +1", theme.colour(1), Stage.MARGINS),
    (-1, "f = −1", theme.colour(0), Stage.MARGINS),
)


def change(stage: Stage, before: Any, after: Any) -> dict[str, Any]:
    """A value that glides from `before` to `after` on the way to a stage."""
    return keyed([before] * stage + [after])


def since(stage: Stage, opacity: float = 1.0) -> dict[str, Any]:
    return {"opacity": change(stage, 0, opacity)}


def during(stage: Stage) -> dict[str, Any]:
    return {"opacity": keyed([0] * stage + [1, 0])}


def moving(stage: Stage, before: Floats, after: Floats) -> Trace:
    """The coordinates of a trace that travels."""
    return {name: change(stage, a, b) for name, a, b in zip("xyz", before.T, after.T, strict=False)}


def dots(xy: Floats, y: Ints, size: float = 8) -> list[Trace]:
    """A trace for each class. The tools know the points as rows 1, 2, ..."""
    return [
        theme.markers(
            xy[y == label],
            f"Class {'AB'[label]}",
            theme.class_marker(label, size),
            customdata=(y == label).nonzero()[0] + 1,
            meta={"role": "points", "label": label},
            showlegend=False,
        )
        for label in (0, 1)
    ]


def crosses(xy: Floats) -> Trace:
    look = {"symbol": "x-thin", "size": 9, "line": {"color": theme.ALERT, "width": 1.6}}
    return theme.markers(xy, "Misclassified", look)
