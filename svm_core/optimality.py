"""How far a candidate beta is from the optimum, given its residual `target - K beta`."""

import numpy as np

from svm_core.arrays import EPSILON, Floats, Ints
from svm_core.compiled import compiled
from svm_core.kernels import tiles
from svm_core.problems import Problem


@compiled
def _offset_limits(
    beta: Floats, residual: Floats, lower: Floats, upper: Floats, group: Ints, groups: int
) -> Floats:
    limits = np.empty((groups, 2))
    for g in range(groups):
        least, most = -np.inf, np.inf
        for k in range(len(beta)):
            if (residual[k] > least) & (group[k] == g) & (beta[k] < upper[k]):
                least = residual[k]
            if (residual[k] < most) & (group[k] == g) & (beta[k] > lower[k]):
                most = residual[k]
        limits[g, 0], limits[g, 1] = least, most
    return limits


def offset_limits(problem: Problem, beta: Floats, residual: Floats) -> Floats:
    """The least and the most that each group's offset may be, shaped (groups, 2).

    The KKT conditions ask for an offset no less than the residual of any variable that can rise,
    and no more than the residual of any that can fall.
    """
    return _offset_limits(
        beta, residual, problem.lower, problem.upper, problem.group, problem.groups
    )


def kkt_violation(problem: Problem, beta: Floats, residual: Floats) -> float:
    """By how much those two limits cross. Zero at the optimum; `tol` bounds it."""
    return max(
        0.0, *(least - most for least, most in offset_limits(problem, beta, residual).tolist())
    )


@compiled
def _middles(beta: Floats, residual: Floats, lower: Floats, upper: Floats, group: Ints) -> Floats:
    """The middle of each group's limits, or the one limit that it has."""
    limits = _offset_limits(beta, residual, lower, upper, group, int(group.max()) + 1)
    values = np.empty(len(limits))
    for g in range(len(limits)):
        least, most = limits[g, 0], limits[g, 1]
        values[g] = most if np.isinf(least) else least if np.isinf(most) else (least + most) / 2
    return values


@compiled
def _urgency(beta: Floats, residual: Floats, lower: Floats, upper: Floats, group: Ints) -> Floats:
    wish = np.empty(len(beta))
    for g, middle in enumerate(_middles(beta, residual, lower, upper, group)):
        for k in range(len(beta)):
            rise = residual[k] - middle if beta[k] < upper[k] else -np.inf
            fall = middle - residual[k] if beta[k] > lower[k] else -np.inf
            wish[k] = max(rise, fall) if group[k] == g else wish[k]
    return wish


def urgency(problem: Problem, beta: Floats, residual: Floats) -> Floats:
    """How much each variable wants to move. Negative if it is content at a bound."""
    return _urgency(beta, residual, problem.lower, problem.upper, problem.group)


@compiled
def _offsets(beta: Floats, residual: Floats, lower: Floats, upper: Floats, group: Ints) -> Floats:
    values = _middles(beta, residual, lower, upper, group)
    for g in range(len(values)):
        total, count = 0.0, 0
        for k in range(len(beta)):
            if (lower[k] < beta[k] < upper[k]) and group[k] == g:
                total, count = total + residual[k], count + 1
        values[g] = total / count if count else values[g]
    return values


def offsets(problem: Problem, beta: Floats, residual: Floats) -> Floats:
    """Each group's offset: the mean residual of its free variables, or the middle of its limits."""
    return _offsets(beta, residual, problem.lower, problem.upper, problem.group)


def squared_norm(problem: Problem, beta: Floats, residual: Floats) -> float:
    """|w|^2 = beta'K beta."""
    return float(beta @ (problem.target - residual))


def dual_value(problem: Problem, beta: Floats, residual: Floats) -> float:
    """target'beta - |w|^2 / 2, which training maximises."""
    return float(beta @ (problem.target + residual)) / 2


def duality_gap(problem: Problem, beta: Floats, residual: Floats, offset: Floats) -> float:
    """The primal value minus the dual value: a bound on how far either is from the optimum.

    It is summed point by point, from terms that are never negative, so nothing cancels.
    """
    pull = residual - offset[problem.group]
    if problem.is_hard_margin:
        # The primal allows no slack, so stretch (w, b) until the closest point has y f = 1.
        closest = float((1 - problem.target * pull).min())
        if closest <= 0:
            return np.inf
        primal = squared_norm(problem, beta, residual) / closest**2 / 2
        return max(primal - dual_value(problem, beta, residual), 0.0)
    return float(pull @ (np.where(pull > 0, problem.upper, problem.lower) - beta))


def widest_margin(problem: Problem, beta: Floats, residual: Floats) -> float:
    """A width that no hard margin can exceed, from any beta but zero.

    alpha picks a point in the convex hull of each class, 2 |w| / sum(alpha) apart in feature space.
    """
    total = float(np.abs(beta).sum())
    return 2 * max(squared_norm(problem, beta, residual), 0.0) ** 0.5 / total if total else np.inf


def rounding_doubt(problem: Problem, beta: Floats, residual: Floats) -> float:
    """The largest violation that rounding errors in the residual could hide."""
    used = beta.nonzero()[0]
    weights, vectors = np.abs(beta[used]), problem.points[used]
    noise = EPSILON * np.concatenate(
        [
            weights @ np.abs(problem.kernel.matrix(vectors, problem.points[tile]))
            for tile in tiles(len(used), len(beta))
        ]
    )
    return float((noise + np.minimum(urgency(problem, beta, residual), 0)).max())
