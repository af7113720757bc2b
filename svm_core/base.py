"""What all the estimators share: a kernel, one call to the solver, and f from their machines."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted

from svm_core import checks, inputs, pickles
from svm_core.arrays import Floats, Ints
from svm_core.cores import on_all_cores
from svm_core.kernels import KERNELS, Custom, Kernel, Linear, Precomputed
from svm_core.machines import Machines
from svm_core.parameters import check_parameters
from svm_core.plane import Plane
from svm_core.points import Points, values, variance
from svm_core.problems import Problem
from svm_core.solver.driver import Watcher, solve
from svm_core.solver.solution import Solution, Status
from svm_core.subproblem import Subproblem

KernelChoice = str | Callable[[Points, Points], Any]


class Training(NamedTuple):
    """Training data that has passed the checks that all the estimators make."""

    kernel: Kernel
    points: Points
    y: Any
    weights: Floats
    rows: Ints  # those with a weight


class KernelEstimator(BaseEstimator):  # type: ignore[misc]
    kernel: KernelChoice
    degree: int
    gamma: float | str
    coef0: float
    tol: float
    cache_size: float
    max_iter: int
    shrinking: bool
    verbose: bool | int
    machines_: Machines
    _sparse_type: Any  # If X was sparse, the attributes are too.

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """Return f at each (x, y), shaped (len(ys), len(xs)). Several classes add a last axis."""
        check_is_fitted(self)
        features = 0 if self._is_precomputed else getattr(self, "n_features_in_", 0)
        if features != 2:
            raise ValueError(f"A grid needs two features; this model has {features}.")
        ticks = [np.array(values, dtype=float) for values in (xs, ys)]
        if not all(axis.ndim == 1 and len(axis) and np.isfinite(axis).all() for axis in ticks):
            raise ValueError("xs and ys must each be a flat, non-empty list of finite numbers.")
        checks.check_reach(np.concatenate(ticks))
        plane = Plane.flat(*ticks)
        return self._combine(machine.decision_on_plane(plane) for machine in self.machines_)

    # These two are copies, made when they are first read. Pickles leave them out.

    @cached_property
    def support_vectors_(self) -> Any:
        check_is_fitted(self)
        return np.empty((0, 0)) if self._is_precomputed else self._like_X(self.machines_.points)

    @cached_property
    def dual_coef_(self) -> Any:
        check_is_fitted(self)
        return self._like_X(self._sign * self.machines_.beta)

    @property
    def coef_(self) -> Any:
        """Return w for each machine. It follows from the support vectors, so it is read-only."""
        check_is_fitted(self)
        if not isinstance(self.machines_.kernel, Linear):
            raise AttributeError("coef_ exists only for the linear kernel.")
        rows = [self._like_X(self._sign * machine.w[None]) for machine in self.machines_]
        w = sparse.vstack(rows) if self._sparse_type else np.vstack(rows)
        values(w).flags.writeable = False
        return w

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "machines_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.kernel == "precomputed"
        tags.input_tags.sparse = not tags.input_tags.pairwise
        return tags

    def __getstate__(self) -> dict[str, Any]:
        return pickles.to_store(super().__getstate__())

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(pickles.upgraded(state))

    @property
    def _sign(self) -> float:
        return 1.0

    @property
    def _is_precomputed(self) -> bool:
        return isinstance(self.machines_.kernel, Precomputed)

    def _like_X(self, table: Any) -> Any:
        return self._sparse_type(table, copy=True) if self._sparse_type else table.copy()

    def _subproblems(self, X: Any, y: Any, sample_weight: Any = None) -> Iterable[Subproblem]:
        """Check the input, and state the problem of each machine."""
        raise NotImplementedError

    def _begin(self, X: Any, y: Any, sample_weight: Any) -> Training:
        """Drop what an earlier fit learned, so that a failed fit leaves no model. Then check."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        check_parameters(self)
        points, y = inputs.training_data(self, X, y)
        self._sparse_type = None
        if sparse.issparse(points):
            self._sparse_type = sparse.csr_matrix if sparse.isspmatrix(X) else sparse.csr_array
        checks.check_size(points)
        weights = checks.checked_weights(sample_weight, points.shape[0])
        rows = weights.nonzero()[0]
        if callable(self.kernel):
            own = self.kernel if isinstance(self.kernel, Kernel) else Custom(self.kernel)
            return Training(own, points, y, weights, rows)
        if self.kernel == "precomputed":
            checks.check_is_square(points)
            return Training(Precomputed(points), np.arange(len(points)), y, weights, rows)
        points, gamma = inputs.dense_if_cheap(points), 0 if self.kernel == "linear" else self.gamma
        if isinstance(gamma, str):
            kept = points if len(rows) == len(weights) else points[rows]
            gamma = 1 / (points.shape[1] * max(variance(kept) if gamma == "scale" else 1, 1e-300))
        kernel = KERNELS[self.kernel](float(gamma), float(self.coef0), int(self.degree))
        return Training(kernel, points, y, weights, rows)

    def _solve(
        self, problem: Problem, tol: float, watch: Watcher | None, start: Floats | None = None
    ) -> Solution:
        checks.check_problem(problem)
        with np.errstate(over="ignore", invalid="ignore"):  # The status reports an overflow.
            return solve(problem, tol, self._max_steps, self.cache_size, watch, start)

    @property
    def _max_steps(self) -> int | None:
        return None if self.max_iter < 0 else min(int(self.max_iter), 2**62)

    def _keep(self, machines: Machines) -> None:
        if isinstance(machines.kernel, Precomputed):  # The training matrix is no longer needed.
            machines = replace(machines, kernel=Precomputed(np.empty((0, 0))))
        self.machines_ = machines
        self.support_ = machines.rows.astype(np.int32)
        self.intercept_ = self._sign * machines.intercepts()
        self.duality_gap_ = float(machines.figures["duality_gap"].sum())
        failures = machines.statuses - {Status.OPTIMAL}
        self.converged_, self.fit_status_ = not failures, int(bool(failures))
        for status in failures:
            warnings.warn(checks.ADVICE[status], ConvergenceWarning, stacklevel=4)

    @on_all_cores
    def _from_decisions(self, X: Any, reduce: Callable[[Floats], Any]) -> Any:
        """Apply `reduce` to every machine's f, one batch of the rows at a time, and join those."""
        if not self.__sklearn_is_fitted__():  # scikit-learn's own test is slow.
            check_is_fitted(self)
        machines, points = self.machines_, inputs.new_points(self, X)
        checks.check_reach(values(points))
        if self._is_precomputed:
            machines, points = (
                replace(machines, kernel=Precomputed(points.T)),
                np.arange(len(points)),
            )
        with np.errstate(all="ignore"):
            parts = [reduce(checks.checked_decisions(f)) for f in machines.decisions(points)]
        return np.concatenate(parts)

    def _combine(self, decisions: Iterable[Floats]) -> Floats:
        return next(iter(decisions))
