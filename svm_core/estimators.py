"""The classifiers, with scikit-learn's interface."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from svm_core import checks
from svm_core.arrays import Floats, Ints
from svm_core.base import KernelChoice
from svm_core.kernels import Kernel
from svm_core.machine import Machine
from svm_core.one_vs_one import OneVsOne
from svm_core.points import Points
from svm_core.problems import Problem, classification, nu_classification
from svm_core.solver.driver import Watcher
from svm_core.solver.slsqp import solve_slsqp
from svm_core.solver.solution import Status
from svm_core.subproblem import Subproblem


class SVC(OneVsOne):
    """A kernel support vector classifier, with the interface of scikit-learn's `SVC`.

    Beyond that interface:

    - `C=math.inf` is a true hard margin, and raises `NotSeparableError` if there is none.
    - `kernel="laplacian"` is exp(-gamma sum |x_k - z_k|).
    - `solver="slsqp"` solves the same problem with scipy, for up to 300 points.
    - `converged_` says whether the optimum was reached. `duality_gap_` is the primal value minus
      the dual value, summed over the pairs of classes.
    - `decision_grid` gives f on a grid, and `fit` takes a `monitor`.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: KernelChoice = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: dict[Any, float] | str | None = None,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        solver: str = "smo",
        break_ties: bool = False,
        probability: bool = False,
        random_state: Any = None,
        shrinking: bool = True,
        verbose: bool | int = False,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.tol = tol
        self.cache_size = cache_size
        self.class_weight = class_weight
        self.max_iter = max_iter
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties
        self.probability = probability
        self.random_state = random_state
        self.shrinking = shrinking
        self.verbose = verbose
        self.solver = solver

    def _costs(self, weights: Floats, class_weights: Floats, labels: Ints) -> Floats:
        return checks.checked_costs(float(self.C), weights, class_weights)

    def _problem(self, kernel: Kernel, X: Points, y: Floats, C: Floats) -> Problem:
        return classification(kernel, X, y, C)

    def _suits_bulk(self) -> bool:
        return self.solver == "smo" and math.isfinite(self.C)

    def _train(self, pair: Subproblem, watch: Watcher | None, start: Floats | None) -> Machine:
        (problem, centre), rows = pair.centred(), pair.rows
        checks.check_problem(problem)
        if problem.is_hard_margin:
            checks.check_no_twins(pair.X[rows], pair.y, rows)
        if self.solver == "slsqp":
            with np.errstate(over="ignore", invalid="ignore"):
                solution = solve_slsqp(problem, float(self.tol), self._max_steps, watch)
        else:
            solution = self._solve(problem, float(self.tol), watch, start)
        checks.check_separated(solution, rows)
        return Machine.from_solution(solution, pair, centre)


class NuSVC(OneVsOne):
    """The classifier with nu in place of C.

    In each pair of classes, at most a share nu of the points lie inside the margin, and at least a
    share nu are support vectors.
    """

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
        class_weight: dict[Any, float] | str | None = None,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        probability: bool = False,
        random_state: Any = None,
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
        self.class_weight = class_weight
        self.max_iter = max_iter
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties
        self.probability = probability
        self.random_state = random_state
        self.shrinking = shrinking
        self.verbose = verbose

    def _costs(self, weights: Floats, class_weights: Floats, labels: Ints) -> Floats:
        costs = checks.checked_costs(1.0, weights, class_weights)
        checks.check_nu_is_feasible(float(self.nu), np.bincount(labels, costs).astype(float))
        return costs

    def _problem(self, kernel: Kernel, X: Points, y: Floats, C: Floats) -> Problem:
        return nu_classification(kernel, X, y, C, float(self.nu))

    def _train(self, pair: Subproblem, watch: Watcher | None, start: Floats | None) -> Machine:
        """Train one pair. Its margin lies at f = ±level, so both f and tol are scaled by that."""
        (problem, centre), tol, steps = pair.centred(), float(self.tol), 0
        while True:
            solution = self._solve(problem, tol, watch, start)
            level, steps = float(np.diff(solution.offsets)[0]) / 2, steps + solution.steps
            if solution.status is not Status.UNFINISHED:
                checks.check_nu_leaves_a_margin(solution, level)
            if solution.status is not Status.OPTIMAL or solution.violation < self.tol * level:
                break
            tol, start = max(self.tol * level / 2, tol / 1000), solution.beta
        machine = Machine.from_solution(solution, pair, centre)
        return replace(machine.divided(level) if level > 0 else machine, steps=steps)
