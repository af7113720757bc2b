"""Outlier detection, with scikit-learn's interface."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import OutlierMixin

from svm_core import checks
from svm_core.arrays import Floats, Ints
from svm_core.base import KernelChoice
from svm_core.cores import on_all_cores
from svm_core.kernels import Kernel, Linear
from svm_core.machine import Machine
from svm_core.optimality import duality_gap, offset_limits
from svm_core.points import Points
from svm_core.problems import Problem, one_class
from svm_core.progress import Monitor
from svm_core.single_machine import SingleMachine
from svm_core.solver.solution import Solution, Status
from svm_core.subproblem import Subproblem


class OneClassSVM(OutlierMixin, SingleMachine):  # type: ignore[misc]
    """The model separates the points from the origin in feature space. At most nu n stay out."""

    def __init__(
        self,
        *,
        nu: float = 0.5,
        kernel: KernelChoice = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 200,
        max_iter: int = -1,
        shrinking: bool = True,
        verbose: bool | int = False,
    ) -> None:
        self.nu = nu
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.max_iter = max_iter
        self.shrinking = shrinking
        self.verbose = verbose

    @on_all_cores
    def fit(
        self,
        X: ArrayLike,
        y: object = None,
        sample_weight: ArrayLike | None = None,
        *,
        monitor: Monitor | None = None,
    ) -> Self:
        (whole,) = self._subproblems(X, None, sample_weight)
        problem, centre = whole.centred()
        size = problem.start.sum() * problem.largest_kernel_value  # No f can be larger.
        solution = self._solve_at_size(problem, size, monitor)
        machine = Machine.from_solution(solution, whole, centre)
        self._keep(self._only(_with_boundary_inside(machine, solution)))
        self.offset_ = -self.intercept_
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return f, which is positive for an inlier."""
        return self._from_decisions(X, self._combine)

    def score_samples(self, X: ArrayLike) -> Floats:
        return self.decision_function(X) + self.offset_

    def predict(self, X: ArrayLike) -> Ints:
        """Return 1 for an inlier and -1 for an outlier."""
        return np.where(self.decision_function(X) > 0, 1, -1)

    def _subproblems(self, X: Any, y: Any, sample_weight: Any = None) -> list[Subproblem]:
        kernel, points, _, weights, rows = self._begin(X, None, sample_weight)
        costs = checks.checked_costs(1.0, weights[rows], np.ones(1))
        sides = np.ones(len(rows))
        may_move = not isinstance(kernel, Linear)  # It separates the points from the origin.
        return [Subproblem(self._problem, kernel, points, rows, sides, costs, may_move=may_move)]

    def _problem(self, kernel: Kernel, X: Points, y: Floats, C: Floats) -> Problem:
        return one_class(kernel, X, C, float(self.nu))


def _with_boundary_inside(machine: Machine, solution: Solution) -> Machine:
    """Raise the offset, by at most tol, until only points whose alpha is 1 can be outliers."""
    state, offset = (solution.problem, solution.beta, solution.residual), solution.b
    if solution.status is Status.OPTIMAL:
        offset = max(offset, float(offset_limits(*state)[0, 0]))
    offset += 1e-10 * abs(offset)  # so that rounding does not decide for the last of them
    return replace(machine, offset=offset, duality_gap=duality_gap(*state, np.array([offset])))
