"""The one problem that the solver knows, and the builder that states an SVM in its terms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svm_core.arrays import EPSILON, Bools, Floats, Ints
from svm_core.kernels import Kernel


@dataclass(frozen=True)
class Problem:
    """Minimise beta'K beta / 2 - target'beta, with lower <= beta <= upper.

    The sum of beta over each group stays what it is in `start`.
    """

    kernel: Kernel
    points: Floats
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
        """max K(x, x), which bounds every value of a positive semi-definite kernel."""
        return float(np.abs(self.diagonal).max())

    @cached_property
    def update_error(self) -> float:
        """The most that rounding can add to a residual when one variable crosses its whole box."""
        return EPSILON * self.largest_kernel_value * float((self.upper - self.lower).max())

    @cached_property
    def is_hard_margin(self) -> bool:
        return bool(np.isinf(self.upper - self.lower).all())

    def residual(self, beta: Floats) -> Floats:
        """target - K beta, computed afresh. It is the direction of steepest descent."""
        used = beta.nonzero()[0]
        if not len(used):
            return self.target.copy()
        return self.target - self.kernel.weighted_sum(beta[used], self.points[used], self.points)

    def part(self, chosen: Ints) -> "Problem":
        """The chosen variables, in order. The others stay fixed, and act through the residual."""
        if len(chosen) == len(self.target):
            return self
        arrays = (self.points, self.target, self.lower, self.upper, self.start, self.group)
        return Problem(self.kernel, *(array[chosen] for array in arrays))  # type: ignore[arg-type]

    def free(self, beta: Floats) -> Bools:
        """Which variables lie strictly between their bounds."""
        return (self.lower < beta) & (beta < self.upper)


def classification(kernel: Kernel, X: Floats, y: Floats, C: Floats) -> Problem:
    """The dual of C-SVC for y = -1 or +1, with one C for each point; infinite for a hard margin.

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
