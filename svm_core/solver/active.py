"""The active set: the variables that may still move, and the moves that improve them.

Most variables soon settle at a bound. Leaving them out shortens every step and every kernel row.
"""

import numpy as np

from svm_core.arrays import Floats, Ints, largest
from svm_core.compiled import compiled_sums
from svm_core.kernels import Linear
from svm_core.optimality import kkt_violation, urgency
from svm_core.problems import Problem
from svm_core.solver import rows
from svm_core.solver.newton import newton_step
from svm_core.solver.schedule import Schedule
from svm_core.solver.smo import take_steps

SMALL = 400  # A set this small is not worth shrinking.
EXACT = 1e-9  # the violation that polishing aims for


def _unsettled(urgencies: Floats, violation: float) -> int:
    """How many variables want to move, or nearly do."""
    return int(np.count_nonzero(urgencies > -0.2 * violation))


@compiled_sums
def _gain(beta: Floats, residual: Floats, new_beta: Floats, new_residual: Floats) -> float:
    """The rise in the dual value between two states."""
    twice = 0.0
    for k in range(len(beta)):
        twice += (new_beta[k] - beta[k]) * (new_residual[k] + residual[k])
    return twice / 2


def choose(
    problem: Problem, beta: Floats, residual: Floats, violation: float, schedule: Schedule
) -> tuple[Ints, float]:
    """The variables to work on next, and a violation below which working on them is wasted."""
    if len(beta) <= SMALL:
        return np.arange(len(beta)), 0.0
    urgencies = urgency(problem, beta, residual)
    count = max(int(1.2 * _unsettled(urgencies, violation)), SMALL // 2)
    free = problem.free(beta)
    sample = int(12 * len(beta) ** 0.5) + int(np.count_nonzero(free))
    if not isinstance(problem.kernel, Linear) or count <= sample:
        return np.sort(largest(urgencies, count)), 0.0
    # Through w, a linear kernel updates all residuals at once, so many small sets are cheapest.
    # The worst violators lie together and are mended together; a random share spreads the work.
    priority = urgencies * schedule.rng.random(len(beta))
    priority[free] = violation
    for side in (beta < problem.upper, beta > problem.lower):
        for g in range(problem.groups):
            priority[np.where(side & (problem.group == g), urgencies, -np.inf).argmax()] = np.inf
    return np.sort(largest(priority, sample)), violation / 20


class ActiveSet:
    """Part of a problem, with its own copy of beta and the residual, and its own row cache."""

    def __init__(
        self, problem: Problem, beta: Floats, residual: Floats, cache: rows.Rows | Floats
    ) -> None:
        """`cache` is a row cache for this very problem, or else the memory for a new one."""
        self.problem, self.beta, self.residual = problem, beta, residual
        self.K = cache if isinstance(cache, rows.Rows) else rows.empty_cache(problem, cache)
        self.violation = np.inf
        self._steps = self._free_count = 0
        self._bounds = problem.lower, problem.upper

    def should_shrink(self, whole: Problem) -> bool:
        """Whether half of the variables have settled, and the work so far justifies a new set.

        A new set costs about one whole kernel row for each free variable.
        """
        size, (n, features) = len(self.beta), whole.points.shape
        if size <= SMALL or self._steps * size < self._free_count * n * (1 + features / 10):
            return False
        return _unsettled(self._urgencies(), self.violation) < size / 2

    def smo(self, tol: float, budget: int) -> int:
        """Take a short run of SMO steps, and return their number."""
        problem, beta, residual = self.problem, self.beta, self.residual
        budget = min(budget, max(50, 60_000 // len(beta), 3 * self._free_count // 2))
        if self.K.by_batch:
            added = rows.add_batch(self.K, problem.kernel, self._urgencies(), beta < problem.upper)
            budget = min(budget, max(added, 25)) if added else budget
            missing = self.K.slot < 0  # Bounds equal to beta hold these variables still.
            self._bounds = (
                np.where(missing, beta, problem.lower),
                np.where(missing, beta, problem.upper),
            )
        steps, self.violation = take_steps(
            self.K, beta, residual, *self._bounds, problem.group, tol, budget
        )
        if self.K.by_batch and self.violation <= tol:
            self.violation = kkt_violation(problem, beta, residual)
        return steps

    def advance(self, tol: float, budget: int, schedule: Schedule) -> int:
        """A run of SMO steps, then a Newton step if one is due. Return the SMO steps."""
        size, before = len(self.beta), (self.beta.copy(), self.residual.copy())
        steps = self.smo(tol, budget)
        if self.violation <= tol or not steps:
            return steps
        schedule.record_smo(steps, size, self._gain_since(*before))
        free = self._free()
        self._steps, self._free_count = self._steps + steps, len(free)
        count = len(free) if size <= SMALL else min(len(free), schedule.most_variables)
        if schedule.is_due(count, size):
            before = self.beta.copy(), self.residual.copy()
            legs = self._newton(
                free if count == len(free) else schedule.rng.choice(free, count, False)
            )
            schedule.record_newton(count, size, legs, self._gain_since(*before))
        return steps

    def polish(self) -> int:
        """Go from "within tol" to the exact optimum, where that is cheap. Return the SMO steps."""
        steps = 0
        for _ in range(4):
            free = self._free()
            if self.violation <= EXACT or len(free) > 128:
                break
            self._newton(free)
            steps += self.smo(EXACT, 10)
        return steps

    def _newton(self, free: Ints) -> int:
        return newton_step(
            self.K, free, self.beta, self.residual, *self._bounds, self.problem.group
        )

    def _free(self) -> Ints:
        lower, upper = self._bounds
        return ((lower < self.beta) & (self.beta < upper)).nonzero()[0]

    def _urgencies(self) -> Floats:
        return urgency(self.problem, self.beta, self.residual)

    def _gain_since(self, beta: Floats, residual: Floats) -> float:
        return _gain(beta, residual, self.beta, self.residual)
