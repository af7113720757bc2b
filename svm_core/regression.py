"""Support vector regression, with scikit-learn's interface."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from svm_core import checks
from svm_core.arrays import Floats
from svm_core.base import KernelChoice, Monitor, SingleMachine, watcher
from svm_core.kernels import Kernel
from svm_core.machine import Machine
from svm_core.problems import Problem, nu_regression, regression
from svm_core.solver.solution import Solution
from svm_core.subproblem import Subproblem


class Regressor(RegressorMixin, SingleMachine):  # type: ignore[misc]
    """Errors within a tube round f are free. `epsilon_` is the tube's half-width."""

    C: float

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        monitor: Monitor | None = None,
    ) -> Self:
        (whole,) = self._subproblems(X, y, sample_weight)
        (problem, centre), rows = whole.centred(), whole.rows
        solution = self._solve(problem, float(self.tol), watcher(monitor))

        # Each point was there twice, once for each wall of the tube.
        beta = solution.beta.reshape(2, -1).sum(axis=0)
        used = beta.nonzero()[0]
        machine = replace(
            Machine.from_solution(solution, centre, np.tile(rows, 2)),
            vectors=problem.points[used],
            beta=beta[used],
            offset=solution.b + whole.level,
            rows=rows[used],
            bounded=rows[np.abs(beta) >= whole.costs],
        )
        self.epsilon_ = self._epsilon(solution)
        self._describe(whole.X, machine)
        self._keep([machine])
        return self

    def predict(self, X: ArrayLike) -> Floats:
        return self._combine(self._decisions(X))

    def _subproblems(self, X: Any, y: Any, sample_weight: Any = None) -> list[Subproblem]:
        points, targets, weights = self._begin(X, y, sample_weight)
        rows = weights.nonzero()[0]
        z = checks.checked_targets(targets)[rows]
        costs = checks.checked_costs(float(self.C), weights[rows], np.ones(1))
        kernel, level = self._kernel_for(points[rows]), float(np.median(z))
        return [Subproblem(self._problem, kernel, points, rows, z, costs, level)]

    def _problem(self, kernel: Kernel, X: Floats, z: Floats, C: Floats) -> Problem:
        raise NotImplementedError

    def _epsilon(self, solution: Solution) -> float:
        raise NotImplementedError


class SVR(Regressor):
    """Regression with a tube of a given half-width, epsilon."""

    def __init__(
        self,
        *,
        C: float = 1.0,
        epsilon: float = 0.1,
        kernel: KernelChoice = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 200,
        max_iter: int = -1,
    ) -> None:
        self.C = C
        self.epsilon = epsilon
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.max_iter = max_iter

    def _problem(self, kernel: Kernel, X: Floats, z: Floats, C: Floats) -> Problem:
        return regression(kernel, X, z, C, float(self.epsilon))

    def _epsilon(self, solution: Solution) -> float:
        return float(self.epsilon)


class NuSVR(Regressor):
    """Regression whose tube is just so wide that at most a share nu of the points lie outside."""

    def __init__(
        self,
        *,
        nu: float = 0.5,
        C: float = 1.0,
        kernel: KernelChoice = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 200,
        max_iter: int = -1,
    ) -> None:
        self.nu = nu
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.max_iter = max_iter

    def _problem(self, kernel: Kernel, X: Floats, z: Floats, C: Floats) -> Problem:
        return nu_regression(kernel, X, z, C, float(self.nu))

    def _epsilon(self, solution: Solution) -> float:
        above, below = solution.offsets
        return max(float(above - below) / 2, 0.0)
