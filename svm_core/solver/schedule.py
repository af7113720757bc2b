"""When a Newton step is worth its cost.

Costs come from a model, in rough nanoseconds, and never from the clock: the same problem must
always take the same steps.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np


def _smo_cost(steps: int, variables: int) -> float:
    return 1.5 * steps * (variables + 100)


def _newton_cost(free: int, variables: int, legs: int = 0) -> float:
    return 20_000 + 0.7 * free * variables + free**3 / 50 + (8 + 1.5 * legs) * free**2


@dataclass
class Schedule:
    """SMO earns credit and Newton steps spend it, at a price set by how the two last compared."""

    spent: float = 0.0  # on SMO so far
    credit: float = 0.0
    price: float = 0.0
    smo_yield: float = 0.0  # gain in the dual value for each unit of cost

    @cached_property
    def rng(self) -> np.random.Generator:
        """For sampling variables. It is seeded, and small problems never need it."""
        return np.random.default_rng(0)

    @property
    def most_variables(self) -> int:
        """A Newton step's cost is cubic in this, so it grows only with the work already done."""
        return max(80, int((self.spent / 10) ** (1 / 3)))

    def restart(self) -> None:
        """A new active set has costs of its own, so old debts do not count."""
        self.credit, self.price = 0.0, min(self.price, 0.5)

    def record_smo(self, steps: int, variables: int, gain: float) -> None:
        cost = _smo_cost(steps, variables)
        self.spent += cost
        self.credit += cost
        self.smo_yield = gain / cost

    def is_due(self, free: int, variables: int) -> bool:
        return free > 1 and self.credit >= self.price * _newton_cost(free, variables)

    def record_newton(self, free: int, variables: int, legs: int, gain: float) -> None:
        cost = _newton_cost(free, variables, legs)
        self.price = min(max(self.smo_yield * cost / gain, 0.02), 4.0) if gain > 0 else 4.0
        self.credit = self.price * (_newton_cost(free, variables) - cost)
