"""Judging the places on a line at which the class changes."""

from fractions import Fraction

import numpy as np
from scipy.optimize import brentq

from svm_core.arrays import Floats
from svm_playground.features.by_hand.checking.boundary_distance import VISIBLE
from svm_playground.features.by_hand.checking.judgement import (
    NOT_QUITE,
    RIGHT,
    WRONG,
    Judgement,
    right,
    written,
)
from svm_playground.features.by_hand.checking.nearness import nearness
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.picture_box import box_around
from svm_playground.features.by_hand.solution import HandSolution

FAR = Fraction(10**9)
TOLERANCE = Fraction(1, 10**8)  # The zeros are found in floats.
NO_ZERO = Judgement(WRONG, "The class changes where $f(x) = 0$, and $f$ is not 0 there.")


def check_thresholds(solution: HandSolution, typed: list[Interval]) -> Judgement:
    """Judge typed places. Each must be a zero of f, and no zero in the picture may be missing."""
    reading = r", \quad ".join(f"x = {written(each)}" for each in typed)
    return _judge(solution, typed)._replace(reading=reading)


def _judge(solution: HandSolution, typed: list[Interval]) -> Judgement:
    ((left, right_end),) = box_around(solution.problem.X)
    places = np.array([float(min(max(each.value, -FAR), FAR)) for each in typed])
    seen = np.linspace(left, right_end, 2001)
    zeros = _zeros(solution, places[0], np.unique(np.r_[seen, places - 0.1, places + 0.1]))
    if not len(zeros):
        return NO_ZERO
    meant = zeros[np.abs(zeros - places[:, None]).argmin(axis=1)]
    true = [Fraction(f"{zero:.11g}") for zero in meant.round(12)]
    off = np.abs(places - meant).max() / (right_end - left)
    if (kind := nearness(typed, true, TOLERANCE, looks_right=off <= VISIBLE)) is None:
        return NO_ZERO
    if not set(shown := zeros[(left <= zeros) & (zeros <= right_end)]) <= set(meant):
        return Judgement(WRONG, f"That is part of the boundary, which has {len(shown)} places.")
    if kind == RIGHT:
        return right(bool(off > TOLERANCE), "This is the optimal boundary.")
    return Judgement(kind, NOT_QUITE[kind])


def _zeros(solution: HandSolution, place: float, xs: Floats) -> Floats:
    """Find the zeros of f along the sorted xs. Of several optimal b, use the best for `place`."""

    def without_b(x: Floats | float) -> Floats:
        return solution.f_on(np.reshape(x, (-1, 1))) - float(solution.b)

    least, most = map(float, solution.b_range)
    b = min(max(-without_b(place)[0], least), most)
    changes = np.flatnonzero(np.abs(np.diff(np.heaviside(without_b(xs) + b, 0))) == 1)
    return np.array([brentq(lambda x: without_b(x)[0] + b, xs[k], xs[k + 1]) for k in changes])
