"""The two moves that improve a set of variables: a short run, and a final polish.

Both change `beta` and `residual` in place, and return their SMO steps and the violation left.
"""

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.compiled import compiled, compiled_sums
from svm_core.solver.newton import newton_step
from svm_core.solver.rows import Rows, is_at_hand
from svm_core.solver.schedule import Schedule, due_variables, record_newton, record_smo
from svm_core.solver.smo import take_steps

TAKES_ALL = 400  # In a set this small, a Newton step takes all the free variables.
SHORTEST_RUN = 50  # steps
RUN_WORK = 60_000  # steps times variables: small sets get longer runs
STEPS_FOR_EACH_FREE = 1.5  # Each free variable should move a few times in a run.

EXACT = 1e-9  # the violation that polishing aims for
POLISH_ROUNDS, POLISH_STEPS = 4, 8  # Each round is a Newton step and these SMO steps.
MOST_POLISHED = 128  # free variables. With more, polishing would cost as much as the fit.


@compiled
def run(
    K: Rows,
    beta: Floats,
    residual: Floats,
    lower: Floats,
    upper: Floats,
    group: Ints,
    tol: float,
    budget: int,
    schedule: Schedule,
) -> tuple[int, float]:
    """Some SMO steps, then a Newton step if one is due."""
    size, free = len(beta), _free(K, beta, lower, upper)
    length = min(budget, max(SHORTEST_RUN, RUN_WORK // size, int(STEPS_FOR_EACH_FREE * len(free))))
    before = beta.copy(), residual.copy()
    steps, violation = take_steps(K, beta, residual, lower, upper, group, tol, length)
    if violation <= tol or not steps:
        return steps, violation

    record_smo(schedule, steps, size, _gain(*before, beta, residual))
    due = due_variables(schedule, _free(K, beta, lower, upper), size, size <= TAKES_ALL)
    if len(due):
        before = beta.copy(), residual.copy()
        legs = newton_step(K, due, beta, residual, lower, upper, group)
        record_newton(schedule, len(due), size, legs, _gain(*before, beta, residual))
    return steps, violation


@compiled
def polish(
    K: Rows,
    beta: Floats,
    residual: Floats,
    lower: Floats,
    upper: Floats,
    group: Ints,
    violation: float,
) -> tuple[int, float]:
    """Go from "within tol" to the exact optimum, where that is cheap."""
    total = 0
    for _ in range(POLISH_ROUNDS):
        free = _free(K, beta, lower, upper)
        if violation <= EXACT or len(free) > MOST_POLISHED:
            break
        newton_step(K, free, beta, residual, lower, upper, group)
        steps, violation = take_steps(
            K, beta, residual, lower, upper, group, EXACT, int(POLISH_STEPS)
        )
        total += steps
    return total, violation


@compiled
def _free(K: Rows, beta: Floats, lower: Floats, upper: Floats) -> Ints:
    """The variables between their bounds that may move."""
    found, count = np.empty(len(beta), np.intp), 0
    for k in range(len(beta)):
        found[count] = k
        count += (lower[k] < beta[k]) & (beta[k] < upper[k]) & is_at_hand(K, k)
    return found[:count]


@compiled_sums
def _gain(beta: Floats, residual: Floats, new_beta: Floats, new_residual: Floats) -> float:
    """The rise in the dual value between two states."""
    twice = 0.0
    for k in range(len(beta)):
        twice += (new_beta[k] - beta[k]) * (new_residual[k] + residual[k])
    return twice / 2
