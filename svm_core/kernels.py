"""The kernels: each one's formula, and its shortcut for drawing a picture."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from scipy.sparse import issparse

from svm_core import kernel_values
from svm_core.arrays import Floats
from svm_core.compiled import compiled
from svm_core.cores import spread_paced
from svm_core.errors import TOO_FAR
from svm_core.features import monomials, polynomial_count
from svm_core.kernel_values import Formula
from svm_core.pauses import paced
from svm_core.plane import Plane, manhattan_along_line, sum_of_products
from svm_core.points import Columns, Points, is_dense, number_type, squares

TILE = 2**16  # Kernel values computed at a time: few enough to stay in the processor's cache.
NARROWEST_TILE = 128
WIDE = 16  # From so many features, square tiles make the fastest products.
SQUARE = 384  # the side of such a tile


def tiles(rows: int, columns: int, size: int = TILE) -> Iterator[slice]:
    """Cut the columns of a rows-by-columns matrix into slices of about `size` values."""
    width = max(size // max(rows, 1), NARROWEST_TILE)
    return (slice(start, start + width) for start in paced(range(0, columns, width)))


def cut(points: Points, size: int) -> list[slice]:
    """Return slices of so many points each."""
    return [slice(start, start + size) for start in range(0, points.shape[0], size)]


class Kernel:
    """A similarity K(x, z) between points."""

    # Whether moving all points by one vector leaves the trained boundary the same.
    allows_centring: ClassVar[bool] = False

    @property
    def is_positive_semidefinite(self) -> bool:
        """Tell whether K is a dot product in some feature space, which makes training convex."""
        return True

    @property
    def formula(self) -> Formula:
        raise NotImplementedError

    def is_compiled_for(self, points: Points) -> bool:
        """Tell whether compiled code can work out K on these points, from `formula`."""
        return is_dense(points)

    def matrix(self, A: Points, B: Points) -> Floats:
        """Return K(a, b) for all pairs of rows, shaped (len(A), len(B))."""
        return self.fill(A, Columns(B), np.empty((A.shape[0], B.shape[0]), number_type(A)))

    def fill(self, A: Points, B: Columns, out: Floats) -> Floats:
        """Write K(a, b) for all pairs of rows into `out`, and return it."""
        return kernel_values.kernel_matrix(self.formula, A, B, out)

    def diagonal(self, A: Points) -> Floats:
        """Return K(a, a) for each row."""
        formula = self.formula
        values = squares(A) if formula.measure == kernel_values.DOT else np.zeros(A.shape[0])
        kernel_values.apply_curve(formula, values)
        return values

    def weighted_sum(self, weights: Any, A: Points, B: Points) -> Floats:
        """Return `weights @ matrix(A, B)`, without ever holding that matrix.

        The weights may be one row, or a table of rows.
        """
        total = np.zeros((*weights.shape[:-1], B.shape[0]))
        is_wide = isinstance(A, np.ndarray) and A.ndim == 2 and A.shape[1] >= WIDE
        height = SQUARE if is_wide else max(A.shape[0], 1)
        width = max(
            (SQUARE**2 if is_wide else TILE) // min(height, A.shape[0] or 1), NARROWEST_TILE
        )

        def add(tile: slice) -> None:
            for part in cut(A, height):
                rows = A[part] if is_wide else A  # A slice of a sparse table is a copy.
                total[..., tile] += weights[..., part] @ self.matrix(rows, B[tile])

        list(spread_paced(add, cut(B, width), A.size * B.shape[0]))
        return total

    def sum_at_own_points(self, weights: Floats, A: Points) -> Floats:
        """Return `weighted_sum(weights, A, A)`. As K is symmetric, half of its tiles are enough."""
        parts = cut(A, SQUARE)

        def sums(own: slice) -> Floats:
            found = np.zeros(len(weights))
            for other in parts[parts.index(own) :]:
                K = self.matrix(A[own], A[other])
                found[other] += weights[own] @ K
                if other != own:
                    found[own] += K @ weights[other]
            return found

        return sum(spread_paced(sums, parts, A.size * len(weights) // 2), np.zeros(len(weights)))

    def feature_count(self, dimensions: int) -> float:
        """Count the explicit features phi that give this kernel as K(x, z) = phi(x).phi(z)."""
        return math.inf

    def features(self, points: Floats) -> Floats:
        """Return phi(x) for each point. The kernel must have a finite number of features."""
        raise NotImplementedError

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """Return `weighted_sum + b` at every point of the plane, shaped `plane.shape`."""
        rows = (plane.row(y) for y in paced(plane.ys.tolist()))
        return np.array([self.weighted_sum(weights, A, row) for row in rows]) + b


@dataclass(frozen=True)
class Linear(Kernel):
    """K(x, z) = x.z"""

    allows_centring = True

    @property
    def formula(self) -> Formula:
        return Formula(kernel_values.DOT, kernel_values.IDENTITY)

    def weighted_sum(self, weights: Any, A: Points, B: Points) -> Floats:
        total = (B @ (weights @ A).T).T
        return total.toarray() if issparse(total) else total

    def feature_count(self, dimensions: int) -> float:
        return dimensions

    def features(self, points: Floats) -> Floats:
        return points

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
        return Formula(kernel_values.DOT, kernel_values.POWER, self.gamma, self.coef0, self.degree)

    def feature_count(self, dimensions: int) -> float:
        free_terms = dimensions if self.coef0 else dimensions - 1
        return polynomial_count(free_terms, self.degree) if self.coef0 >= 0 else math.inf

    def features(self, points: Floats) -> Floats:
        """Return the monomials of sqrt(gamma) x, with sqrt(coef0) as one more coordinate."""
        constant = np.full((len(points), int(self.coef0 > 0)), self.coef0**0.5)
        return monomials(np.hstack([self.gamma**0.5 * points, constant]), self.degree)

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """Sum on a plane as one small polynomial, since each term is (c + u x + v y)^degree."""
        plane, degree = plane.normalised(), self.degree
        c = self.gamma * (A @ plane.origin) + self.coef0
        u, v = self.gamma * (A @ plane.across), self.gamma * (A @ plane.up)
        terms = _expand(weights, c, u, v, degree)
        if not np.abs(terms).max() < 1e300:  # With ticks up to 1, no sum of them can overflow.
            raise ValueError(TOO_FAR)
        return sum_of_products(terms.T @ _powers(plane.ys, degree), _powers(plane.xs, degree), b)


@compiled
def _powers(values: Floats, degree: int) -> Floats:
    """Return a table whose row p holds values^p."""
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
        return Formula(kernel_values.SQUARED_DISTANCE, kernel_values.DECAY, self.gamma)

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """Sum on a plane by axis: a bump is a product of factors for x, y and the rest."""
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
        return Formula(kernel_values.MANHATTAN, kernel_values.DECAY, self.gamma)

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """Sum on a plane. If no feature varies along both axes, a bump has two factors."""
        rises = plane.up != 0
        if plane.across[rises].any():
            return self._sum_row_by_row(weights, A, plane) + b
        column = plane.origin + plane.ys[:, None] * plane.up
        along_y = self.matrix(A[:, rises], column[:, rises])
        along_x = self.matrix(A[:, ~rises], plane.row(0)[:, ~rises])
        return sum_of_products(along_y * weights[:, None], along_x, b)

    def _sum_row_by_row(self, weights: Floats, A: Floats, plane: Plane) -> Floats:
        order, picture = np.argsort(plane.xs), np.empty(plane.shape)
        across, gaps = np.array(plane.across, float), np.empty(A.shape)
        for row, y in enumerate(paced(plane.ys.tolist())):
            np.subtract(plane.origin + y * plane.up, A, out=gaps)
            distances = manhattan_along_line(gaps, across, plane.xs[order])
            picture[row, order] = weights @ np.exp(-self.gamma * distances)
        return picture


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
        return Formula(kernel_values.DOT, kernel_values.TANH, self.gamma, self.coef0)

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """Sum on a plane from three dot products for each point, whatever its features."""
        products = A @ np.column_stack([plane.origin, plane.across, plane.up])
        origin, across, up = np.eye(3)
        return super().sum_on_plane(
            weights, products, Plane(origin, across, up, plane.xs, plane.ys), b
        )


@dataclass(frozen=True)
class Custom(Kernel):
    """The user gives K as a function of two arrays of rows. It is trusted to be a kernel."""

    function: Callable[[Points, Points], Any]

    def is_compiled_for(self, points: Points) -> bool:
        return False

    def fill(self, A: Points, B: Columns, out: Floats) -> Floats:
        found = self.function(A, B.points)
        values = np.asarray(found.toarray() if issparse(found) else found, dtype=float)
        if values.shape != out.shape or not np.isfinite(values).all():
            raise ValueError(
                f"The kernel function must return one finite value for each pair of rows. It is "
                f"called on parts of X, here of {len(out)} and {out.shape[1]} rows, and it "
                f"returned shape {values.shape}, or NaN or infinity."
            )
        out[:] = values
        return out

    def diagonal(self, A: Points) -> Floats:
        parts = (A[start : start + 64] for start in range(0, A.shape[0], 64))
        return np.concatenate([self.matrix(part, part).diagonal() for part in parts])


@dataclass(frozen=True, eq=False)
class Precomputed(Kernel):
    """K is looked up in a table, with a row for each training point. A point is its number."""

    table: Floats

    def fill(self, A: Points, B: Columns, out: Floats) -> Floats:
        out[:] = self.table[np.ix_(A, B.points)]
        return out

    def diagonal(self, A: Points) -> Floats:
        return self.table[A, A]


# Each name's kernel, from gamma, coef0 and degree.
KERNELS: dict[str, Callable[[float, float, int], Kernel]] = {
    "linear": lambda gamma, coef0, degree: Linear(),
    "poly": Polynomial,
    "rbf": lambda gamma, coef0, degree: RBF(gamma),
    "laplacian": lambda gamma, coef0, degree: Laplacian(gamma),
    "sigmoid": lambda gamma, coef0, degree: Sigmoid(gamma, coef0),
}
