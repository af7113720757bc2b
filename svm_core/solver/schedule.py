"""When a Newton step is worth its cost.

SMO earns credit and Newton steps spend it, at a price set by how the two last compared. Costs come
from a model, in rough nanoseconds, and never from the clock: the same problem must always take the
same steps.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Ints
from svm_core.compiled import compiled

# A record, because compiled code can change one in place. Only Python may make one: in compiled
# code a record does not keep its array alive, so it would point into freed memory.
Schedule = Any
FIELDS = np.dtype(
    [
        ("spent", float),  # on SMO so far
        ("credit", float),
        ("price", float),
        ("smo_yield", float),  # gain in the dual value for each unit of cost
        ("seed", np.int64),  # for sampling variables
    ]
)
CHEAPEST, DEAREST = 0.02, 4.0  # prices: Newton steps get from 98% to 20% of the time
FEWEST_VARIABLES = 80  # that a Newton step may always take


def new_schedules(count: int) -> NDArray[np.void]:
    return np.zeros(count, FIELDS)


def new_schedule() -> Schedule:
    return new_schedules(1)[0]


def restart(schedule: Schedule) -> None:
    """A new active set has costs of its own, so old debts do not count."""
    schedule["credit"], schedule["price"] = 0.0, min(schedule["price"], 0.5)


@compiled
def smo_cost(steps: int, variables: int) -> float:
    return 1.0 * steps * (variables + 100)


@compiled
def _newton_cost(free: int, variables: int, legs: int) -> float:
    return 5000 + 0.7 * free * variables + free**3 / 50 + (8 + 1.5 * legs) * free**2


@compiled
def record_smo(schedule: Schedule, steps: int, variables: int, gain: float) -> None:
    cost = smo_cost(steps, variables)
    schedule.spent += cost
    schedule.credit += cost
    schedule.smo_yield = gain / cost


@compiled
def record_newton(schedule: Schedule, free: int, variables: int, legs: int, gain: float) -> None:
    cost = _newton_cost(free, variables, legs)
    fair_price = schedule.smo_yield * cost / gain if gain > 0 else DEAREST
    schedule.price = min(max(fair_price, CHEAPEST), DEAREST)
    schedule.credit = schedule.price * (_newton_cost(free, variables, 0) - cost)


@compiled
def due_variables(schedule: Schedule, free: Ints, variables: int, takes_all: bool) -> Ints:
    """The free variables for a Newton step, or none if no step is due. It shuffles `free`.

    The cost is cubic in their number, so that grows only with the work already done.
    """
    most = max(FEWEST_VARIABLES, int((schedule.spent / 10) ** (1 / 3)))
    count = len(free) if takes_all else min(len(free), most)
    if count < 2 or schedule.credit < schedule.price * _newton_cost(count, variables, 0):
        return free[:0]
    for p in range(count if count < len(free) else 0):
        schedule.seed = (schedule.seed + 1) * 48271 % (2**31 - 1)  # Lehmer's random numbers
        q = p + schedule.seed % (len(free) - p)
        free[p], free[q] = free[q], free[p]
    return free[:count]
