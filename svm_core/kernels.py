"""The kernels: each one's formula, and its shortcut for drawing a picture."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from svm_core import formulas
from svm_core.arrays import Floats
from svm_core.compiled import compiled
from svm_core.errors import TOO_FAR
from svm_core.formulas import Formula
from svm_core.plane import Plane, sum_of_products

TILE = 2**16  # Kernel values computed at a time: few enough to stay in the processor's cache.


def tiles(rows: int, columns: int) -> Iterator[slice]:
    """Cut the columns of a rows-by-columns matrix into slices of about TILE values."""
    width = max(TILE // max(rows, 1), 128)
    return (slice(start, start + width) for start in range(0, columns, width))


class Kernel:
    """A similarity K(x, z) between points."""

    # Whether moving all points by one vector leaves the trained boundary the same.
    allows_centring: ClassVar[bool] = False

    @property
    def is_positive_semidefinite(self) -> bool:
        """Whether K is a dot product in some feature space, which makes training convex."""
        return True

    @property
    def formula(self) -> Formula:
        raise NotImplementedError

    def matrix(self, A: Floats, B: Floats) -> Floats:
        """K(a, b) for all pairs of rows, shaped (len(A), len(B))."""
        return self.fill(A, B, np.empty((len(A), len(B))))

    def fill(self, A: Floats, B: Floats, out: Floats) -> Floats:
        """The same, written into `out`."""
        return formulas.kernel_matrix(self.formula, A, B, out)

    def diagonal(self, A: Floats) -> Floats:
        """K(a, a) for each row."""
        is_product = self.formula.measure == formulas.DOT
        values = np.einsum("ij,ij->i", A, A) if is_product else np.zeros(len(A))
        formulas.apply_curve(self.formula, values)
        return values

    def weighted_sum(self, weights: Floats, A: Floats, B: Floats) -> Floats:
        """`weights @ matrix(A, B)`, without ever holding that matrix."""
        total = np.zeros(len(B))
        if len(A):
            for tile in tiles(len(A), len(B)):
                total[tile] = weights @ self.matrix(A, B[tile])
        return total

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """`weighted_sum + b` at every point of the plane, shaped `plane.shape`."""
        return np.array([self.weighted_sum(weights, A, plane.row(y)) for y in plane.ys]) + b


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, z) = x.z"""

    allows_centring = True

    @property
    def formula(self) -> Formula:
        return Formula(formulas.DOT, formulas.IDENTITY)

    def weighted_sum(self, weights: Floats, A: Floats, B: Floats) -> Floats:
        return B @ (weights @ A)

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        w = weights @ A
        column = w @ plane.origin + b + w @ plane.up * plane.ys
        return np.add.outer(column, w @ plane.across * plane.xs)


@dataclass(frozen=True)
class Polynomial(Kernel):
    """K(x, z) = (gamma x.z + coef0)^degree"""

    gamma: float
    coef0: float
    degree: int

    @property
    def is_positive_semidefinite(self) -> bool:
        return self.coef0 >= 0 or self.degree <= 1  # At degree 1, coef0 cancels in training.

    @property
    def formula(self) -> Formula:
        return Formula(formulas.DOT, formulas.POWER, self.gamma, self.coef0, self.degree)

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """On a plane each term is (c + u x + v y)^degree, so the sum is one small polynomial."""
        plane, degree = plane.normalised(), self.degree
        c = self.gamma * (A @ plane.origin) + self.coef0
        u, v = self.gamma * (A @ plane.across), self.gamma * (A @ plane.up)
        terms = _expand(weights, c, u, v, degree)
        if not np.abs(terms).max() < 1e300:  # With ticks up to 1, no sum of them can overflow.
            raise ValueError(TOO_FAR)
        return sum_of_products(terms.T @ _powers(plane.ys, degree), _powers(plane.xs, degree), b)


@compiled
def _powers(values: Floats, degree: int) -> Floats:
    """Row p holds values^p."""
    table = np.ones((degree + 1, len(values)))
    for p in range(degree):
        for k in range(len(values)):
            table[p + 1, k] = table[p, k] * values[k]
    return table


@compiled
def _expand(weights: Floats, c: Floats, u: Floats, v: Floats, degree: int) -> Floats:
    """Multiply out the weighted sum of (c + u x + v y)^degree. Entry [p, q] goes with y^p x^q."""
    c_to, u_to, v_to = _powers(c, degree), _powers(u, degree), _powers(v, degree)
    terms, ways_p = np.zeros((degree + 1, degree + 1)), 1.0
    for p in range(degree + 1):
        ways = ways_p  # to choose p factors for y, and q of the rest for x
        for q in range(degree + 1 - p):
            rest = degree - p - q
            for k in range(len(weights)):
                terms[p, q] += ways * weights[k] * v_to[p, k] * u_to[q, k] * c_to[rest, k]
            ways = ways * rest / (q + 1)
        ways_p = ways_p * (degree - p) / (p + 1)
    return terms


@dataclass(frozen=True)
class RBF(Kernel):
    """K(x, z) = exp(-gamma |x - z|^2)"""

    gamma: float
    allows_centring = True

    @property
    def formula(self) -> Formula:
        return Formula(formulas.SQUARED_DISTANCE, formulas.DECAY, self.gamma)

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """By Pythagoras a bump is a product: along x, along y, and off the plane."""
        if not plane.is_orthogonal:
            return super().sum_on_plane(weights, A, plane, b)
        plane = plane.centred()
        rest, factors = A - plane.origin, []
        for axis, ticks in ((plane.across, plane.xs), (plane.up, plane.ys)):
            length = np.linalg.norm(axis)
            along = rest @ (axis / length)
            rest = rest - np.outer(along, axis / length)
            factors.append(self.matrix(along[:, None], length * ticks[:, None]))
        off_plane = self.matrix(rest, np.zeros((1, A.shape[1])))
        return sum_of_products(factors[1] * (off_plane * weights[:, None]), factors[0], b)


@dataclass(frozen=True)
class Laplacian(Kernel):
    """K(x, z) = exp(-gamma sum |x_k - z_k|)"""

    gamma: float
    allows_centring = True

    @property
    def formula(self) -> Formula:
        return Formula(formulas.MANHATTAN, formulas.DECAY, self.gamma)

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """If no feature varies along both axes, a bump is a product of two factors."""
        rises = plane.up != 0
        if plane.across[rises].any():
            return super().sum_on_plane(weights, A, plane, b)
        column = plane.origin + plane.ys[:, None] * plane.up
        along_y = self.matrix(A[:, rises], column[:, rises])
        along_x = self.matrix(A[:, ~rises], plane.row(0)[:, ~rises])
        return sum_of_products(along_y * weights[:, None], along_x, b)


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """K(x, z) = tanh(gamma x.z + coef0)"""

    gamma: float
    coef0: float

    @property
    def is_positive_semidefinite(self) -> bool:
        return False

    @property
    def formula(self) -> Formula:
        return Formula(formulas.DOT, formulas.TANH, self.gamma, self.coef0)


@dataclass(frozen=True)
class Custom(Kernel):
    """K given as a function from two arrays of rows to their matrix. Trusted to be a kernel."""

    function: Callable[[Floats, Floats], Floats]

    def fill(self, A: Floats, B: Floats, out: Floats) -> Floats:
        values = np.asarray(self.function(A, B), dtype=float)
        if values.shape != (len(A), len(B)) or not np.isfinite(values).all():
            raise ValueError(
                f"The kernel function must return finite values shaped {(len(A), len(B))}, one "
                f"for each pair of rows. It returned shape {values.shape}, or NaN or infinity."
            )
        out[:] = values
        return out

    def diagonal(self, A: Floats) -> Floats:
        parts = np.array_split(A, len(A) // 64 + 1)
        return np.concatenate([self.matrix(part, part).diagonal() for part in parts])


# Each name's kernel, from gamma, coef0 and degree.
KERNELS: dict[str, Callable[[float, float, int], Kernel]] = {
    "linear": lambda gamma, coef0, degree: Linear(),
    "poly": Polynomial,
    "rbf": lambda gamma, coef0, degree: RBF(gamma),
    "laplacian": lambda gamma, coef0, degree: Laplacian(gamma),
    "sigmoid": lambda gamma, coef0, degree: Sigmoid(gamma, coef0),
}
