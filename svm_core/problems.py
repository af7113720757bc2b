"""The one problem that the solver knows, and the builders that state each SVM in its terms."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svm_core.arrays import EPSILON, Bools, Floats, Ints
from svm_core.kernels import Kernel, Linear
from svm_core.points import Points

MANY_VECTORS = 1000  # From so many support vectors, it pays to use the symmetry of K.


@dataclass(frozen=True)
class Problem:
    """Minimise beta'K beta / 2 - target'beta, with lower <= beta <= upper.

    The sum of beta over each group stays what it is in `start`.
    """

    kernel: Kernel
    points: Points
    target: Floats
    lower: Floats
    upper: Floats
    start: Floats
    group: Ints  # numbered from 0

    @cached_property
    def groups(self) -> int:
        return int(self.group.max()) + 1

    @cached_property
    def diagonal(self) -> Floats:
        return self.kernel.diagonal(self.points)

    @cached_property
    def largest_kernel_value(self) -> float:
        """Return max K(x, x), which bounds every value of a positive semi-definite kernel."""
        return float(np.abs(self.diagonal).max())

    @cached_property
    def update_error(self) -> float:
        """Return the most that rounding can add to a residual as one variable crosses its box."""
        return EPSILON * self.largest_kernel_value * float((self.upper - self.lower).max())

    @cached_property
    def is_hard_margin(self) -> bool:
        return bool(np.isinf(self.upper - self.lower).all())

    def residual(self, beta: Floats) -> Floats:
        """Compute target - K beta afresh. It is the direction of steepest descent."""
        used = beta.nonzero()[0]
        if not len(used):
            return self.target.copy()
        weights, vectors = beta[used], self.points[used]
        if len(used) < MANY_VECTORS or isinstance(self.kernel, Linear):
            return self.target - self.kernel.weighted_sum(weights, vectors, self.points)
        residual, others = self.target.copy(), (beta == 0).nonzero()[0]
        residual[used] -= self.kernel.sum_at_own_points(weights, vectors)
        residual[others] -= self.kernel.weighted_sum(weights, vectors, self.points[others])
        return residual

    def part(self, chosen: Ints) -> "Problem":
        """Return the problem of the chosen variables. The others act through the residual."""
        if len(chosen) == len(self.target):
            return self
        arrays = (self.points, self.target, self.lower, self.upper, self.start, self.group)
        return Problem(self.kernel, *(array[chosen] for array in arrays))  # type: ignore[arg-type]

    def scaled(self, factor: float) -> "Problem":
        """Return the problem whose beta and f are this one's times `factor`."""
        if factor == 1:
            return self
        arrays = (factor * array for array in (self.target, self.lower, self.upper, self.start))
        return Problem(self.kernel, self.points, *arrays, self.group)  # type: ignore[arg-type,call-arg]

    def free(self, beta: Floats) -> Bools:
        """Mark the variables that lie strictly between their bounds."""
        return (self.lower < beta) & (beta < self.upper)


def classification(kernel: Kernel, X: Points, y: Floats, C: Floats) -> Problem:
    """State the dual of C-SVC for y = -1 or +1. Each point has its own C, which may be infinite.

    In the signed variables beta = y * alpha, the labels move from the objective to the bounds.
    """
    return Problem(
        kernel,
        points=X,
        target=y,
        lower=np.where(y > 0, 0.0, -C),
        upper=np.where(y > 0, C, 0.0),
        start=np.zeros(len(y)),
        group=np.zeros(len(y), dtype=np.intp),
    )


def nu_classification(kernel: Kernel, X: Points, y: Floats, weights: Floats, nu: float) -> Problem:
    """State nu-SVC: each class's alphas add up to nu n / 2, and raising them earns nothing."""
    start, total = np.zeros(len(y)), nu * weights.sum() / 2
    for sign in (1, -1):
        start[y == sign] = sign * filled(weights[y == sign], total)
    boxes = classification(kernel, X, y, weights)
    return replace(boxes, target=np.zeros(len(y)), start=start, group=(y < 0).astype(np.intp))


def regression(kernel: Kernel, X: Points, z: Floats, C: Floats, epsilon: float) -> Problem:
    """State SVR. Each point comes twice: it pulls f up to z - epsilon, and down to z + epsilon."""
    walls = np.repeat([1.0, -1.0], len(z))
    boxes = classification(kernel, X[np.tile(np.arange(len(z)), 2)], walls, np.tile(C, 2))
    return replace(boxes, target=np.tile(z, 2) - epsilon * walls)


def nu_regression(kernel: Kernel, X: Points, z: Floats, C: Floats, nu: float) -> Problem:
    """State nu-SVR.

    The pulls each way add up to C nu n / 2, and the offsets differ by 2 epsilon.
    """
    pulls, group = filled(C, nu * C.sum() / 2), np.repeat([0, 1], len(z))
    return replace(regression(kernel, X, z, C, 0.0), start=np.r_[pulls, -pulls], group=group)


def one_class(kernel: Kernel, X: Points, weights: Floats, nu: float) -> Problem:
    """State the one-class SVM, which seeks the shortest w whose alphas add up to nu n."""
    boxes = classification(kernel, X, np.ones(len(weights)), weights)
    return replace(boxes, target=np.zeros(len(weights)), start=filled(weights, nu * weights.sum()))


def filled(room: Floats, total: float) -> Floats:
    """Pour a total into the variables one after another, and return how much each holds."""
    poured = np.clip(total - (room.cumsum() - room), 0, room)
    # Rounding must not leave a variable just off its bound, where it would count as free.
    rounding = 1e-12 * total
    return np.where(poured <= rounding, 0.0, np.where(poured >= room - rounding, room, poured))
