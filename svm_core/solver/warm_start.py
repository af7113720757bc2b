"""What one solve hands to the next, when both have the same points and kernel."""

import numpy as np

from svm_core.arrays import Floats
from svm_core.problems import Problem
from svm_core.solver import rows
from svm_core.solver.schedule import Schedule


class WarmStart:
    """A row cache that holds the whole kernel matrix, and a schedule that goes on learning."""

    def __init__(self, problem: Problem) -> None:
        points, order = problem.points, np.arange(len(problem.points))
        matrix = problem.kernel.matrix(points, points)
        self.K = rows.empty_cache(problem, matrix.ravel())._replace(
            features=points.T.copy(), table=matrix, slot=order, owner=order
        )
        self.schedule = Schedule()
        self.residual = problem.target  # of the next problem's start; the caller sets it
        self.steps = 0  # of the earlier solves, whose rounding errors that residual carries

    def fresh_residual(self, problem: Problem, beta: Floats) -> Floats:
        return problem.target - self.K.table @ beta
