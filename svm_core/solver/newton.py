"""Newton steps: move all the free variables at once, where SMO would need many small steps.

One free variable of each group is its anchor, and moves opposite to the others so that the group's
sum stays fixed. For the others, the movers, the minimum is then the solution of a linear system.
We walk towards it, and whenever a mover reaches a bound we pin it there and solve again.
"""

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.compiled import compiled, compiled_sums
from svm_core.solver.row_cache import Rows, row, subtract

# Shares of the diagonal, added until the system can be factored. With low-rank kernels it is
# singular, and the smaller the ridge, the further one step can travel.
RIDGES = (2e-15, 1e-13, 1e-10)


@compiled
def newton_step(
    K: Rows, free: Ints, beta: Floats, residual: Floats, lower: Floats, upper: Floats, group: Ints
) -> None:
    """Improve `beta[free]` in place, keeping residual = target - K beta.

    Each leg of the walk is a line search, so the objective never rises.
    """
    block = np.empty((len(free), len(free)))
    for p, i in enumerate(free):
        K_i = row(K, i, keep=i)
        for q, j in enumerate(free):
            block[p, q] = K_i[j]
    moved = beta[free]
    _descend(block, moved, residual[free], lower[free], upper[free], group[free])
    for p, i in enumerate(free):
        subtract(residual, moved[p] - beta[i], row(K, i, keep=i))
        beta[i] = moved[p]


@compiled
def _descend(
    K: Floats, beta: Floats, residual: Floats, lower: Floats, upper: Floats, group: Ints
) -> None:
    """Minimise over the free variables alone. A new walk starts when an anchor meets a bound."""
    anchor_stopped = len(beta) > 1
    while anchor_stopped:
        movers, anchors = _movers_and_anchors(beta, lower, upper, group)
        size = len(movers)
        hessian, gradient, scale = np.empty((size, size)), np.empty(size), np.empty(size)
        for p in range(size):
            i, a = movers[p], anchors[p]
            gradient[p] = residual[i] - residual[a]
            scale[p] = abs(K[i, i]) + abs(K[a, a])
            for q in range(size):
                j, c = movers[q], anchors[q]
                hessian[p, q] = (K[i, j] - K[a, j]) - (K[i, c] - K[a, c])
        factor = _cholesky(hessian, scale)
        if not len(factor):
            break
        before = beta.copy()
        anchor_stopped = _walk(hessian, factor, gradient, movers, anchors, beta, lower, upper)
        for i in range(len(beta)):
            subtract(residual, beta[i] - before[i], K[i])


@compiled
def _movers_and_anchors(
    beta: Floats, lower: Floats, upper: Floats, group: Ints
) -> tuple[Ints, Ints]:
    """Return the movers, and each one's anchor: the variable of its group with the most room."""
    n = len(beta)
    room, anchor = np.empty(n), np.full(group.max() + 1, -1)
    for k in range(n):
        room[k] = min(beta[k] - lower[k], upper[k] - beta[k])
        if anchor[group[k]] < 0 or room[k] > room[anchor[group[k]]]:
            anchor[group[k]] = k
    movers, anchors, count = np.empty(n, np.intp), np.empty(n, np.intp), 0
    for k in range(n):
        if room[k] > 0 and k != anchor[group[k]]:
            movers[count], anchors[count] = k, anchor[group[k]]
            count += 1
    return movers[:count], anchors[:count]


@compiled
def _cholesky(hessian: Floats, scale: Floats) -> Floats:
    """Return the upper triangular R with R'R = hessian + ridge, or an empty one if none exists."""
    for ridge in RIDGES:
        ridged = hessian.copy()
        for p in range(len(scale)):
            ridged[p, p] += ridge * scale[p]
        try:
            return np.linalg.cholesky(ridged).T.copy()  # type: ignore[return-value,unused-ignore]
        except Exception:  # numba can catch nothing narrower.
            continue
    return np.empty((0, 0))


@compiled_sums
def _walk(
    hessian: Floats,
    factor: Floats,
    gradient: Floats,
    movers: Ints,
    anchors: Ints,
    beta: Floats,
    lower: Floats,
    upper: Floats,
) -> bool:
    """Walk to the minimum. Return whether an anchor cut the walk short."""
    size = len(movers)
    moving = np.ones(size)
    for _ in range(size):
        direction = _solve(factor, gradient, moving)
        bend = hessian @ direction
        slope, curvature = gradient @ direction, bend @ direction
        velocity = np.zeros(len(beta))
        for p in range(size):
            velocity[movers[p]] = direction[p]
            velocity[anchors[p]] -= direction[p]

        # Stop at the lowest point along this line or at the first bound, whichever is nearer.
        length, stopped = slope / curvature if curvature > 0 else np.inf, -1
        for k in range(len(beta)):
            if velocity[k] != 0:
                reach = ((upper[k] if velocity[k] > 0 else lower[k]) - beta[k]) / velocity[k]
                if reach < length:
                    length, stopped = reach, k
        if not slope > 0:
            return False
        if length == np.inf:  # A hard margin can descend for ever. One long stride shows that.
            length = 1.0
        for k in range(len(beta)):
            beta[k] = min(max(beta[k] + length * velocity[k], lower[k]), upper[k])
        if stopped < 0:
            return False
        beta[stopped] = upper[stopped] if velocity[stopped] > 0 else lower[stopped]
        for p in range(size):
            if anchors[p] == stopped:
                return True
            gradient[p] -= length * bend[p]
            if movers[p] == stopped:
                moving[p] = 0.0
                _pin(factor, p)
    return False


@compiled_sums
def _solve(R: Floats, gradient: Floats, moving: Floats) -> Floats:
    """Solve R'R x = gradient, with x = 0 for pinned movers."""
    x = gradient * moving
    for p in range(len(x)):
        x[p] /= R[p, p]
        value, row, later = x[p], R[p, p + 1 :], x[p + 1 :]
        for q in range(len(row)):
            later[q] -= value * row[q]
    for p in range(len(x) - 1, -1, -1):
        value, row, later = x[p], R[p, p + 1 :], x[p + 1 :]
        for q in range(len(row)):
            value -= row[q] * later[q]
        x[p] = value / R[p, p]
    return x


@compiled
def _pin(R: Floats, pinned: int) -> None:
    """Take one mover out of the factor by rotations, in n^2 operations; a new one takes n^3."""
    spare = R[pinned].copy()
    for p in range(len(R)):
        R[pinned, p] = R[p, pinned] = 0.0
    R[pinned, pinned] = 1.0
    for p in range(pinned + 1, len(R)):
        radius = np.hypot(R[p, p], spare[p])
        cos, sin = R[p, p] / radius, spare[p] / radius
        row, rest = R[p, p:], spare[p:]
        for q in range(len(row)):
            row[q], rest[q] = cos * row[q] + sin * rest[q], cos * rest[q] - sin * row[q]
