"""What one machine is trained on. A fit, a path along C and a cross-check all start from these."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.kernels import Kernel
from svm_core.points import Points, is_dense
from svm_core.problems import Problem


def centre_of(points: Points, kernel: Kernel) -> Floats:
    """Return the points' mean, or zero if the kernel or the kind of point allows no shift."""
    if not is_dense(points):
        return np.zeros(1)
    if kernel.allows_centring:
        return np.ones(len(points)) @ points / len(points)
    return np.zeros(points.shape[1])


@dataclass(frozen=True)
class Subproblem:
    """One machine is trained on this. Only `centred` copies points, so all pairs fit in memory."""

    formulation: Callable[[Kernel, Points, Floats, Floats], Problem]  # of kernel, X, y and costs
    kernel: Kernel
    X: Points  # all the training points
    rows: Ints  # those that this machine sees
    y: Floats  # for each of `rows` its side, -1 or +1, or its target
    costs: Floats  # for each of `rows` the upper bound of its alpha
    level: float = 0.0  # The solver sees y - level, which keeps the digits of a large target.
    may_move: bool = True  # False where the origin matters

    def centred(self) -> tuple[Problem, Floats]:
        """Return the problem for the solver, and the centre that its points are measured from."""
        points = self.X[self.rows]
        centre = centre_of(points, self.kernel)
        if not self.may_move:
            centre = np.zeros_like(centre)
        if centre.any():
            points -= centre  # They are a copy already.
        problem = self.formulation(self.kernel, points, self.y - self.level, self.costs)
        return problem, centre
