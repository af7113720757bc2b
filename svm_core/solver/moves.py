"""The two moves that improve a set of variables: a short run, and a final polish.

Both change `beta` and `residual` in place, and return their SMO steps and the violation left.
"""

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.compiled import compiled
from svm_core.solver.newton import newton_step
from svm_core.solver.row_cache import Rows, is_at_hand
from svm_core.solver.smo import take_steps

FEWEST_VARIABLES = 80  # A Newton step may always take this many free variables.
# It takes them all in a set this small, once SMO has needed this many steps for each variable.
TAKES_ALL, HARD_AFTER = 400, 5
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
    earlier_steps: int,
) -> tuple[int, float]:
    """Take some SMO steps, and then a Newton step."""
    size, free = len(beta), _free(K, beta, lower, upper)
    length = min(budget, max(SHORTEST_RUN, RUN_WORK // size, int(STEPS_FOR_EACH_FREE * len(free))))
    steps, violation = take_steps(K, beta, residual, lower, upper, group, tol, length)
    if violation > tol and steps:
        chosen = _newton_variables(_free(K, beta, lower, upper), size, earlier_steps + steps)
        newton_step(K, chosen, beta, residual, lower, upper, group)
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
    """Return the variables between their bounds that may move."""
    found, count = np.empty(len(beta), np.intp), 0
    for k in range(len(beta)):
        found[count] = k
        count += (lower[k] < beta[k]) & (beta[k] < upper[k]) & is_at_hand(K, k)
    return found[:count]


@compiled
def _newton_variables(free: Ints, size: int, steps: int) -> Ints:
    """Return a sample of the free variables for a Newton step. This shuffles `free`.

    The step's cost is cubic in their number, so that number grows only with SMO's work so far.
    """
    count = max(FEWEST_VARIABLES, int((steps * (size + 100) / 10) ** (1 / 3)))
    if len(free) <= count or (size <= TAKES_ALL and steps > HARD_AFTER * size):
        return free
    seed = steps  # The same problem always takes the same steps.
    for p in range(count):
        seed = seed * 48271 % (2**31 - 1)  # Lehmer's random numbers
        q = p + seed % (len(free) - p)
        free[p], free[q] = free[q], free[p]
    return free[:count]
