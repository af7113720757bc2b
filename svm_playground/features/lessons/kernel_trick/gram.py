"""Gram matrices of the two moons, and Mercer's test."""

from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.kernels import RBF, Linear, Polynomial, Sigmoid
from svm_playground.data.toys import make_toy

KERNELS = {
    "Linear": Linear(),
    "Quadratic": Polynomial(1.0, 0.0, 2),
    "RBF": RBF(1.0),
    "Sigmoid": Sigmoid(0.5, 0.0),
}


class Gram(NamedTuple):
    K: Floats  # sorted by class, and within a class from left to right
    y: Ints
    eigenvalues: Floats  # from the largest down; those within rounding error of zero are zero

    @property
    def positive(self) -> int:
        return int((self.eigenvalues > 0).sum())

    @property
    def negative(self) -> int:
        return int((self.eigenvalues < 0).sum())


def gram(kernel: str) -> Gram:
    moons = make_toy("moons", points=100, noise=0.1, seed=42)
    order = np.lexsort((moons.X[:, 0], moons.y))
    X = ((moons.X - moons.X.mean(axis=0)) / moons.X.std(axis=0))[order]
    K = KERNELS[kernel].matrix(X, X)
    values = np.linalg.eigvalsh(K)[::-1]
    rounding = len(K) * np.finfo(float).eps * np.abs(values).max()
    return Gram(K, moons.y[order], np.where(np.abs(values) > rounding, values, 0))
