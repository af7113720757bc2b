"""The scikit-learn interface."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.validation import check_is_fitted, validate_data

from svm_core import checks, multiclass
from svm_core.arrays import Floats, Ints
from svm_core.kernels import KERNELS, Custom, Kernel
from svm_core.machine import Machine
from svm_core.plane import Plane
from svm_core.problems import classification
from svm_core.solver.driver import Watcher, solve
from svm_core.solver.slsqp import solve_slsqp
from svm_core.solver.solution import Solution, Status


class Progress(NamedTuple):
    """How far a fit has come."""

    pair: int  # of classes, counted from 0
    pairs: int
    steps: int
    violation: float  # of the KKT conditions; a pair is done when it falls to tol


Monitor = Callable[[Progress], bool | None]


@dataclass
class _Relay:
    """Passes the solver's frames to a monitor. One request to stop holds for all later pairs."""

    monitor: Monitor
    pairs: int
    stopped: bool = False

    def report(self, pair: int, frame: Solution) -> bool:
        progress = Progress(pair, self.pairs, frame.steps, frame.violation)
        self.stopped = self.stopped or bool(self.monitor(progress))
        return self.stopped


class SVC(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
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
        kernel: str | Callable[[Floats, Floats], Floats] = "rbf",
        degree: int = 3,
        gamma: float | str = "scale",
        coef0: float = 0.0,
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: dict[Any, float] | str | None = None,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        solver: str = "smo",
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
        self.solver = solver

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        monitor: Monitor | None = None,
    ) -> Self:
        """Train a machine for each pair of classes. Rows of zero weight count as absent.

        `monitor` is called with the `Progress` every few milliseconds, and returns True to stop.
        """
        self._forget()
        checks.check_parameters(self)
        points, targets = checks.checked_data(self, X, y)
        weights = checks.checked_weights(sample_weight, len(points))
        rows = weights.nonzero()[0]
        classes, labels = checks.checked_classes(targets[rows])
        class_weight = self._class_weights(classes, labels, absent=targets[weights == 0])
        costs = checks.checked_costs(float(self.C), weights[rows], class_weight[labels])
        kept = points[rows]
        checks.check_features(kept)
        kernel = self._kernel_for(kept)

        pairs, machines = multiclass.pairs(len(classes)), []
        relay = _Relay(monitor, len(pairs)) if monitor else None
        for number, (first, second) in enumerate(pairs):
            among = ((labels == first) | (labels == second)).nonzero()[0]
            signs = np.where(labels[among] == second, 1.0, -1.0)
            watch = partial(relay.report, number) if relay else None
            machines.append(
                self._train(kernel, kept[among], signs, costs[among], rows[among], watch)
            )

        self.classes_, self.class_weight_, self.machines_ = classes, class_weight, machines
        label_of_row = np.zeros(len(points), dtype=np.intp)
        label_of_row[rows] = labels
        self._describe(points, label_of_row)
        for status in {machine.status for machine in machines} - {Status.OPTIMAL}:
            warnings.warn(checks.ADVICE[status], ConvergenceWarning, stacklevel=2)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """f for two classes, positive for `classes_[1]`. For more, a score for each class."""
        return self._combine(self._decisions(X))

    def predict(self, X: ArrayLike) -> Any:
        winners = multiclass.winners(self._decisions(X), len(self.classes_))
        return self.classes_[winners]

    def decision_grid(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        """`decision_function` at every (x, y), shaped (len(ys), len(xs)) for two classes."""
        check_is_fitted(self)
        if self.n_features_in_ != 2:
            raise ValueError(f"A grid needs two features; this model has {self.n_features_in_}.")
        ticks = [np.array(values, dtype=float) for values in (xs, ys)]
        if not all(axis.ndim == 1 and len(axis) and np.isfinite(axis).all() for axis in ticks):
            raise ValueError("xs and ys must each be a flat, non-empty list of finite numbers.")
        checks.check_reach(np.concatenate(ticks))
        plane = Plane(np.zeros(2), np.array([1.0, 0.0]), np.array([0.0, 1.0]), *ticks)
        return self._combine(machine.decision_on_plane(plane) for machine in self.machines_)

    @property
    def coef_(self) -> Floats:
        """w for each pair of classes."""
        check_is_fitted(self)
        if not self.machines_[0].is_linear:
            raise AttributeError("coef_ exists only for the linear kernel.")
        return self._sign * np.array([machine.w for machine in self.machines_])

    @property
    def _sign(self) -> float:
        """With several classes, scikit-learn counts the first of each pair as positive."""
        return 1.0 if len(self.classes_) == 2 else -1.0

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "machines_")

    def _forget(self) -> None:
        """Drop what an earlier fit learned, so that a failed fit leaves no model behind."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _class_weights(self, classes: Any, labels: Ints, absent: Any) -> Floats:
        """A weight for each class. `absent` holds the labels of the rows that have no weight."""
        wanted = self.class_weight
        if wanted is None:
            return np.ones(len(classes))
        if isinstance(wanted, dict):
            gone = set(absent) - set(classes)
            wanted = {label: weight for label, weight in wanted.items() if label not in gone}
        weights = compute_class_weight(wanted, classes=classes, y=classes[labels])
        if not weights.all():
            raise ValueError("A class has weight zero. Give it some weight, or leave its rows out.")
        return np.asarray(weights, dtype=float)

    def _kernel_for(self, X: Floats) -> Kernel:
        if callable(self.kernel):
            return Custom(self.kernel)
        gamma = self.gamma
        if isinstance(gamma, str):
            variance = float(X.var()) if gamma == "scale" else 1.0
            gamma = 1 / (X.shape[1] * max(variance, 1e-300))
        return KERNELS[self.kernel](float(gamma), float(self.coef0), int(self.degree))

    def _train(
        self, kernel: Kernel, X: Floats, y: Floats, C: Floats, rows: Ints, watch: Watcher | None
    ) -> Machine:
        centre = np.ones(len(X)) @ X / len(X) if kernel.allows_centring else np.zeros(X.shape[1])
        problem = classification(kernel, X - centre, y, C)
        checks.check_problem(problem)
        if problem.is_hard_margin:
            checks.check_no_twins(X, y, rows)
        tol, max_steps = float(self.tol), None if self.max_iter < 0 else int(self.max_iter)
        with np.errstate(over="ignore", invalid="ignore"):  # The status reports an overflow.
            if self.solver == "slsqp":
                solution = solve_slsqp(problem, tol, max_steps, watch)
            else:
                solution = solve(problem, tol, max_steps, self.cache_size, watch)
        checks.check_separated(solution, rows)
        return Machine.from_solution(solution, centre, rows)

    def _describe(self, X: Floats, labels: Ints) -> None:
        """Lay the machines out in scikit-learn's attributes."""
        machines, classes = self.machines_, len(self.classes_)
        column = np.zeros(len(X), dtype=np.intp)
        for machine in machines:
            column[machine.rows] = 1
        support = column.nonzero()[0]
        support = support[labels[support].argsort(kind="stable")]
        column[support] = np.arange(len(support))

        # A support vector's column holds its coefficient against each of the other classes.
        self.dual_coef_ = np.zeros((classes - 1, len(support)))
        for (first, second), machine in zip(multiclass.pairs(classes), machines, strict=True):
            opponent = np.where(labels[machine.rows] == first, second - 1, first)
            self.dual_coef_[opponent, column[machine.rows]] = self._sign * machine.beta
        self.support_ = support.astype(np.int32)
        self.support_vectors_ = X[support]
        self.n_support_ = np.bincount(labels[support], minlength=classes).astype(np.int32)
        self.intercept_ = self._sign * np.array([machine.b for machine in machines])
        self.n_iter_ = np.array([machine.steps for machine in machines], dtype=np.int32)
        self.converged_ = all(machine.status is Status.OPTIMAL for machine in machines)
        self.duality_gap_ = sum(machine.duality_gap for machine in machines)

    def _decisions(self, X: ArrayLike) -> Iterable[Floats]:
        check_is_fitted(self)
        points = validate_data(self, X, dtype=np.float64, order="C", reset=False)
        checks.check_reach(points)
        return (checks.checked_decision(machine, points) for machine in self.machines_)

    def _combine(self, decisions: Iterable[Floats]) -> Floats:
        if len(self.classes_) == 2:
            return next(iter(decisions))
        if self.decision_function_shape == "ovo":
            return -np.stack(list(decisions), axis=-1)
        return multiclass.class_scores(decisions, len(self.classes_))
