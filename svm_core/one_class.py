"""Outlier detection, with scikit-learn's interface."""

from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import OutlierMixin

from svm_core import checks
from svm_core.arrays import Floats, Ints
from svm_core.base import KernelChoice, Monitor, SingleMachine, centre_of, watcher
from svm_core.kernels import Linear
from svm_core.machine import Machine
from svm_core.problems import one_class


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
        points, _, weights = self._begin(X, None, sample_weight)
        rows = weights.nonzero()[0]
        kept, costs = points[rows], checks.checked_costs(1.0, weights[rows], np.ones(1))
        kernel = self._kernel_for(kept)
        # Here the origin matters, so a linear machine cannot be moved.
        centre = centre_of(kept, kernel) * (not isinstance(kernel, Linear))
        problem = one_class(kernel, kept - centre, costs, float(self.nu))
        solution = self._solve(problem, float(self.tol), watcher(monitor))
        # A hair's shift, so that rounding does not decide for the points on the boundary.
        offset = solution.b + 1e-10 * abs(solution.b)
        machine = replace(Machine.from_solution(solution, centre, rows), offset=offset)
        self._describe(points, machine)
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
