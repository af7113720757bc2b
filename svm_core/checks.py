"""Checks of an estimator's input, and the messages for faults during a fit."""

import math
from decimal import ROUND_DOWN, Context
from typing import Any

import numpy as np
from scipy.sparse import issparse

from svm_core.arrays import Floats, Ints
from svm_core.errors import TOO_FAR, NotSeparableError
from svm_core.points import Points, is_dense, values
from svm_core.problems import Problem
from svm_core.solver.solution import Solution, Status

LARGEST = 1e100  # Products of a few such numbers still fit in float64.
THINNEST_LEVEL = 1e-9  # of f at nu's margin, as a share of the largest that f could be

ADVICE = {
    Status.UNFINISHED: "The fit was stopped before it reached the optimum.",
    Status.OUT_OF_STEPS: "The solver ran out of steps before it reached the optimum. "
    "Standardise the features, lower C or raise max_iter.",
    Status.OUT_OF_PRECISION: "The solver could not reach the optimum, because the numbers are too "
    "large for its precision. Scaling will help: standardise the features, lower C, gamma or "
    "the degree, or raise tol.",
}
NO_MARGIN = (
    "No usable hard margin exists: with this kernel the classes overlap or touch. "
    "Use a soft margin (a finite C), or a more flexible kernel."
)
NO_TUBE = (
    "With this kernel, no function keeps every point within epsilon of its target. "
    "Use a finite C, a larger epsilon or a more flexible kernel."
)
NO_FEATURE_SPACE = (
    "This kernel is not positive semi-definite, so it has no feature space to hold a hard margin. "
    "Use a soft margin, or another kernel."
)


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
    """Return each row's own C. An overflow must not turn a soft margin into a hard one."""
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


def checked_targets(y: Any) -> Floats:
    try:
        z = np.asarray(y, dtype=float)
    except ValueError:
        raise ValueError("Regression needs numbers as y. For classes, use SVC.") from None
    if not _size(z) <= LARGEST:
        raise ValueError("y must hold finite numbers that are not too large. Scaling will help.")
    return z


def largest_nu(sizes: Floats) -> float:
    """Return the largest feasible nu. Half of nu n must fit into the smaller class of each pair."""
    return float(2 * sizes.min() / (sizes.min() + sizes.max()))


def check_nu_is_feasible(nu: float, sizes: Floats) -> None:
    if nu > largest_nu(sizes) * (1 + 1e-12):
        most = Context(4, ROUND_DOWN).create_decimal(f"{largest_nu(sizes):.14g}")
        raise ValueError(
            f"nu = {nu:g} is infeasible for classes of these sizes, times any weights. It must be "
            f"above 0 and at most {float(most):g}. Lower nu, or balance the classes."
        )


def check_nu_leaves_a_margin(solution: Solution, level: float) -> None:
    """Refuse a nu so small that the classes' shrunken hulls overlap, which makes w = 0."""
    size = solution.problem.largest_kernel_value * np.abs(solution.beta).sum()
    if max(level, solution.violation) <= THINNEST_LEVEL * size:
        raise ValueError(
            "nu is too small to leave any margin: more than that share of the points overlap the "
            "other class. Raise nu, or use a more flexible kernel."
        )


def check_size(X: Points) -> None:
    if _is_too_large(values(X)):
        raise ValueError("The features are too large to compute with. Scaling them will help.")


def check_is_square(K: Floats) -> None:
    if K.shape[0] != K.shape[1]:
        raise ValueError(
            f"A precomputed kernel must be a square matrix, and this one is {len(K)} by "
            f"{K.shape[1]}. Pass K(x, z) for all pairs of training points as X."
        )


def check_features_vary(X: Points) -> None:
    if not (is_dense(X) or issparse(X)):
        return
    for rows in (X[:2], X):  # Two rows nearly always show it.
        if (spread := _size(values(rows[1:] - rows[:-1]))) >= 1 / LARGEST:
            return
    if spread == 0:
        raise ValueError(
            "The features do not vary: all rows are the same point. Use other columns."
        )
    raise ValueError("The features vary too little to compute with. Scaling them will help.")


def check_problem(problem: Problem) -> None:
    if not problem.largest_kernel_value <= LARGEST:
        raise ValueError(
            "The kernel's values are too large to compute with. "
            "Scaling will help: standardise the features, or make the kernel's values smaller."
        )
    if problem.is_hard_margin and not problem.kernel.is_positive_semidefinite:
        raise ValueError(NO_FEATURE_SPACE)


def check_no_twins(X: Points, y: Floats, rows: Ints) -> None:
    """Refuse a point that has both labels, because it rules out any hard margin."""
    if not is_dense(X):  # The solver finds that out too, but not that they are twins.
        return
    order = np.lexsort((y, *X.T))
    clash = (X[order[1:]] == X[order[:-1]]).all(axis=1) & (y[order[1:]] != y[order[:-1]])
    if clash.any():
        twins = rows[np.column_stack([order[:-1][clash], order[1:][clash]])].ravel()
        raise NotSeparableError(
            f"No hard margin exists: rows {min(twins[:2])} and {max(twins[:2])} are twins, the "
            "same point with opposite labels. Remove one, or use a soft margin (a finite C).",
            twins,
        )


def check_separated(solution: Solution, rows: Ints, message: str = NO_MARGIN) -> None:
    if solution.status is Status.NOT_SEPARABLE:
        if not np.isfinite(solution.residual).all():  # Only a false kernel lets alpha overflow.
            raise ValueError(NO_FEATURE_SPACE)
        alpha = np.abs(solution.beta)
        heavy = np.argsort(-alpha)[: np.count_nonzero(alpha > 1e-3 * alpha.max())]
        raise NotSeparableError(message, dict.fromkeys(rows[heavy % len(rows)]))


def check_reach(coordinates: Floats) -> None:
    if _is_too_large(coordinates):
        raise ValueError(TOO_FAR)


def checked_decisions(f: Floats) -> Floats:
    if not np.isfinite(f).all():
        raise ValueError(TOO_FAR)
    return f


def _is_too_large(numbers: Floats) -> bool:
    """Tell whether a number exceeds LARGEST. A sum of squares is the quickest first test."""
    return not np.vdot(numbers, numbers) < LARGEST**2 and _size(numbers) > LARGEST


def _size(numbers: Floats) -> float:
    return float(max(numbers.max(), -numbers.min())) if numbers.size else 0.0
