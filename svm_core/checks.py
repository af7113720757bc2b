"""Checks at the estimator's door, and the words for what can go wrong behind it."""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from sklearn.utils.validation import validate_data

from svm_core.arrays import Floats, Ints
from svm_core.errors import TOO_FAR, NotSeparableError
from svm_core.kernels import KERNELS
from svm_core.machine import Machine
from svm_core.problems import Problem
from svm_core.solver.solution import Solution, Status

LARGEST = 1e100  # Products of a few such numbers still fit in float64.

ADVICE = {
    Status.UNFINISHED: "The fit was stopped before it reached the optimum.",
    Status.OUT_OF_STEPS: "The solver ran out of steps before it reached the optimum. "
    "Standardise the features, lower C or raise max_iter.",
    Status.OUT_OF_PRECISION: "The solver could not reach the optimum, because the numbers are too "
    "large for its precision. Scaling will help: standardise the features, lower C, gamma or "
    "the degree, or raise tol.",
}
NO_FEATURE_SPACE = (
    "This kernel is not positive semi-definite, so it has no feature space to hold a hard margin. "
    "Use a soft margin, or another kernel."
)


def check_parameters(model: Any) -> None:
    def number(value: Any, low: float = -math.inf) -> bool:
        try:
            return isinstance(value, Real) and low < float(value) < math.inf
        except OverflowError:  # an integer beyond the largest float
            return False

    def among(value: Any, *names: str) -> bool:
        return isinstance(value, str) and value in names

    C, gamma, weights = model.C, model.gamma, model.class_weight
    rules = {
        "C": (
            number(C, 0) or (isinstance(C, Real) and math.inf == C),
            "above 0, or inf for a hard margin",
        ),
        "kernel": (
            callable(model.kernel) or among(model.kernel, *KERNELS),
            f"one of {', '.join(KERNELS)}, or a function",
        ),
        "gamma": (
            among(gamma, "scale", "auto") or (number(gamma) and gamma >= 0),
            "'scale', 'auto' or a number from 0 up",
        ),
        "degree": (
            isinstance(model.degree, Integral) and 0 <= int(model.degree) < 64,
            "a whole number from 0 to 63",
        ),
        "coef0": (number(model.coef0), "a finite number"),
        "tol": (number(model.tol, 0), "a number above 0"),
        "cache_size": (number(model.cache_size, 0), "a number of megabytes above 0"),
        "class_weight": (
            weights is None
            or among(weights, "balanced")
            or (isinstance(weights, dict) and all(number(w) and w >= 0 for w in weights.values())),
            "None, 'balanced' or a dict of weights from 0 up",
        ),
        "max_iter": (
            isinstance(model.max_iter, Integral) and int(model.max_iter) >= -1,
            "a whole number, or -1 for no limit of your own",
        ),
        "decision_function_shape": (
            among(model.decision_function_shape, "ovr", "ovo"),
            "'ovr' or 'ovo'",
        ),
        "solver": (among(model.solver, "smo", "slsqp"), "'smo' or 'slsqp'"),
    }
    for name, (holds, wanted) in rules.items():
        if not holds:
            raise ValueError(f"{name} must be {wanted}. Got {getattr(model, name)!r}.")


def checked_data(model: Any, X: Any, y: Any) -> tuple[Floats, Any]:
    """scikit-learn's checks take longer than a small fit, so plainly sound arrays skip them."""
    if (
        type(X) is type(y) is np.ndarray
        and (X.dtype, X.ndim, y.shape) == (np.float64, 2, X.shape[:1])
        and y.dtype.kind in "biuU"
        and X.size
        and np.isfinite(X).all()
    ):
        model.n_features_in_ = X.shape[1]
        return np.ascontiguousarray(X), y
    return validate_data(model, X, y, dtype=np.float64, order="C")


def checked_weights(sample_weight: Any, rows: int) -> Floats:
    if sample_weight is None:
        return np.ones(rows)
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape not in ((), (rows,)):
        raise ValueError(f"sample_weight needs one value for each of the {rows} rows.")
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError("sample_weight must hold finite numbers from 0 up.")
    if not weights.any():
        raise ValueError("Every sample weight is zero. Give some rows a positive weight.")
    return np.broadcast_to(weights, rows).copy()


def checked_costs(C: float, sample_weight: Floats, class_weight: Floats) -> Floats:
    """Each row's own C. An overflow must not turn a soft margin into a hard one."""
    if math.isinf(C):
        return np.full(len(sample_weight), np.inf)
    with np.errstate(over="ignore"):
        costs = C * sample_weight * class_weight
    if costs.max() > LARGEST:
        raise ValueError(
            "C, times any weights, is too large to compute with. "
            "Lower it, or use inf for a hard margin."
        )
    if not costs.any():
        raise ValueError("C, times the weights, is too small to compute with. Raise it.")
    return costs


def checked_classes(y: Any) -> tuple[Any, Ints]:
    """The sorted classes, and each row's position among them."""
    try:
        classes, labels = np.unique(y, return_inverse=True)
    except TypeError:
        raise ValueError("The labels mix types, such as text and numbers. Use one type.") from None
    if y.dtype.kind == "f" and len(classes) > max(len(y) / 2, 2) and (classes % 1).any():
        raise ValueError("Unknown label type: continuous. Group the values of y into classes.")
    if len(classes) < 2:
        raise ValueError("The data has only one class. Add points of a second class.")
    return classes, labels


def check_features(X: Floats) -> None:
    if _size(X) > LARGEST:
        raise ValueError("The features are too large to compute with. Scaling them will help.")
    spread = _size(X - X[0])
    if spread == 0:
        raise ValueError(
            "The features do not vary: all rows are the same point. Use other columns."
        )
    if spread < 1 / LARGEST:
        raise ValueError("The features vary too little to compute with. Scaling them will help.")


def check_problem(problem: Problem) -> None:
    if not problem.largest_kernel_value <= LARGEST:
        raise ValueError(
            "The kernel's values are too large to compute with. "
            "Scaling will help: standardise the features, or lower gamma or the degree."
        )
    if problem.is_hard_margin and not problem.kernel.is_positive_semidefinite:
        raise ValueError(NO_FEATURE_SPACE)


def check_no_twins(X: Floats, y: Floats, rows: Ints) -> None:
    """One point with both labels rules out any hard margin."""
    order = np.lexsort((y, *X.T))
    clash = (X[order[1:]] == X[order[:-1]]).all(axis=1) & (y[order[1:]] != y[order[:-1]])
    if clash.any():
        twins = rows[np.column_stack([order[:-1][clash], order[1:][clash]])].ravel()
        raise NotSeparableError(
            f"No hard margin exists: rows {min(twins[:2])} and {max(twins[:2])} are twins, the "
            "same point with opposite labels. Remove one, or use a soft margin (a finite C).",
            twins,
        )


def check_separated(solution: Solution, rows: Ints) -> None:
    if solution.status is Status.NOT_SEPARABLE:
        if not np.isfinite(solution.residual).all():  # Only a false kernel lets alpha overflow.
            raise ValueError(NO_FEATURE_SPACE)
        alpha = np.abs(solution.beta)
        heavy = np.argsort(-alpha)[: np.count_nonzero(alpha > 1e-3 * alpha.max())]
        raise NotSeparableError(
            "No usable hard margin exists: with this kernel the classes overlap or touch. "
            "Use a soft margin (a finite C), or a more flexible kernel.",
            rows[heavy],
        )


def check_reach(coordinates: Floats) -> None:
    if _size(coordinates) > LARGEST:
        raise ValueError(TOO_FAR)


def checked_decision(machine: Machine, X: Floats) -> Floats:
    with np.errstate(all="ignore"):
        f = machine.decision(X)
    if not np.isfinite(f).all():
        raise ValueError(TOO_FAR)
    return f


def _size(values: Floats) -> float:
    return float(max(values.max(), -values.min()))
