"""The dual in exact arithmetic, which finishes what the solver's floats began.

    maximise target'beta - beta'K beta / 2,  with lower <= beta <= upper and sum(beta) = 0

Once it is known which variables are free, the KKT conditions are linear equations. The solver has
nearly always found that set, so one round is enough. If not, variables leave and join it.
"""

from fractions import Fraction
from math import inf

import numpy as np

from svm_core.pauses import pause
from svm_playground.features.by_hand.surds import Exact, ExactArray

MOST_ROUNDS = 150


class UnboundedError(Exception):
    """Along `ray`, w stays the same, no bound is ever met, and the objective does not fall."""

    def __init__(self, ray: ExactArray) -> None:
        self.ray = ray


def zeros(count: int) -> ExactArray:
    return np.full(count, Fraction(0))


def balanced(beta: ExactArray, lower: ExactArray, upper: ExactArray) -> ExactArray:
    """Move beta within its bounds until its sum is 0, if it can be. Free variables move first."""
    beta = beta.copy()
    for k in sorted(range(len(beta)), key=lambda k: beta[k] in (lower[k], upper[k])):
        beta[k] = min(max(beta[k] - beta.sum(), lower[k]), upper[k])
    return beta


def room(
    beta: ExactArray, direction: ExactArray, lower: ExactArray, upper: ExactArray
) -> Exact | float:
    """Return how many steps along the direction lead to the first bound."""
    ends = np.where(direction > 0, upper, lower)
    moving = [k for k in direction.nonzero()[0] if abs(ends[k]) != inf]
    return min(((ends[k] - beta[k]) / direction[k] for k in moving), default=inf)


def maximise(
    K: ExactArray, target: ExactArray, lower: ExactArray, upper: ExactArray, beta: ExactArray
) -> ExactArray | None:
    """Improve a feasible beta until it meets the KKT conditions. Return None if rounds run out."""
    joining: list[int] = []
    for _ in range(MOST_ROUNDS):
        free = sorted({*((lower < beta) & (beta < upper)).nonzero()[0].tolist(), *joining})
        direction, is_flat = _direction(K, target - K @ beta, free)
        limit, joining = room(beta, direction, lower, upper), []
        if is_flat and limit == inf:
            raise UnboundedError(direction)
        if is_flat or limit < 1:
            beta = beta + direction * limit
            continue
        beta = beta + direction
        residual = target - K @ beta
        riser = max((beta < upper).nonzero()[0], key=residual.__getitem__, default=None)
        faller = min((beta > lower).nonzero()[0], key=residual.__getitem__, default=None)
        if riser is None or faller is None or residual[riser] <= residual[faller]:
            return beta
        joining = [int(riser), int(faller)]
        if len(offsets := residual[(lower < beta) & (beta < upper)]):  # These all equal b.
            joining = [max(joining, key=lambda k: abs(residual[k] - offsets[0]))]
    return None


def _direction(K: ExactArray, residual: ExactArray, free: list[int]) -> tuple[ExactArray, bool]:
    """Return the step that gives the free variables equal residuals, and False.

    If their equations are singular, return a direction that leaves w alone and is not downhill, and
    True.
    """
    direction = zeros(len(K))
    if len(free) < 2:
        return direction, False
    first, *rest = free  # The first takes up the others' changes, which keeps the sum at 0.
    rows = K[rest] - K[first]
    curvature = rows[:, rest] - rows[:, [first]]
    direction[rest], is_flat = _solve(curvature, residual[rest] - residual[first])
    direction[first] = -direction.sum()
    return -direction if is_flat and residual @ direction < 0 else direction, is_flat


def _solve(A: ExactArray, right: ExactArray) -> tuple[ExactArray, bool]:
    """Solve A u = right by Gauss's elimination, and return u and False.

    If A is singular, return a u with A u = 0, and True.
    """
    rows, size = np.column_stack([A, right]), len(A)
    rank = 0
    while rank < size and len(pivots := rank + rows[rank:, rank].nonzero()[0]):
        pause()
        rows[[rank, pivots[0]]] = rows[[pivots[0], rank]]
        rows[rank, rank:] /= rows[rank, rank]
        rows[rank + 1 :, rank:] -= np.outer(rows[rank + 1 :, rank], rows[rank, rank:])
        rank += 1
    u = zeros(size + 1)
    u[rank] = Fraction(-1)  # Write the first column without a pivot in terms of those before it.
    for k in reversed(range(rank)):
        u[k] = -(rows[k, k + 1 :] @ u[k + 1 :])
    return u[:size], rank < size
