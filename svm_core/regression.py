"""Support vector regression, with scikit-learn's interface."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from svm_core import checks
from svm_core.arrays import Floats
from svm_core.base import KernelChoice
from svm_core.cores import on_all_cores
from svm_core.kernels import Kernel
from svm_core.machine import Machine
from svm_core.points import Points
from svm_core.problems import Problem, nu_regression, regression
from svm_core.progress import Monitor
from svm_core.single_machine import SingleMachine
from svm_core.solver.solution import Solution
from svm_core.subproblem import Subproblem


class Regressor(RegressorMixin, SingleMachine):  # type: ignore[misc]
    """Errors within a tube round f are free. `epsilon_` is the tube's half-width."""

    C: float

    @on_all_cores
    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        monitor: Monitor | None = None,
    ) -> Self:
        (whole,) = self._subproblems(X, y, sample_weight)
        problem, centre = whole.centred()
        solution = self._solve_at_size(problem, float(np.ptp(whole.y)), monitor)
        checks.check_separated(solution, whole.rows, checks.NO_TUBE)
        self.epsilon_ = self._epsilon(solution)
        self._keep(self._only(Machine.from_solution(solution, whole, centre)))
        return self

    def predict(self, X: ArrayLike) -> Floats:
        return self._from_decisions(X, self._combine)

    def _subproblems(self, X: Any, y: Any, sample_weight: Any = None) -> list[Subproblem]:
        kernel, points, targets, weights, rows = self._begin(X, y, sample_weight)
        z = checks.checked_targets(targets)[rows]
        costs = checks.checked_costs(float(self.C), weights[rows], np.ones(1))
        return [Subproblem(self._problem, kernel, points, rows, z, costs, float(np.median(z)))]

    def _problem(self, kernel: Kernel, X: Points, z: Floats, C: Floats) -> Problem:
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
        shrinking: bool = True,
        verbose: bool | int = False,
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
        self.shrinking = shrinking
        self.verbose = verbose

    def _problem(self, kernel: Kernel, X: Points, z: Floats, C: Floats) -> Problem:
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
        shrinking: bool = True,
        verbose: bool | int = False,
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
        self.shrinking = shrinking
        self.verbose = verbose

    def _problem(self, kernel: Kernel, X: Points, z: Floats, C: Floats) -> Problem:
        return nu_regression(kernel, X, z, C, float(self.nu))

    def _epsilon(self, solution: Solution) -> float:
        above, below = solution.offsets
        return max(float(above - below) / 2, 0.0)
