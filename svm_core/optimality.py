"""How far a candidate beta is from the optimum, given its residual `target - K beta`."""

import numpy as np

from svm_core.arrays import EPSILON, Floats, Ints
from svm_core.compiled import compiled, compiled_sums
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
    """Return the least and the most that each group's offset may be, shaped (groups, 2).

    The KKT conditions ask for an offset no less than the residual of any variable that can rise,
    and no more than the residual of any that can fall.
    """
    return _offset_limits(
        beta, residual, problem.lower, problem.upper, problem.group, problem.groups
    )


def kkt_violation(problem: Problem, beta: Floats, residual: Floats) -> float:
    """Return how far the limits on a group's offset cross. It is zero at the optimum."""
    return max(
        0.0, *(least - most for least, most in offset_limits(problem, beta, residual).tolist())
    )


@compiled
def _middles(beta: Floats, residual: Floats, lower: Floats, upper: Floats, group: Ints) -> Floats:
    """Return the middle of each group's limits, or the one limit that it has."""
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
    """Return how much each variable wants to move. It is negative for one that rests at a bound."""
    return _urgency(beta, residual, problem.lower, problem.upper, problem.group)


@compiled
def group_offsets(
    beta: Floats, residual: Floats, lower: Floats, upper: Floats, group: Ints
) -> Floats:
    """Return each group's offset: its free variables' mean residual, or its limits' middle."""
    values = _middles(beta, residual, lower, upper, group)
    for g in range(len(values)):
        total, count = 0.0, 0
        for k in range(len(beta)):
            if (lower[k] < beta[k] < upper[k]) and group[k] == g:
                total, count = total + residual[k], count + 1
        values[g] = total / count if count else values[g]
    return values


@compiled
def snap(beta: Floats, lower: Floats, upper: Floats, largest_kernel_value: float) -> None:
    """Put on its bound any variable that rounding left just off it. If free, it would set b."""
    harmless = 1e-9 / (largest_kernel_value or 1.0)  # too small to change a residual
    for k in range(len(beta)):
        rounding = min(1e-12 * (upper[k] - lower[k]), harmless)
        if upper[k] - beta[k] < rounding:
            beta[k] = upper[k]
        elif beta[k] - lower[k] < rounding:
            beta[k] = lower[k]


@compiled_sums
def objective(target: Floats, beta: Floats, residual: Floats) -> tuple[float, float]:
    """Return |w|^2 = beta'K beta, and the dual value target'beta - |w|^2 / 2."""
    squared_norm = twice_the_value = 0.0
    for k in range(len(beta)):
        squared_norm += beta[k] * (target[k] - residual[k])
        twice_the_value += beta[k] * (target[k] + residual[k])
    return squared_norm, twice_the_value / 2


def squared_norm(problem: Problem, beta: Floats, residual: Floats) -> float:
    return objective(problem.target, beta, residual)[0]


def dual_value(problem: Problem, beta: Floats, residual: Floats) -> float:
    return objective(problem.target, beta, residual)[1]


@compiled
def slack_gap(
    beta: Floats, residual: Floats, lower: Floats, upper: Floats, group: Ints, offset: Floats
) -> float:
    """Return the duality gap for a finite C. Its terms are never negative, so nothing cancels."""
    gap = 0.0
    for k in range(len(beta)):
        pull = residual[k] - offset[group[k]]
        gap += pull * ((upper[k] if pull > 0 else lower[k]) - beta[k])
    return gap


def duality_gap(problem: Problem, beta: Floats, residual: Floats, offset: Floats) -> float:
    """Return the primal value minus the dual value. Neither is further from the optimum."""
    if not problem.is_hard_margin:
        return slack_gap(beta, residual, problem.lower, problem.upper, problem.group, offset)
    sides, pull = np.sign(problem.upper + problem.lower), residual - offset[problem.group]
    if (problem.target != sides).any():  # A hard tube cannot be stretched. It holds to within tol.
        return float(np.abs(beta * pull).sum())
    # The primal allows no slack, so stretch (w, b) until the closest point has y f = 1.
    closest = float((1 - sides * pull).min())
    if closest <= 0:
        return np.inf
    norm, dual = objective(problem.target, beta, residual)
    return max(norm / closest**2 / 2 - dual, 0.0)


def widest_margin(problem: Problem, beta: Floats, residual: Floats) -> float:
    """Return a width that no hard margin can exceed, from any beta but zero.

    alpha picks a point in the convex hull of each class, 2 |w| / sum(alpha) apart in feature space.
    That sum is target'beta, and in this form the bound on 2 / |w| holds for a hard tube too.
    """
    total = float(problem.target @ beta)
    if total <= 0:
        return np.inf
    return 2 * max(squared_norm(problem, beta, residual), 0.0) ** 0.5 / total


def rounding_doubt(problem: Problem, beta: Floats, residual: Floats) -> float:
    """Return the largest violation that rounding errors in the residual could hide."""
    used = beta.nonzero()[0]
    weights, vectors = np.abs(beta[used]), problem.points[used]
    noise = EPSILON * np.concatenate(
        [
            weights @ np.abs(problem.kernel.matrix(vectors, problem.points[tile]))
            for tile in tiles(len(used), len(beta))
        ]
    )
    return float((noise + np.minimum(urgency(problem, beta, residual), 0)).max())
