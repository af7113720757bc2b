"""One problem at a rising series of C, for much less than the price of solving each alone.

Each answer is the next one's start, and a small problem's kernel matrix is computed only once.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from svm_core.arrays import Floats
from svm_core.optimality import kkt_violation
from svm_core.problems import Problem
from svm_core.solver import rows
from svm_core.solver.active import ActiveSet
from svm_core.solver.driver import Watcher, confirm, solve
from svm_core.solver.schedule import Schedule
from svm_core.solver.solution import Solution, Status

MOST_VARIABLES = 2000  # whose whole matrix is kept: 32 MB. More get the solver's bounded cache.
MOST_STEPS = 20_000  # on that matrix. A harder problem needs the outer loop's safeguards.


def along_C(
    unit: Problem, Cs: Iterable[float], tol: float = 1e-3, watch: Watcher | None = None
) -> Iterator[Solution]:
    """Solve `unit`, which is stated for C = 1, at each C in turn."""
    table = _Table(unit) if len(unit.target) <= MOST_VARIABLES else None
    last: Solution | None = None
    for C in Cs:
        problem = replace(unit, lower=C * unit.lower, upper=C * unit.upper, start=C * unit.start)
        if last is None:
            residual = problem.residual(problem.start)
        else:
            start, residual = _warm_start(problem, last)
            problem = replace(problem, start=start)
        if table:
            last = table.solve(problem, residual, tol, watch)
        else:
            last = solve(problem, tol, watch=watch)
        yield last


def _warm_start(problem: Problem, last: Solution) -> tuple[Floats, Floats]:
    """A start and its residual: the last answer, grown with its box unless little of it was at C.

    A group whose sum is not zero leaves no choice, since that sum grows with C.
    """
    free = np.count_nonzero(last.problem.free(last.beta))
    at_C = np.count_nonzero(last.beta) - free
    if 2 * at_C <= free and not problem.start.any():
        return last.beta, last.residual.copy()
    old, new = (box.upper - box.lower for box in (last.problem, problem))
    residual = problem.target - new[0] / old[0] * (problem.target - last.residual)
    return last.beta / old * new, residual  # Dividing first lands on the new bounds exactly.


class _Table:
    """A row cache that is full from the start, and a schedule that learns from C to C."""

    def __init__(self, problem: Problem) -> None:
        points, order = problem.points, np.arange(len(problem.points))
        self.matrix = problem.kernel.matrix(points, points)
        self.K = rows.empty_cache(problem, self.matrix.ravel())._replace(
            features=points.T.copy(), table=self.matrix, slot=order, owner=order
        )
        self.schedule, self.updates = Schedule(), len(order)

    def solve(
        self, problem: Problem, residual: Floats, tol: float, watch: Watcher | None
    ) -> Solution:
        beta, steps = problem.start.copy(), 0
        active = ActiveSet(problem, beta, residual, self.matrix.ravel())
        active.K = self.K
        self.schedule.restart()
        while active.violation > tol and steps < MOST_STEPS:
            steps += max(active.advance(tol, MOST_STEPS, self.schedule), 1)
            frame = Solution(problem, beta, residual, steps, active.violation, Status.UNFINISHED)
            if watch and watch(frame):
                return frame
        self.updates += steps
        if not self.updates * problem.update_error < tol / 1000:  # Rounding could have added up.
            residual = problem.target - self.matrix @ beta
        violation = kkt_violation(problem, beta, residual)
        if not violation <= tol:
            return solve(replace(problem, start=beta), tol, watch=watch)
        status = confirm(problem, beta, residual, tol)
        return Solution(problem, problem.onto_bounds(beta), residual, steps, violation, status)
