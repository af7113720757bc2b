"""What all the estimators share: a kernel, one call to the solver, and f from their machines."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from svm_core import checks
from svm_core.arrays import Floats
from svm_core.kernels import KERNELS, Custom, Kernel
from svm_core.machine import Machine
from svm_core.parameters import check_parameters
from svm_core.plane import Plane
from svm_core.problems import Problem
from svm_core.solver.driver import Watcher, solve
from svm_core.solver.solution import Solution, Status
from svm_core.subproblem import Subproblem

KernelChoice = str | Callable[[Floats, Floats], Floats]


class Progress(NamedTuple):
    """How far a fit has come."""

    pair: int  # of classes, counted from 0
    pairs: int
    steps: int
    violation: float  # of the KKT conditions; a pair is done when it falls to tol


Monitor = Callable[[Progress], bool | None]


@dataclass
class Relay:
    """Passes the solver's frames to a monitor. One request to stop holds for all later pairs."""

    monitor: Monitor
    pairs: int
    stopped: bool = False

    def report(self, pair: int, frame: Solution) -> bool:
        progress = Progress(pair, self.pairs, frame.steps, frame.violation)
        self.stopped = self.stopped or bool(self.monitor(progress))
        return self.stopped


class KernelEstimator(BaseEstimator):  # type: ignore[misc]
    kernel: KernelChoice
    degree: int
    gamma: float | str
    coef0: float
    tol: float
    cache_size: float
    max_iter: int
    machines_: list[Machine]

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """f at every (x, y), shaped (len(ys), len(xs)), with a last axis for several classes."""
        check_is_fitted(self)
        if self.n_features_in_ != 2:
            raise ValueError(f"A grid needs two features; this model has {self.n_features_in_}.")
        ticks = [np.array(values, dtype=float) for values in (xs, ys)]
        if not all(axis.ndim == 1 and len(axis) and np.isfinite(axis).all() for axis in ticks):
            raise ValueError("xs and ys must each be a flat, non-empty list of finite numbers.")
        checks.check_reach(np.concatenate(ticks))
        plane = Plane.flat(*ticks)
        return self._combine(machine.decision_on_plane(plane) for machine in self.machines_)

    @property
    def coef_(self) -> Floats:
        """w for each machine."""
        check_is_fitted(self)
        if not self.machines_[0].is_linear:
            raise AttributeError("coef_ exists only for the linear kernel.")
        return self._sign * np.array([machine.w for machine in self.machines_])

    @property
    def _sign(self) -> float:
        return 1.0

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "machines_")

    def _subproblems(self, X: Any, y: Any, sample_weight: Any = None) -> Iterable[Subproblem]:
        """Check the input, and state the problem of each machine."""
        raise NotImplementedError

    def _forget(self) -> None:
        """Drop what an earlier fit learned, so that a failed fit leaves no model behind."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _kernel_for(self, X: Floats) -> Kernel:
        if callable(self.kernel):
            return Custom(self.kernel)
        gamma = self.gamma
        if isinstance(gamma, str):
            variance = float(X.var()) if gamma == "scale" else 1.0
            gamma = 1 / (X.shape[1] * max(variance, 1e-300))
        return KERNELS[self.kernel](float(gamma), float(self.coef0), int(self.degree))

    def _solve(self, problem: Problem, tol: float, watch: Watcher | None) -> Solution:
        checks.check_problem(problem)
        with np.errstate(over="ignore", invalid="ignore"):  # The status reports an overflow.
            return solve(problem, tol, self._max_steps, self.cache_size, watch)

    @property
    def _max_steps(self) -> int | None:
        return None if self.max_iter < 0 else int(self.max_iter)

    def _keep(self, machines: list[Machine]) -> None:
        self.machines_ = machines
        self.intercept_ = self._sign * np.array([machine.b for machine in machines])
        self.converged_ = all(machine.status is Status.OPTIMAL for machine in machines)
        self.duality_gap_ = sum(machine.duality_gap for machine in machines)
        for status in {machine.status for machine in machines} - {Status.OPTIMAL}:
            warnings.warn(checks.ADVICE[status], ConvergenceWarning, stacklevel=3)

    def _decisions(self, X: ArrayLike) -> Iterable[Floats]:
        check_is_fitted(self)
        points = checks.checked_points(self, X)
        checks.check_reach(points)
        return (checks.checked_decision(machine, points) for machine in self.machines_)

    def _combine(self, decisions: Iterable[Floats]) -> Floats:
        return next(iter(decisions))


class SingleMachine(KernelEstimator):
    """Regression and outlier detection, which need one machine each."""

    def _begin(self, X: Any, y: Any, sample_weight: Any) -> tuple[Floats, Any, Floats]:
        self._forget()
        check_parameters(self)
        points, targets = checks.checked_data(self, X, y)
        checks.check_reach(points)
        return points, targets, checks.checked_weights(sample_weight, len(points))

    def _describe(self, X: Floats, machine: Machine) -> None:
        self.support_ = machine.rows.astype(np.int32)
        self.support_vectors_ = X[machine.rows]
        self.n_support_ = np.array([len(machine.rows)], dtype=np.int32)
        self.dual_coef_ = machine.beta[None]
        self.n_iter_ = machine.steps


def watcher(monitor: Monitor | None) -> Watcher | None:
    """For a fit of one machine."""
    return partial(Relay(monitor, 1).report, 0) if monitor else None
