"""The one outer loop. A fit, its progress, its stopping and its trace all come from `solve`."""

from collections.abc import Callable

import numpy as np

from svm_core.arrays import EPSILON, Floats, Ints
from svm_core.optimality import dual_value, kkt_violation, rounding_doubt, widest_margin
from svm_core.problems import Problem
from svm_core.solver import rows
from svm_core.solver.active import ActiveSet, choose
from svm_core.solver.schedule import Schedule
from svm_core.solver.solution import Solution, Status
from svm_core.solver.warm_start import WarmStart

# Sees each frame of the active set, and returns True to stop the fit.
Watcher = Callable[[Solution], bool | None]

# Below this share of the feature space's radius, float64 cannot tell a margin from none.
THINNEST_MARGIN = 1e-6
PATIENCE = 25  # rounds that may pass without a better dual value


def solve(
    problem: Problem,
    tol: float = 1e-3,
    max_steps: int | None = None,
    cache_size: float = 200,
    watch: Watcher | None = None,
    single_steps: bool = False,
    warm: WarmStart | None = None,
) -> Solution:
    """Solve until no KKT condition is violated by more than `tol`, or say why that failed.

    Each round improves an active set, then brings the other variables' residuals up to date.
    With `single_steps` it is textbook SMO: no shrinking or Newton steps; `watch` sees every step.
    With `warm` every kernel row is at hand, so nothing is shrunk, and the answer is not polished.
    """
    limit = _step_limit(problem) if max_steps is None else max_steps
    cache = warm.K if warm else rows.reserve(len(problem.target), cache_size)
    schedule = warm.schedule if warm else Schedule()
    beta, residual = (
        problem.start.copy(),
        warm.residual if warm else problem.residual(problem.start),
    )
    violation = kkt_violation(problem, beta, residual)
    shrinks = not (single_steps or warm)
    steps, best, stale_rounds, status = 0, -np.inf, 0, None

    while status is None:
        if shrinks:
            chosen, enough = choose(problem, beta, residual, violation, schedule)
        else:
            chosen, enough = np.arange(len(beta)), 0.0
        active = ActiveSet(problem.part(chosen), beta[chosen], residual[chosen], cache)
        aim, may_polish = max(tol, enough, 1e-13), shrinks and enough <= tol
        round_ends = steps + 20_000 + 50 * len(beta)  # so that a stall is noticed
        schedule.restart()
        while status is None:
            if single_steps:
                steps += active.smo(aim, min(1, limit - steps))
            else:
                steps += active.advance(aim, limit - steps, schedule)
            if active.violation <= aim and may_polish and limit - steps > 1000:
                steps, may_polish = steps + active.polish(), False
            if watch and watch(_frame(active, steps)):
                status = Status.UNFINISHED
            elif has_no_margin(problem, active):
                status = Status.NOT_SEPARABLE
            elif steps >= limit:
                status = Status.OUT_OF_STEPS
            elif (
                active.violation <= aim
                or steps > round_ends
                or (shrinks and active.should_shrink(problem))
            ):
                break

        if _may_drift(problem, steps + (warm.steps if warm else 0), tol):
            beta[chosen] = active.beta
            residual = warm.fresh_residual(problem, beta) if warm else problem.residual(beta)
        else:
            _merge(problem, beta, residual, chosen, active)
        violation = kkt_violation(problem, beta, residual)
        value = dual_value(problem, beta, residual)
        best, stale_rounds = max(best, value), stale_rounds + (not value > best)
        if violation <= tol and status is not Status.NOT_SEPARABLE:
            status = confirm(problem, beta, residual, tol)
        elif status is None and stale_rounds > PATIENCE:
            status = Status.OUT_OF_PRECISION

    if status is Status.OUT_OF_STEPS and max_steps is None and _is_beyond_float64(problem):
        status = Status.OUT_OF_PRECISION
    return Solution(problem, problem.onto_bounds(beta), residual, steps, violation, status)


def confirm(problem: Problem, beta: Floats, residual: Floats, tol: float) -> Status:
    """The status of a beta whose residual passes the KKT test: can that residual be trusted?"""
    allowed = max(tol, 1e-3) * 10
    could_matter = EPSILON * problem.largest_kernel_value * np.abs(beta).sum() > allowed
    if could_matter and rounding_doubt(problem, beta, residual) > allowed:
        return Status.OUT_OF_PRECISION
    return Status.OPTIMAL


def has_no_margin(problem: Problem, part: ActiveSet | Solution) -> bool:
    """Whether `part`, which holds every support vector, proves that no usable margin exists."""
    if not problem.is_hard_margin:
        return False
    width = widest_margin(part.problem, part.beta, part.residual)
    return not width > THINNEST_MARGIN * problem.largest_kernel_value**0.5  # NaN is no margin.


def _frame(active: ActiveSet, steps: int) -> Solution:
    beta, residual = active.beta.copy(), active.residual.copy()
    return Solution(active.problem, beta, residual, steps, active.violation, Status.UNFINISHED)


def _merge(
    problem: Problem, beta: Floats, residual: Floats, chosen: Ints, active: ActiveSet
) -> None:
    """Copy the active set's variables into beta, and update the residual of every variable."""
    change = active.beta - beta[chosen]
    beta[chosen] = active.beta
    residual[chosen] = active.residual
    if len(chosen) < len(beta):
        moved, others = change.nonzero()[0], np.ones(len(beta), dtype=bool)
        others[chosen] = False
        residual[others] -= problem.kernel.weighted_sum(
            change[moved], active.problem.points[moved], problem.points[others]
        )


def _may_drift(problem: Problem, steps: int, tol: float) -> bool:
    """Whether to compute the residual afresh, and not to trust its running updates.

    That can double a large fit's work, so it is skipped where the worst rounding errors of all
    the updates together stay under a thousandth of tol.
    """
    if problem.points.size <= 1000 or not problem.kernel.is_positive_semidefinite:
        return True
    return not (steps + len(problem.target)) * problem.update_error < tol / 1000


def _is_beyond_float64(problem: Problem) -> bool:
    """Whether one variable at its bound could drown the margin, of size 1, in rounding errors."""
    return not problem.is_hard_margin and problem.update_error > 1


def _step_limit(problem: Problem) -> int:
    """Far more steps than a solvable problem takes, so that every fit ends."""
    n = len(problem.target)
    return 20_000 + 10 * n if _is_beyond_float64(problem) else 200_000 + 1000 * n
