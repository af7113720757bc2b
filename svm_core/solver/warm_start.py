"""What one solve hands to the next, when both have the same points and kernel."""

from svm_core.arrays import Floats
from svm_core.problems import Problem
from svm_core.solver import row_cache


class WarmStart:
    """A row cache that holds the whole kernel matrix, and where the last solve ended."""

    def __init__(self, problem: Problem) -> None:
        matrix = problem.kernel.matrix(problem.points, problem.points)
        self.K = row_cache.all_rows(matrix, problem.diagonal)
        self.residual = problem.target  # of the next problem's start; the caller sets it
        self.steps = 0  # of the earlier solves, whose rounding errors that residual carries

    def fresh_residual(self, problem: Problem, beta: Floats) -> Floats:
        return problem.target - self.K.table @ beta
