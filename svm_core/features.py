"""Explicit feature maps phi, for which K(x, z) = phi(x).phi(z)."""

import math
from collections import Counter
from collections.abc import Callable
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats


class Lift(NamedTuple):
    """A feature map and its own kernel, each worked out without the other."""

    features: Callable[[Floats], Floats]  # one row for each point
    kernel: Callable[[Floats, Floats], Floats]  # shaped (len(A), len(B))


def _squared_length(X: Floats) -> Floats:
    return (X**2).sum(axis=1)


# (x, |x|^2), with K = x.z + |x|^2 |z|^2. In one dimension it is a parabola.
BOWL = Lift(
    lambda X: np.column_stack([X, _squared_length(X)]),
    lambda A, B: A @ B.T + np.outer(_squared_length(A), _squared_length(B)),
)
# (x1^2, sqrt(2) x1 x2, x2^2), with K = (x.z)^2
CONE = Lift(
    lambda X: np.column_stack([X[:, 0] ** 2, math.sqrt(2) * X.prod(axis=1), X[:, 1] ** 2]),
    lambda A, B: (A @ B.T) ** 2,
)
# (x1, x2, x1 x2), with K = x.z + x1 x2 z1 z2
SADDLE = Lift(
    lambda X: np.column_stack([X, X.prod(axis=1)]),
    lambda A, B: A @ B.T + np.outer(A.prod(axis=1), B.prod(axis=1)),
)


def polynomial_count(dimensions: int, degree: int) -> int:
    """Count the features of (x.z + 1)^degree: one for each monomial up to that degree."""
    return math.comb(dimensions + degree, degree)


def polynomial_features(X: Floats, degree: int) -> Floats:
    """Return each point's features for the kernel (x.z + 1)^degree."""
    return monomials(np.column_stack([np.ones(len(X)), X]), degree)


def monomials(X: Floats, degree: int) -> Floats:
    """Return each point's features for the kernel (x.z)^degree.

    Each is a monomial, times the root of its multinomial coefficient.
    """
    products = list(combinations_with_replacement(range(X.shape[1]), degree))
    repeats = [math.prod(map(math.factorial, Counter(each).values())) for each in products]
    scales = np.sqrt([math.factorial(degree) / count for count in repeats])
    features, factors = np.repeat(scales[:, None], len(X), axis=1), X.T.copy()
    for chosen in np.array(products).T:
        features *= factors[chosen]
    return features.T.copy()


def rbf_features(x: Floats, gamma: float, count: int) -> Floats:
    """Return the first `count` of the endless features of exp(-gamma (x - z)^2), for numbers x.

    Feature k is exp(-gamma x^2) (sqrt(2 gamma) x)^k / sqrt(k!), from the series of exp(2 gamma xz).
    """
    ratios = np.outer(x, np.sqrt(2 * gamma / np.arange(1, count)))
    return np.column_stack([np.exp(-gamma * x**2), ratios]).cumprod(axis=1)
