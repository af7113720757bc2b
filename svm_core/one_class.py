"""Outlier detection, with scikit-learn's interface."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import OutlierMixin

from svm_core import checks
from svm_core.arrays import Floats, Ints
from svm_core.base import KernelChoice, Monitor, SingleMachine, watcher
from svm_core.kernels import Kernel, Linear
from svm_core.machine import Machine
from svm_core.problems import Problem, one_class
from svm_core.subproblem import Subproblem


class OneClassSVM(OutlierMixin, SingleMachine):  # type: ignore[misc]
    """Separates the points from the origin of the feature space, leaving at most a share nu out."""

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
    ) -> None:
        self.nu = nu
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.max_iter = max_iter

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
        solution = self._solve(problem, float(self.tol), watcher(monitor))
        # A tiny shift, so that rounding does not decide for the points on the boundary.
        offset = solution.b + 1e-10 * abs(solution.b)
        machine = replace(Machine.from_solution(solution, centre, whole.rows), offset=offset)
        self._describe(whole.X, machine)
        self._keep([machine])
        self.offset_ = -self.intercept_
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """f, which is positive for an inlier."""
        return self._combine(self._decisions(X))

    def score_samples(self, X: ArrayLike) -> Floats:
        return self.decision_function(X) + self.offset_

    def predict(self, X: ArrayLike) -> Ints:
        """1 for an inlier and -1 for an outlier."""
        return np.where(self.decision_function(X) > 0, 1, -1)

    def _subproblems(self, X: Any, y: Any, sample_weight: Any = None) -> list[Subproblem]:
        points, _, weights = self._begin(X, None, sample_weight)
        rows = weights.nonzero()[0]
        costs = checks.checked_costs(1.0, weights[rows], np.ones(1))
        kernel, sides = self._kernel_for(points[rows]), np.ones(len(rows))
        may_move = not isinstance(kernel, Linear)  # It separates the points from the origin.
        return [Subproblem(self._problem, kernel, points, rows, sides, costs, may_move=may_move)]

    def _problem(self, kernel: Kernel, X: Floats, y: Floats, C: Floats) -> Problem:
        return one_class(kernel, X, C, float(self.nu))
