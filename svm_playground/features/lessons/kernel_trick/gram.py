"""Gram matrices of the two moons, and Mercer's test."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.data.toys import make_toy
from svm_playground.formulas.kernels import OwnKernel
from svm_playground.formulas.mercer import MercerTest

KERNELS = {
    "Linear": "x·z",
    "Quadratic": "(x·z)^2",
    "RBF": "exp(-|x - z|^2)",
    "Sigmoid": "tanh(x·z / 2)",
}


class Gram(NamedTuple):
    K: Floats  # sorted by class, and within a class from left to right
    y: Ints
    eigenvalues: Floats  # from the largest down; those within rounding error of zero are zero
    test: MercerTest

    @property
    def positive(self) -> int:
        return int((self.eigenvalues > 0).sum())

    @property
    def fades_out(self) -> bool:
        """Return whether the eigenvalues sink slowly into rounding error, which may hide more."""
        kept = self.eigenvalues[self.eigenvalues > 0]
        return 0 < len(kept) < len(self.K) and bool(kept[-1] < 1e-9 * kept[0])

    @property
    def is_mostly_tiny(self) -> bool:
        """Return whether most of the positive eigenvalues are too small to see in a chart."""
        return 2 * int((self.eigenvalues > self.eigenvalues[0] / 100).sum()) < self.positive

    @property
    def negative(self) -> int:
        return int((self.eigenvalues < 0).sum())


@lru_cache(maxsize=16)
def gram(formula: str) -> Gram:
    """Return the Gram matrix of the two moons for a typed kernel.

    Raise FormulaError if the formula cannot be read, or has no value at some points.
    """
    moons = make_toy("moons", points=100, noise=0.1, seed=42)
    order = np.lexsort((moons.X[:, 0], moons.y))
    X = ((moons.X - moons.X.mean(axis=0)) / moons.X.std(axis=0))[order]
    test = MercerTest(OwnKernel(formula), X)
    K = test.kernel.matrix(X, X)
    values = np.linalg.eigvalsh(K / 2 + K.T / 2)[::-1]
    rounding = len(K) * np.finfo(float).eps * np.abs(values).max()
    is_real = (values > rounding) | ((values < -rounding) & (not test.has_passed))
    return Gram(K, moons.y[order], np.where(is_real, values, 0), test)
