"""The stages of the film, and values that change on the way to one."""

from enum import IntEnum
from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_playground.picture import theme
from svm_playground.picture.film import keyed
from svm_playground.picture.packing import halved
from svm_playground.picture.theme import Trace


class Stage(IntEnum):
    POINTS = 0
    LINE = 1  # a straight one fails
    RISE = 2
    PLANE = 3
    MARGINS = 4
    CUT = 5
    DROP = 6


def levels(pair: tuple[int, int] = (0, 1)) -> list[tuple[int, str, str, Stage]]:
    """Return the plane and its margins: each one's f, label and colour, and when it appears."""
    return [
        (0, "f = 0", theme.ACCENT, Stage.PLANE),
        (1, "f = +1", theme.colour(pair[1]), Stage.MARGINS),
        (-1, "f = −1", theme.colour(pair[0]), Stage.MARGINS),
    ]


def change(stage: Stage, before: Any, after: Any) -> dict[str, Any]:
    """Return a value that glides from `before` to `after` on the way to a stage."""
    return keyed([before] * stage + [after])


def since(stage: Stage, opacity: float = 1.0) -> dict[str, Any]:
    return {"opacity": change(stage, 0, opacity)}


def during(stage: Stage) -> dict[str, Any]:
    return {"opacity": keyed([0] * stage + [1, 0])}


def moving(stage: Stage, before: Floats, after: Floats) -> Trace:
    """Return the coordinates of a trace that travels."""
    starts, ends = (map(halved, np.moveaxis(xyz, -1, 0)) for xyz in (before, after))
    return {name: change(stage, a, b) for name, a, b in zip("xyz", starts, ends, strict=False)}
