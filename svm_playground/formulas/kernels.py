"""Typed formulas as kernels that `svm_core` can train with.

A formula may have no value at some spots, as log(x1) has none left of 0. Training then raises
FormulaError, while `weighted_sum`, which also draws the pictures, gives NaN there.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_core.arrays import Floats
from svm_core.kernels import Custom, Kernel, tiles
from svm_core.plane import Plane
from svm_core.points import Columns, Points
from svm_playground.formulas.reading import read_features, read_kernel
from svm_playground.formulas.values import Pairs


@dataclass(frozen=True)
class FeatureMap:
    """A feature map computes phi(x) from formulas with commas between them."""

    text: str

    def __call__(self, X: Any) -> Floats:
        """Return one row of features for each point."""
        pairs = _alone(np.asarray(X, dtype=float))
        return np.hstack([pairs.finite_table(node) for node in read_features(self.text)])

    def where_defined(self, X: Floats) -> Floats:
        """Return each point's features, with NaN or infinity where a feature has no value."""
        pairs = _alone(X)
        return np.hstack([pairs.table(node) for node in read_features(self.text)])


class Typed(Kernel):
    """A typed kernel is also a function of two arrays, so scikit-learn's estimators accept it."""

    diagonal = Custom.diagonal

    def __call__(self, A: Any, B: Any) -> Floats:
        return self.matrix(np.asarray(A, dtype=float), np.asarray(B, dtype=float))

    def is_compiled_for(self, points: Points) -> bool:
        return False

    def sum_on_plane(self, weights: Floats, A: Floats, plane: Plane, b: float) -> Floats:
        """Sum many rows of the plane at a time, because each use of a formula has a fixed cost."""
        (rows, columns), sums = plane.shape, []
        for part in tiles(A.shape[1], rows * columns):
            row, column = np.divmod(np.arange(*part.indices(rows * columns)), columns)
            steps = np.outer(plane.xs[column], plane.across) + np.outer(plane.ys[row], plane.up)
            sums.append(self.weighted_sum(weights, A, plane.origin + steps))
        return np.concatenate(sums).reshape(rows, columns) + b


@dataclass(frozen=True)
class OwnKernel(Typed):
    """K(x, z) is a typed formula."""

    text: str
    has_passed: bool = True  # Mercer's test, on the points that it is trained on

    @property
    def is_positive_semidefinite(self) -> bool:
        return self.has_passed

    def fill(self, A: Points, B: Columns, out: Floats) -> Floats:
        formula = read_kernel(self.text)
        for tile in tiles(len(A), len(B.points)):
            out[:, tile] = Pairs(A, B.points[tile]).finite_table(formula)
        return out

    def weighted_sum(self, weights: Any, A: Points, B: Points) -> Floats:
        formula, total = read_kernel(self.text), np.zeros((*weights.shape[:-1], len(B)))
        with np.errstate(all="ignore"):
            for tile in tiles(len(A), len(B)):
                total[..., tile] = weights @ Pairs(A, B[tile]).table(formula)
        return np.where(np.isfinite(total), total, np.nan)


@dataclass(frozen=True)
class OnFeatures(Typed):
    """This is another kernel K, applied to typed features: K(phi(x), phi(z))."""

    kernel: Kernel
    phi: FeatureMap

    @property
    def is_positive_semidefinite(self) -> bool:
        return self.kernel.is_positive_semidefinite

    def fill(self, A: Points, B: Columns, out: Floats) -> Floats:
        return self.kernel.fill(self.phi(A), Columns(self.phi(B.points)), out)

    def diagonal(self, A: Points) -> Floats:
        return self.kernel.diagonal(self.phi(A))

    def weighted_sum(self, weights: Any, A: Points, B: Points) -> Floats:
        features = self.phi.where_defined(B)
        is_defined = np.isfinite(features).all(axis=1)
        with np.errstate(all="ignore"):
            sums = self.kernel.weighted_sum(weights, self.phi(A), features[is_defined])
        total = np.full((*weights.shape[:-1], len(B)), np.nan)
        total[..., is_defined] = np.where(np.isfinite(sums), sums, np.nan)
        return total


def _alone(X: Floats) -> Pairs:
    """Pair each x with the origin, because a feature has no z."""
    return Pairs(X, np.zeros((1, X.shape[1])))
