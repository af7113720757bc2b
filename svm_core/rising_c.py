"""Solving one problem at a rising series of C, which is much faster than solving each alone.

Each answer is the next one's start, and a small problem's kernel matrix is computed only once.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np

from svm_core import checks
from svm_core.arrays import Bools, Floats
from svm_core.base import KernelEstimator
from svm_core.kernels import tiles
from svm_core.points import Points, shifted, stacked
from svm_core.problems import Problem
from svm_core.solver.driver import Watcher, solve
from svm_core.solver.solution import Solution, Status
from svm_core.solver.warm_start import WarmStart
from svm_core.subproblem import Subproblem

MOST_VARIABLES = 2000  # whose whole matrix is kept: 32 MB. More get the solver's bounded cache.


def subproblems(estimator: KernelEstimator, X: Points, y: Any) -> Iterable[Subproblem]:
    """Return what `estimator.fit(X, y)` would solve, machine by machine."""
    return estimator._subproblems(X, y)


def along_C(
    unit: Problem, Cs: Iterable[float], tol: float = 1e-3, watch: Watcher | None = None
) -> Iterator[Solution]:
    """Solve `unit`, which is stated for C = 1, at each C in turn."""
    warm = WarmStart(unit) if len(unit.target) <= MOST_VARIABLES else None
    last: Solution | None = None
    for C in Cs:
        problem = replace(unit, lower=C * unit.lower, upper=C * unit.upper, start=C * unit.start)
        start, residual = _start(problem, last)
        if warm:
            warm.residual, warm.steps = residual, warm.steps + (last.steps if last else 0)
        last = solve(problem, tol, watch=watch, start=start, warm=warm)
        yield last


def decisions_along_C(
    unit: Subproblem, others: Points, Cs: Iterable[float], watch: Watcher | None = None
) -> tuple[Floats, Bools]:
    """Return f at the training points and at `others`, and which training points support it.

    Both have a row for each C before the first that does not converge. `unit` is for C = 1.
    """
    (problem, centre), n = unit.centred(), len(unit.rows)
    checks.check_problem(problem)
    points = shifted(stacked(unit.X, others), centre)
    found = along_C(problem, Cs, watch=watch)
    solutions = list(takewhile(lambda solution: solution.status is Status.OPTIMAL, found))
    f, beta = (np.zeros((len(solutions), each.shape[0])) for each in (points, unit.X))
    for k, solution in enumerate(solutions):
        # A regression has each row twice. At its own rows, the solver knows f already.
        beta[k, unit.rows] = solution.beta.reshape(-1, n).sum(axis=0)
        f[k, unit.rows] = (problem.target - solution.residual)[:n]
        f[k] += solution.b + unit.level
    used, rest = np.flatnonzero(beta.any(axis=0)), np.delete(np.arange(f.shape[1]), unit.rows)
    weights, vectors = beta[:, used], points[used]
    for tile in tiles(len(used), len(rest)) if len(used) else ():
        f[:, rest[tile]] += weights @ unit.kernel.matrix(vectors, points[rest[tile]])
    if solutions:
        checks.check_reach(f)
    return f, beta != 0


def _start(problem: Problem, last: Solution | None) -> tuple[Floats, Floats]:
    """Return a start for the next C, and its residual.

    It is the last answer, grown with its box unless little of it was at C. A group whose sum is not
    zero leaves no choice, since that sum grows with C.
    """
    if last is None:
        return problem.start, problem.residual(problem.start)
    free = np.count_nonzero(last.problem.free(last.beta))
    at_C = np.count_nonzero(last.beta) - free
    if 2 * at_C <= free and not problem.start.any():
        return last.beta, last.residual.copy()
    old, new = (box.upper - box.lower for box in (last.problem, problem))
    residual = problem.target - new[0] / old[0] * (problem.target - last.residual)
    return last.beta / old * new, residual  # Dividing first lands on the new bounds exactly.
