"""The part of the plane in which typed curves are best seen."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import prod

import numpy as np
from numpy.polynomial import Polynomial
from scipy.optimize import least_squares

from svm_core.arrays import Floats
from svm_playground.features.by_hand.picture_box import box_around
from svm_playground.features.by_hand.shading.curves import TypedCurve
from svm_playground.features.by_hand.typed_numbers import LARGEST
from svm_playground.features.by_hand.typed_points import Point

ANGLES = np.radians(np.arange(0, 180, 7.5))
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)]).round(12)
AROUND = np.array([[-2.0, -2.0], [2.0, 2.0]])  # An open curve gets at least this much room.
OPEN_REACH, CLOSED_REACH = 1.5, 30  # in multiples of the distance from a centre to its curve
CROSSING_REACH = 4  # in multiples of the width that the two curves need


def box_for(curves: Sequence[TypedCurve], points: Sequence[Point]) -> Floats:
    """Return a box round the curves, a place where two of them cross, and the points.

    A point that the box holds already does not move it.
    """
    landmarks = _landmarks(tuple(curves)).tolist()
    box = box_around(landmarks)
    for count, point in enumerate(np.array(points, dtype=float), 1):
        if not np.all((box[:, 0] <= point) & (point <= box[:, 1])):
            box = box_around([*landmarks, *points[:count]])
    return box


@lru_cache(maxsize=64)
def _landmarks(curves: tuple[TypedCurve, ...]) -> Floats:
    spots = np.vstack([_outline(curve) for curve in curves] or [AROUND])
    if len(curves) == 2:
        middle, width = spots.mean(axis=0), np.ptp(spots, axis=0).max()
        crossing = _nearest_solution(lambda x: [c.f_on(x[None])[0] for c in curves], middle)
        if np.linalg.norm(crossing - middle) < CROSSING_REACH * width:
            return np.vstack([spots, crossing])
    return spots


def _outline(curve: TypedCurve) -> Floats:
    """Return spots all round a closed curve, or else the nearest spots of an open one."""
    centre = _centre(curve)
    steps = [root * way for way in DIRECTIONS for root in _roots(curve, centre, way)]
    distances = np.linalg.norm(np.reshape(steps, (-1, 2)), axis=1)
    if not (distances > 0).any():
        return centre + AROUND
    spots, nearest = centre + np.array(steps), distances[distances > 0].min()
    highest = [(term, float(c)) for term, c in curve.terms if len(term) == curve.degree]
    far_away = sum(c * DIRECTIONS[:, list(term)].prod(axis=1) for term, c in highest)
    if abs(np.sign(far_away).sum()) == len(DIRECTIONS):  # f has one sign all round.
        return spots[distances <= CLOSED_REACH * nearest]
    return np.vstack([spots[distances <= OPEN_REACH * nearest], centre + AROUND])


def _centre(curve: TypedCurve) -> Floats:
    """Return where f is flattest, such as the centre of a circle. For a line it is the origin."""

    def slope(x: Floats) -> list[float]:
        return [_along(curve, x, way).deriv()(0) for way in np.eye(2)]

    centre = _nearest_solution(slope, np.zeros(2)) if curve.degree > 1 else np.zeros(2)
    return centre.round(9).clip(-LARGEST, LARGEST)


def _nearest_solution(equations: Callable[[Floats], list[float]], start: Floats) -> Floats:
    """Return a spot near `start` where both values are 0, or else as small as they get."""
    with np.errstate(all="ignore"):
        return least_squares(equations, start, method="dogbox", max_nfev=40, gtol=None).x


def _along(curve: TypedCurve, start: Floats, way: Floats) -> Polynomial:
    """Return f(start + t way) as a polynomial in t."""
    x = [Polynomial(pair) for pair in zip(start, way, strict=True)]
    parts = (prod((x[k] for k in term), start=Polynomial([float(c)])) for term, c in curve.terms)
    return sum(parts, Polynomial([0]))


def _roots(curve: TypedCurve, start: Floats, way: Floats) -> Floats:
    roots = _along(curve, start, way).roots()
    return roots.real[(roots.imag == 0) & (np.abs(roots) < 100 * LARGEST)]
