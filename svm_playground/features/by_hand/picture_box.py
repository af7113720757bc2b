"""The part of the plane that a problem is drawn in, and the grid that dragged points snap to."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor, log10

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.by_hand.typed_points import Point

MOST_STEPS = 14  # across the picture


def box_around(points: Sequence[Point]) -> Floats:
    """Return a box round the points, as the two ends of each axis. All axes are equally long."""
    X = np.array(points, dtype=float)
    middle, spread = (X.min(axis=0) + X.max(axis=0)) / 2, np.ptp(X, axis=0).max()
    reach = max(0.72 * spread, 1e-9 * np.abs(X).max()) if spread else 1
    return np.column_stack([middle - reach, middle + reach])


def step_of(box: Floats) -> Fraction:
    least = np.ptp(box[0]) / MOST_STEPS
    unit = Fraction(10) ** floor(log10(least))
    return next(unit * k for k in (1, 2, 5, 10) if unit * k >= least)


def snapped(spot: Sequence[float], box: Floats) -> Point:
    step = step_of(box)
    return tuple(step * round(Fraction(value) / step) for value in spot[: len(box)])
