"""How far a boundary lies from the optimal one, as a share of the picture's width."""

from collections.abc import Callable

import numpy as np

from svm_core.arrays import Floats
from svm_playground.features.by_hand.picture_box import box_around
from svm_playground.features.by_hand.solution import HandSolution
from svm_playground.features.by_hand.surds import Exact

VISIBLE = 0.01  # about four pixels
SPOTS = 20_000


def distance(solution: HandSolution, other: Callable[[Floats], Floats], b: Exact) -> float:
    """Return the greatest distance from the boundary at which `other` has the wrong sign.

    `b` is the optimal offset to compare with, since there may be several.
    """
    low, high = box_around(solution.problem.X).T
    spots = np.random.default_rng(0).uniform(low, high, (SPOTS, len(low)))
    f = solution.f_on(spots) + float(b - solution.b)
    with np.errstate(all="ignore"):
        differs = np.sign(f) * np.sign(other(spots)) <= 0
        spots, f = spots[differs], f[differs]
        steps = 1e-4 * np.diag(high - low)
        slopes = [solution.f_on(spots + step) - solution.f_on(spots - step) for step in steps]
        return float(np.nanmax(2e-4 * np.abs(f) / np.linalg.norm(slopes, axis=0), initial=0))
