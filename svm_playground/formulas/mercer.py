"""Mercer's test on given points, and a counter-example that is small enough to check by hand."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.kernels import Kernel

MOST_TESTED = 1000  # points
MOST_SEARCHED, LARGEST_EXAMPLE, TRIES = 200, 6, 3000  # points, points, and subsets of each size
ROUNDING = 1e-9  # relative to the largest value of K


class CounterExample(NamedTuple):
    """A few points with their Gram matrix. All numbers are rounded, and the fault shows in them."""

    rows: Ints  # positions among the points that were given
    points: Floats
    K: Floats
    weights: Ints  # c, for which `total` is negative; none if the fault is a lack of symmetry

    @property
    def total(self) -> float:
        """Return the sum of c_i c_j K_ij. With a feature map it would be a squared length."""
        return float(self.weights @ self.K @ self.weights)


@dataclass(frozen=True, eq=False)
class MercerTest:
    """The test checks a kernel on the points X, and raises FormulaError where K has no value."""

    kernel: Kernel
    X: Floats

    @cached_property
    def rows(self) -> Ints:
        """Return the rows that are tested: all of them, or an even sample."""
        return np.linspace(0, len(self.X) - 1, min(len(self.X), MOST_TESTED)).astype(np.intp)

    @cached_property
    def K(self) -> Floats:
        """Return the Gram matrix of the tested rows, scaled so that its largest value is 1."""
        K = self.kernel.matrix(self.X[self.rows], self.X[self.rows])
        return K / (np.abs(K).max(initial=0) or 1)

    @cached_property
    def is_symmetric(self) -> bool:
        return bool(np.abs(self.K - self.K.T).max(initial=0) <= ROUNDING)

    @cached_property
    def has_passed(self) -> bool:
        """Tell whether K is symmetric, with no negative eigenvalue.

        Only then does a Cholesky factor exist, and that is quicker to find than the eigenvalues.
        """
        try:
            np.linalg.cholesky(self.K + ROUNDING * np.eye(len(self.K)))
        except np.linalg.LinAlgError:
            return False
        return self.is_symmetric

    @cached_property
    def example(self) -> CounterExample | None:
        """Return a few points that show the fault, or None if there is no fault or no such few."""
        if self.has_passed:
            return None
        if not self.is_symmetric:
            pair = np.unravel_index(np.abs(self.K - self.K.T).argmax(), self.K.shape)
            return self._rounded(self.rows[list(pair)])
        # The points that weigh most in the lowest eigenvector are the likeliest to show it.
        blame = np.linalg.eigh(self.K)[1][:, 0] ** 2 + 1e-12
        suspects, rng = np.argsort(-blame)[:MOST_SEARCHED], np.random.default_rng(0)
        for size in range(1, min(LARGEST_EXAMPLE, len(suspects)) + 1):
            subsets = rng.random((TRIES, len(suspects))).argpartition(size - 1)[:, :size]
            subsets = suspects[subsets]
            lowest = np.linalg.eigvalsh(self.K[subsets[:, :, None], subsets[:, None]])[:, 0]
            worst = np.sort(self.rows[subsets[lowest.argmin()]])
            if lowest.min() < -ROUNDING and (found := self._rounded(worst)):
                return found
        return None

    def _rounded(self, rows: Ints) -> CounterExample | None:
        """Round an example to the fewest digits and smallest whole weights that show the fault."""
        for digits in range(2, 8):
            points = _to_digits(self.X[rows], digits)
            try:
                exact = self.kernel.matrix(points, points)
            except ValueError:  # Rounding has moved a point to where the formula has no value.
                continue
            K = _to_digits(exact, digits + 1)
            if not self.is_symmetric:
                if K[0, 1] != K[1, 0]:
                    return CounterExample(rows, points, K, np.empty(0, np.intp))
                continue
            vector = np.linalg.eigh(exact)[1][:, 0]
            vector /= vector[np.abs(vector).argmax()]
            for largest in range(1, 10 * (digits - 1)):
                c = np.rint(largest * vector).astype(np.intp)
                if max(c @ K @ c, c @ exact @ c) < -ROUNDING * np.abs(K).max():
                    return CounterExample(rows, points, K, c)
        return None


def _to_digits(values: Floats, digits: int) -> Floats:
    """Round the largest value to this many digits, and the others at the same place."""
    largest = np.abs(values).max() or 1
    return values.round(digits - 1 - int(np.floor(np.log10(largest)))) + 0.0
