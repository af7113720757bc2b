"""A trained machine: one function f."""

from dataclasses import dataclass, replace

from svm_core.arrays import Floats, Ints
from svm_core.kernels import Kernel, Linear
from svm_core.plane import Plane
from svm_core.solver.solution import Solution, Status


@dataclass(frozen=True)
class DecisionFunction:
    """f(x) = sum beta_i K(x_i - centre, x - centre) + offset, where beta = y * alpha.

    Measuring from a centre keeps the digits that a large shift, such as a timestamp's, would cost.
    """

    kernel: Kernel
    centre: Floats
    vectors: Floats  # the support vectors, less the centre
    beta: Floats
    offset: float

    def decision(self, X: Floats) -> Floats:
        return self.kernel.weighted_sum(self.beta, self.vectors, X - self.centre) + self.offset


@dataclass(frozen=True)
class Machine(DecisionFunction):
    """A decision function, with what its training found out."""

    rows: Ints  # the support vectors' rows in the training data
    bounded: Ints  # those of the rows whose alpha is C
    squared_norm: float  # |w|^2
    dual_value: float
    duality_gap: float
    steps: int
    status: Status

    @classmethod
    def from_solution(cls, solution: Solution, centre: Floats, rows: Ints) -> "Machine":
        problem, used = solution.problem, solution.beta.nonzero()[0]
        return cls(
            problem.kernel,
            centre,
            vectors=problem.points[used],
            beta=solution.beta[used],
            offset=solution.b,
            rows=rows[used],
            bounded=rows[used[~problem.free(solution.beta)[used]]],
            squared_norm=solution.squared_norm,
            dual_value=solution.dual_value,
            duality_gap=solution.duality_gap,
            steps=solution.steps,
            status=solution.status,
        )

    @property
    def w(self) -> Floats:
        """The boundary's normal. Only for a linear kernel does it lie in the data's own space."""
        return self.beta @ self.vectors

    @property
    def b(self) -> float:
        """The offset for points that are not centred. Distances do not notice a centre."""
        return self.offset - float(self.w @ self.centre) if self.is_linear else self.offset

    @property
    def is_linear(self) -> bool:
        return isinstance(self.kernel, Linear)

    @property
    def margin_width(self) -> float | None:
        """2 / |w| in feature space; None if there is no such space, or w is zero."""
        if not self.kernel.is_positive_semidefinite or self.squared_norm <= 1e-12 * self.dual_value:
            return None
        return float(2 / self.squared_norm**0.5) if self.squared_norm > 0 else None

    def divided(self, level: float) -> "Machine":
        """The machine whose f is this one's over `level`."""
        squares = ("squared_norm", "dual_value", "duality_gap")
        values = {name: getattr(self, name) / level**2 for name in squares}
        return replace(self, beta=self.beta / level, offset=self.offset / level, **values)

    def terms(self, x: Floats) -> Floats:
        """Each support vector's alpha y K(x_i, x). With b they add up to f(x)."""
        shift = self.centre if self.is_linear else 0
        others = (x - self.centre + shift)[None]
        return self.beta * self.kernel.matrix(self.vectors + shift, others)[:, 0]

    def decision_on_plane(self, plane: Plane) -> Floats:
        plane = replace(plane, origin=plane.origin - self.centre)
        return self.kernel.sum_on_plane(self.beta, self.vectors, plane, self.offset)
