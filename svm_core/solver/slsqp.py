"""The textbook way: hand the whole problem to scipy's general optimiser. Slow, and independent."""

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, minimize

from svm_core.arrays import Floats
from svm_core.optimality import kkt_violation
from svm_core.problems import Problem
from svm_core.solver.driver import Watcher, confirm, has_no_margin
from svm_core.solver.solution import Solution, Status

MOST_POINTS = 300
MOST_STEPS = 10**9  # scipy counts them in 32 bits.


def solve_slsqp(
    problem: Problem, tol: float = 1e-3, max_steps: int | None = None, watch: Watcher | None = None
) -> Solution:
    """Solve with SLSQP, and judge its answer by the KKT conditions, not by its own report."""
    n = len(problem.target)
    if n > MOST_POINTS:
        raise ValueError(
            f"SLSQP takes at most {MOST_POINTS} training points and there are {n:,}, as its time "
            "grows with the cube of their number. Use the SMO solver, or fewer points."
        )
    K = problem.kernel.matrix(problem.points, problem.points)
    # SLSQP's tolerances are absolute, so it works on x = beta / unit, which has no units.
    unit = min(
        1 / (problem.largest_kernel_value or 1), float((problem.upper - problem.lower).max())
    )
    members = (problem.group == np.arange(problem.groups)[:, None]).astype(float)
    sums = members @ problem.start / unit
    limit = 1000 if max_steps is None else min(max_steps, MOST_STEPS)
    steps, status = 0, None

    def objective(x: Floats) -> tuple[float, Floats]:
        residual = problem.target - K @ (unit * x)
        return -float(x @ (problem.target + residual)) / 2, -residual

    def frame(x: Floats) -> Solution:
        beta = _snapped(problem, unit * x)
        residual = problem.target - K @ beta
        violation = kkt_violation(problem, beta, residual)
        return Solution(problem, beta, residual, steps, violation, status or Status.UNFINISHED)

    def after_step(x: Floats) -> None:
        nonlocal steps, status
        steps += 1
        now = frame(x)
        if watch and watch(now):
            status = Status.UNFINISHED
        elif has_no_margin(problem, now):
            status = Status.NOT_SEPARABLE
        elif steps >= limit:
            status = Status.OUT_OF_STEPS
        if status or now.violation <= tol / 1000:
            raise StopIteration

    if limit == 0:  # scipy would take a step before it asks.
        status = Status.OUT_OF_STEPS
        return frame(problem.start / unit)
    x = minimize(
        objective,
        problem.start / unit,
        jac=True,
        method="SLSQP",
        bounds=Bounds(problem.lower / unit, problem.upper / unit),
        constraints=LinearConstraint(members, sums, sums),
        callback=after_step,
        options={"maxiter": limit + 1, "ftol": 1e-15},
    ).x
    last = frame(x)
    feasible = np.abs(members @ last.beta - unit * sums).max() <= 1e-6 * np.abs(last.beta).sum()
    if last.violation <= tol and feasible and status is not Status.NOT_SEPARABLE:
        status = confirm(problem, last.beta, last.residual, tol)
    status = status or Status.OUT_OF_PRECISION
    return frame(x)


def _snapped(problem: Problem, beta: Floats) -> Floats:
    """Put on its bound each variable that SLSQP left close to it, relative to the largest."""
    near = 1e-9 * np.abs(beta).max()
    beta = np.where(beta - problem.lower <= near, problem.lower, beta)
    return np.where(problem.upper - beta <= near, problem.upper, beta)
