"""The active set: the variables that may still move.

Most variables soon settle at a bound. Leaving them out shortens every step and every kernel row.
"""

import numpy as np

from svm_core.arrays import Floats, Ints, largest
from svm_core.kernels import Linear
from svm_core.optimality import kkt_violation, urgency
from svm_core.points import Columns
from svm_core.problems import Problem
from svm_core.solver import moves, row_cache
from svm_core.solver.smo import take_steps

SMALL = 400  # A set this small is not worth shrinking.
NEAR = 0.2  # A variable is unsettled if less than this share of the violation holds it still.
SPARE = 1.2  # A new set has this many variables for each unsettled one.
SHRINKS_AT = 0.5  # A set is replaced when its unsettled share falls below this.
SAMPLE_FACTOR = 12  # A linear kernel's sample has this many variables times sqrt(n).
SAMPLE_GAIN = 20  # Work on a sample ends when its violation has fallen by this factor.
CHANGE_COST = 200_000  # Python's part in changing the set, in steps times variables
STEPS_FOR_EACH_ROW, SHORTEST_BATCH_RUN = 2, 25  # After a batch of rows, before the next is chosen.


def _unsettled(urgencies: Floats, violation: float) -> int:
    """Count the variables that want to move, or nearly do."""
    return int(np.count_nonzero(urgencies > -NEAR * violation))


class ActiveSet:
    """A problem or part of one, with its beta, its residual and a row cache."""

    def __init__(self, problem: Problem, beta: Floats, residual: Floats, K: row_cache.Rows) -> None:
        self.problem, self.K = problem, K
        self.move_to(beta, residual)
        self.steps = 0  # since it was chosen
        self._columns = Columns(problem.points)

    def move_to(self, beta: Floats, residual: Floats) -> None:
        self.beta, self.residual = beta, residual
        self.violation = kkt_violation(self.problem, beta, residual)

    def advance(self, tol: float, budget: int, earlier_steps: int) -> int:
        """Compute a batch of rows if need be, and take a short run. Return its SMO steps."""
        if self.K.by_batch and budget and self.violation > tol:
            can_rise, kernel = self.beta < self.problem.upper, self.problem.kernel
            if added := row_cache.add_batch(
                self.K, kernel, self._columns, self._urgencies(), can_rise
            ):
                budget = min(budget, max(STEPS_FOR_EACH_ROW * added, SHORTEST_BATCH_RUN))
        if self.K.is_rough:
            length = min(budget, max(len(self.beta) // 4, SHORTEST_BATCH_RUN))
            return self._record(*take_steps(*self._arrays(), tol, length))
        return self._record(*moves.run(*self._arrays(), tol, budget, earlier_steps))

    def polish(self) -> int:
        return self._record(*moves.polish(*self._arrays(), self.violation))

    def should_shrink(self, whole: "ActiveSet") -> bool:
        """Tell whether enough variables have settled, and the work so far justifies a new set.

        A new set costs about one whole row for each free variable.
        """
        size = len(self.beta)
        if size <= SMALL:
            return False
        free = np.count_nonzero(self.problem.free(self.beta))
        if self.K.is_rough and free < len(self.K.table):  # Their rows are dear, and all fit.
            return False
        if self.steps * size < free * len(whole.beta) + CHANGE_COST:
            return False
        return _unsettled(self._urgencies(), self.violation) < SHRINKS_AT * size

    def choose(self, seed: int) -> tuple[Ints, float]:
        """Return the variables to work on next, and the violation at which to leave them."""
        problem, beta, n = self.problem, self.beta, len(self.beta)
        urgencies, free = self._urgencies(), problem.free(beta)
        count = max(int(SPARE * _unsettled(urgencies, self.violation)), SMALL // 2)
        sample = int(SAMPLE_FACTOR * n**0.5) + int(np.count_nonzero(free))
        if not isinstance(problem.kernel, Linear) or count <= sample:
            return np.sort(largest(urgencies, count if count < SPARE * SHRINKS_AT * n else n)), 0.0
        # Through w, a linear kernel updates all residuals at once, so many small sets are cheapest.
        # The worst violators lie together and are mended together; a random share spreads the work.
        priority = urgencies * np.random.default_rng(seed).random(n)
        priority[free] = self.violation
        for side in (beta < problem.upper, beta > problem.lower):
            for g in range(problem.groups):
                worst = np.where(side & (problem.group == g), urgencies, -np.inf).argmax()
                priority[worst] = np.inf
        return np.sort(largest(priority, sample)), self.violation / SAMPLE_GAIN

    def part(self, chosen: Ints, memory: Floats) -> "ActiveSet":
        """Make a set of the chosen variables. It shares `memory`, which starts with our rows.

        If there is room for both, our rows stay: the new set copies from them, and so does `merge`.
        """
        if len(chosen) == len(self.beta):
            self.steps = 0
            return self
        problem, beta = self.problem.part(chosen), self.beta[chosen]
        free, spare = problem.free(beta).nonzero()[0], memory[row_cache.used_memory(self.K) :]
        if len(spare) < len(chosen) * min(2 * len(free) + SMALL, len(chosen)):
            self.K, spare = row_cache.empty_cache(self.problem, memory), memory
        K = row_cache.empty_cache(problem, spare)
        row_cache.inherit(K, self.K, chosen, free)
        return ActiveSet(problem, beta, self.residual[chosen], K)

    def merge(self, chosen: Ints, part: "ActiveSet") -> None:
        """Take over the variables of a part, and update the residual of all the others."""
        if part is self:
            return
        kernel, points = self.problem.kernel, self.problem.points
        change = part.beta - self.beta[chosen]
        is_held = self.K.slot[chosen] >= 0
        held, missing = (((change != 0) & which).nonzero()[0] for which in (is_held, ~is_held))
        row_cache.subtract_rows(self.K, chosen[held], change[held], self.residual)
        if len(missing):
            # Through w, updating every residual costs less than copying the other points.
            is_linear = isinstance(kernel, Linear)
            others = slice(None) if is_linear else np.delete(np.arange(len(self.beta)), chosen)
            self.residual[others] -= kernel.weighted_sum(
                change[missing], part.problem.points[missing], points[others]
            )
        self.beta[chosen], self.residual[chosen] = part.beta, part.residual
        self.violation = kkt_violation(self.problem, self.beta, self.residual)

    def _record(self, steps: int, violation: float) -> int:
        """Note a move's steps and violation. The move could not judge variables without rows."""
        self.steps, self.violation = self.steps + steps, violation
        if self.K.by_batch:
            self.violation = kkt_violation(self.problem, self.beta, self.residual)
        return steps

    def _arrays(self) -> tuple[row_cache.Rows, Floats, Floats, Floats, Floats, Ints]:
        problem = self.problem
        return self.K, self.beta, self.residual, problem.lower, problem.upper, problem.group

    def _urgencies(self) -> Floats:
        return urgency(self.problem, self.beta, self.residual)
