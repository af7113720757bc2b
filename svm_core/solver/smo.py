"""The fast pair loop. It takes the steps of `textbook.py`, with rows of K on demand.

    minimise beta'K beta / 2 - target'beta,  lower <= beta <= upper,  each group's sum fixed

Raising beta[i] and lowering beta[j] by the same amount t keeps their group's sum. It changes the
objective by `curvature * t^2 / 2 - gap * t`, a parabola whose lowest point is t = gap / curvature.
The pair is chosen as in Fan, Chen and Lin (2005).
"""

import numpy as np

from svm_core.arrays import Bytes, Floats, Ints
from svm_core.compiled import NOBODY, compiled, index_of, ranked, ranked_ratio
from svm_core.solver.row_cache import Rows, is_at_hand, row

BURST = 8  # steps in one group, between two searches for the widest gap
# Free variables zigzag. Going past the lowest point saves steps, and any factor below 2 descends.
# The first steps of a call do not, so that a tiny problem gets its exact answer.
OVERSHOOT = 1.4


@compiled
def take_steps(
    K: Rows,
    beta: Floats,
    residual: Floats,
    lower: Floats,
    upper: Floats,
    group: Ints,
    tol: float,
    budget: int,
) -> tuple[int, float]:
    """Improve beta in place, keeping residual = target - K beta. Return steps and violation."""
    steps, level, groups = 0, residual[0], int(group.max()) + 1
    # Each variable's group if it can move that way, or else -1. Bytes are quick to scan.
    rises, falls = np.empty(len(beta), np.int8), np.empty(len(beta), np.int8)
    for k in range(len(beta)):
        rises[k] = group[k] if (beta[k] < upper[k]) & is_at_hand(K, k) else -1
        falls[k] = group[k] if (beta[k] > lower[k]) & is_at_hand(K, k) else -1

    while True:
        i, violation = widest_gap(residual, rises, falls, groups, level)
        if violation <= tol or steps >= budget:
            return steps, violation
        g = rises[i]
        for _ in range(min(BURST, budget - steps)):
            K_i, level = row(K, i, keep=i), residual[i]
            j = best_partner(i, K_i, K.diagonal, residual, falls, g)
            if j < 0:
                break
            K_j = row(K, j, keep=i)

            gap = residual[i] - residual[j]
            room_i, room_j = upper[i] - beta[i], beta[j] - lower[j]
            is_zigzag = steps >= BURST and falls[i] == g and rises[j] == g
            stride = OVERSHOOT if is_zigzag else 1.0
            move = min(stride * gap / curvature(K_i[i], K_j[j], K_i[j]), room_i, room_j)

            # Land on a bound exactly, so that "alpha is 0" and "alpha is C" need no tolerance.
            beta[i] = upper[i] if move == room_i else beta[i] + move
            beta[j] = lower[j] if move == room_j else beta[j] - move
            rises[i], falls[i] = -1 if beta[i] >= upper[i] else g, g
            rises[j], falls[j] = g, -1 if beta[j] <= lower[j] else g
            i = update_residual(residual, move, K_i, K_j, rises, g, level)
            steps += 1
            if gap <= tol:
                break


@compiled
def curvature(Kii: float, Kjj: float, Kij: float) -> float:
    """Return the squared distance of two points in feature space, kept above zero."""
    distance, least = Kii + Kjj - 2 * Kij, 2e-15 * abs(Kii) + 1e-100
    return distance if distance > least else least


@compiled
def widest_gap(
    residual: Floats, rises: Bytes, falls: Bytes, groups: int, level: float
) -> tuple[int, float]:
    """Return the variable that most wants to rise, and its widest gap to one that can fall.

    Ranks keep eight digits, so residuals are measured from a `level` near the contenders.
    """
    i, violation = 0, 0.0
    for g in range(groups):
        top = bottom = NOBODY
        for k in range(len(residual)):
            rank = ranked(residual[k] - level, k)
            top = max(top, rank if rises[k] == g else NOBODY)
            bottom = max(bottom, ~rank if falls[k] == g else NOBODY)
        if min(top, bottom) > NOBODY:
            gap = residual[index_of(top)] - residual[index_of(~bottom)]
            if gap > violation:
                i, violation = index_of(top), gap
    return i, violation


@compiled
def best_partner(
    i: int, K_i: Floats, diagonal: Floats, residual: Floats, falls: Bytes, g: int
) -> int:
    """Return the variable whose fall gains most as i rises, by gap^2 / curvature, or else -1."""
    best = NOBODY
    for j in range(len(residual)):
        gap = residual[i] - residual[j]
        gain = ranked_ratio(gap * gap, curvature(diagonal[i], diagonal[j], K_i[j]), j)
        best = max(best, gain if (gap > 0) & (falls[j] == g) else NOBODY)
    return index_of(best) if best > NOBODY else -1


@compiled
def update_residual(
    residual: Floats, move: float, K_i: Floats, K_j: Floats, rises: Bytes, g: int, level: float
) -> int:
    """Account for a move. The same pass finds the group's next riser, and returns it."""
    top = NOBODY
    for k in range(len(residual)):
        value = residual[k] - move * (K_i[k] - K_j[k])
        residual[k], rank = value, ranked(value - level, k)
        top = max(top, rank if rises[k] == g else NOBODY)
    return index_of(top)
