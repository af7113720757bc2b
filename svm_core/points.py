"""The few operations that differ between dense points, sparse points and other objects."""

from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse, vstack

from svm_core.arrays import Floats

# One point in each row: of a dense or sparse table, or of an array of objects for a kernel
# function. A sparse table has no `len`, so count them with `shape[0]`.
Points = Any


def is_dense(points: Points) -> bool:
    """Tell whether the points are a plain table of numbers, which compiled code can read."""
    return isinstance(points, np.ndarray) and points.ndim == 2 and points.dtype == np.float64


def number_type(points: Points) -> np.dtype[Any]:
    """Return the type of the points' kernel values. Only a rough head start has float32."""
    return np.dtype(np.float32 if points.dtype == np.float32 else np.float64)


def dense(points: Points) -> Floats:
    return points.toarray() if issparse(points) else points


def stacked(first: Points, second: Points) -> Points:
    """Return the points of both, which are sparse if the first are."""
    if issparse(first):
        return vstack([first, csr_array(second)], "csr")
    return np.vstack([first, dense(second)])


def values(points: Points) -> Floats:
    """Return the numbers that the points store. Objects have none."""
    return points.data if issparse(points) else points if is_dense(points) else np.empty(0)


def squares(points: Points) -> Floats:
    """Return |x|^2 for each point."""
    if issparse(points):
        return points.power(2).sum(axis=1)
    return np.einsum("ij,ij->i", points, points).astype(float, copy=False)


def variance(points: Points) -> float:
    """Return the variance of all the numbers in a table, zeros included."""
    stored, cells = values(points).ravel(), points.shape[0] * points.shape[1]
    mean = stored.sum() / cells
    deviations = stored - mean
    return float(deviations @ deviations + (cells - len(stored)) * mean**2) / cells


def shifted(points: Points, centre: Floats) -> Points:
    """Return the points measured from a centre.

    Only dense training points get one that is not zero.
    """
    return points - centre if centre.any() else points


class Columns:
    """The points along a kernel matrix's columns, with what all its rows need to know of them."""

    def __init__(self, points: Points) -> None:
        self.points = points

    @cached_property
    def features(self) -> Points:
        """Return the points, stored feature by feature."""
        return self.points.T.tocsr() if issparse(self.points) else self.points.T.copy()

    @cached_property
    def squares(self) -> Floats:
        return squares(self.points)
