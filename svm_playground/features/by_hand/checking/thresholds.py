"""Judging the places on a line at which the class changes."""

from fractions import Fraction

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.by_hand.checking.geometry import VISIBLE
from svm_playground.features.by_hand.checking.judgement import (
    CLOSE,
    MORE_DIGITS,
    WRONG,
    Judgement,
    right,
    written,
)
from svm_playground.features.by_hand.grid import box_around
from svm_playground.features.by_hand.interval import Interval
from svm_playground.features.by_hand.solution import Solution

FAR = Fraction(10**9)


def check_thresholds(solution: Solution, typed: list[Interval]) -> Judgement:
    """Each must be a zero of f, and together they must hold every zero in the picture."""
    (ends,) = box_around(solution.problem.X)
    width, least, most = np.ptp(ends), *solution.b_range
    places = np.array([float(min(max(each.value, -FAR), FAR)) for each in typed])
    errors = np.array([float(min(each.error, FAR)) for each in typed])

    def f(x: Floats) -> Floats:
        return solution.f_on(x[:, None]) - float(solution.b)

    def are_zeros(reach: Floats) -> bool:
        """For one optimal b, which they all share."""
        sides = np.array([f(places + side * (reach + 1e-9 * width)) for side in (-1, 1)])
        return max(*-sides.max(axis=0), float(least)) <= min(*-sides.min(axis=0), float(most))

    reading = r", \quad ".join(f"x = {written(each)}" for each in typed)
    xs = np.linspace(ends[0], ends[1], 2001)
    changes = xs[np.flatnonzero(np.diff(f(xs) + float(solution.b) > 0))]
    if not are_zeros(errors):
        found = Judgement(WRONG, "The class changes where $f(x) = 0$. That fails for one of these.")
    elif len({int(np.abs(changes - x).argmin()) for x in places if len(changes)}) < len(changes):
        found = Judgement(WRONG, f"That is part of the boundary, which has {len(changes)} places.")
    elif not are_zeros(errors.clip(max=VISIBLE * width)):
        found = Judgement(CLOSE, MORE_DIGITS)
    else:
        found = right(not are_zeros(0 * errors), "This is the optimal boundary.")
    return found._replace(reading=reading)
