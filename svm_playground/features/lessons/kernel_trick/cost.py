"""What (x.z + 1)^degree costs by way of its features, and by way of the kernel."""

from time import perf_counter
from typing import NamedTuple

import numpy as np

from svm_core.features import polynomial_count, polynomial_features
from svm_core.kernels import Polynomial

DIMENSIONS, DEGREES = (2, 5, 10, 30, 100, 784), range(1, 11)
TIMED_POINTS, MOST_FEATURES = 100, 50_000


class Count(NamedTuple):
    """This counts the multiplications that each route takes for one pair of points."""

    explicit: int  # one for each feature, not counting the work of making them
    kernel: int  # for x.z, and then for its power


def count(dimensions: int, degree: int) -> Count:
    return Count(polynomial_count(dimensions, degree), dimensions + degree - 1)


class GramTiming(NamedTuple):
    explicit: float  # seconds
    kernel: float
    difference: float  # the largest between the two matrices, as a share of the largest entry


def time_gram(dimensions: int, degree: int) -> GramTiming:
    """Time one Gram matrix of random points by each route."""
    X = np.random.RandomState(0).normal(size=(TIMED_POINTS, dimensions)) / dimensions**0.5
    start = perf_counter()
    phi = polynomial_features(X, degree)
    explicit, between = phi @ phi.T, perf_counter()
    K, end = Polynomial(1.0, 1.0, degree).matrix(X, X), perf_counter()
    return GramTiming(between - start, end - between, float(np.abs(explicit - K).max() / K.max()))
