"""A trained machine: one function f."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from scipy.sparse import issparse

from svm_core.arrays import Floats, Ints
from svm_core.kernels import Kernel, Linear, tiles
from svm_core.plane import Plane
from svm_core.points import Points, dense, shifted
from svm_core.solver.solution import Solution, Status
from svm_core.subproblem import Subproblem


@dataclass(frozen=True)
class Machine:
    """f(x) = sum beta_i K(x_i - centre, x - centre) + offset, and what its training found out.

    beta is y * alpha. Measuring from a centre keeps the digits that a large shift, such as a
    timestamp's, would cost.
    """

    kernel: Kernel
    centre: Floats
    pool: Points  # points that it shares with other machines
    places: Ints  # of the support vectors in the pool
    beta: Floats
    offset: float
    rows: Ints  # the support vectors' rows in the training data, in order
    # A machine from a saved model has none of the rest.
    bounded: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # rows whose alpha is C
    squared_norm: float = math.nan  # |w|^2
    dual_value: float = math.nan
    duality_gap: float = math.nan
    steps: int = 0
    status: Status = Status.UNFINISHED

    @classmethod
    def from_solution(cls, solution: Solution, stated: Subproblem, centre: Floats) -> "Machine":
        # A regression has each point twice, once for each wall of the tube.
        beta = solution.beta.reshape(-1, len(stated.rows)).sum(axis=0)
        used = beta.nonzero()[0]
        return cls(
            stated.kernel,
            centre,
            pool=stated.X,
            places=stated.rows[used],
            beta=beta[used],
            offset=solution.b + stated.level,
            rows=stated.rows[used],
            bounded=stated.rows[np.abs(beta) >= stated.costs],
            squared_norm=solution.squared_norm,
            dual_value=solution.dual_value,
            duality_gap=solution.duality_gap,
            steps=solution.steps,
            status=solution.status,
        )

    @property
    def vectors(self) -> Points:
        """Return the support vectors, measured from the centre."""
        return shifted(self.pool[self.places], self.centre)

    @property
    def w(self) -> Floats:
        """Return the boundary's normal. It lies in the data's space only for a linear kernel."""
        return self.beta @ self.vectors

    @property
    def b(self) -> float:
        """Return the offset for points that are not centred."""
        return self.offset_from(np.zeros_like(self.centre))

    def offset_from(self, centre: Floats) -> float:
        """Return the offset for points measured from another centre. Only a linear K changes it."""
        shift = centre - self.centre
        return self.offset + float(self.w @ shift if self.is_linear and shift.any() else 0)

    @property
    def is_linear(self) -> bool:
        return isinstance(self.kernel, Linear)

    @property
    def margin_width(self) -> float | None:
        """Return 2 / |w| in feature space, or None if there is no such space or w is zero."""
        if not self.kernel.is_positive_semidefinite or self.squared_norm <= 1e-12 * self.dual_value:
            return None
        return float(2 / self.squared_norm**0.5) if self.squared_norm > 0 else None

    def divided(self, level: float) -> "Machine":
        """Return the machine whose f is this one's divided by `level`."""
        squares = ("squared_norm", "dual_value", "duality_gap")
        values: dict[str, Any] = {name: getattr(self, name) / level**2 for name in squares}
        return replace(self, beta=self.beta / level, offset=self.offset / level, **values)

    def decision(self, X: Points) -> Floats:
        sums = self.kernel.weighted_sum(self.beta, self.vectors, shifted(X, self.centre))
        return sums + self.offset

    def terms(self, x: Floats) -> Floats:
        """Return each support vector's alpha y K(x_i, x). With b they add up to f(x)."""
        shift = self.centre * self.is_linear
        others = (x - self.centre + shift)[None]
        return self.beta * self.kernel.matrix(shifted(self.vectors, -shift), others)[:, 0]

    def decision_on_plane(self, plane: Plane) -> Floats:
        plane = replace(plane, origin=plane.origin - self.centre)
        vectors, draw = self.vectors, self.kernel.sum_on_plane
        if self.is_linear or not issparse(vectors):
            return draw(self.beta, vectors, plane, self.offset)
        blocks = tiles(vectors.shape[1], len(self.beta))  # Only a few at a time are made dense.
        parts = (draw(self.beta[at], dense(vectors[at]), plane, 0.0) for at in blocks)
        return sum(parts, np.full(plane.shape, self.offset))
