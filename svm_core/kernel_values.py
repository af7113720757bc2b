"""Compiled code for every kernel's values: a measure of two points, and then a curve of it."""

import math
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, issparse
from sklearn.metrics.pairwise import manhattan_distances
from sklearn.utils.extmath import safe_sparse_dot

from svm_core.arrays import Floats
from svm_core.compiled import compiled, decay, power
from svm_core.cores import spread
from svm_core.points import Columns, Points, squares

DOT, SQUARED_DISTANCE, MANHATTAN = range(3)  # the measures
IDENTITY, POWER, DECAY, TANH = range(4)  # the curves

# From this many features, one matrix product beats a pass over each feature.
MANY_FEATURES = 5
# |a|^2 + |b|^2 - 2 a.b loses digits as gamma |a|^2 grows. Up to here it keeps twelve.
SAFE_EXPANSION = 1e3
NO_LENGTHS = np.empty(0), np.empty(0)  # for the measures that need none
PIECE = 2**17  # kernel values from one product. They are still in the processor's cache after it.
NARROWEST_PIECE = 512  # columns


class Formula(NamedTuple):
    measure: int
    curve: int
    gamma: float = 1.0
    coef0: float = 0.0
    degree: int = 1


@compiled
def apply_curve(formula: Formula, row: Floats) -> None:
    """Turn a row of measures into kernel values, in place."""
    _, curve, gamma, coef0, degree = formula
    if curve == DECAY:
        for j in range(len(row)):
            row[j] = decay(-gamma * row[j])
    elif curve == POWER:
        for j in range(len(row)):
            row[j] = power(gamma * row[j] + coef0, degree)
    elif curve == TANH:
        for j in range(len(row)):
            x = gamma * row[j] + coef0
            small = decay(-2 * abs(x))
            row[j] = math.copysign((1 - small) / (1 + small), x)


@compiled
def _term(measure: int, x: float, z: float) -> float:
    """Return one feature's share of the measure."""
    if measure == DOT:
        return x * z
    return (x - z) * (x - z) if measure == SQUARED_DISTANCE else abs(x - z)


@compiled
def kernel_row(formula: Formula, x: Floats, features: Floats, row: Floats) -> None:
    """Fill `row` with K(x, z) for each column z of `features`.

    Stored feature by feature, the other points are read in contiguous passes of two features.
    """
    measure, odd = formula.measure, len(x) % 2
    first = x[0]
    for j in range(len(row)):
        row[j] = _term(measure, first, features[0, j]) if odd else 0.0
    for f in range(odd, len(x), 2):
        a, b = x[f], x[f + 1]
        for j in range(len(row)):
            row[j] += _term(measure, a, features[f, j]) + _term(measure, b, features[f + 1, j])
    apply_curve(formula, row)


def kernel_matrix(formula: Formula, A: Points, B: Columns, out: Floats) -> Floats:
    """Fill `out` with K(a, b) for all pairs of rows."""
    are_dense = not (issparse(A) or issparse(B.points))
    if are_dense and (A.shape[1] < MANY_FEATURES or formula.measure == MANHATTAN):
        return _row_by_row(formula, A.copy(), B.features, out)
    lengths = (squares(A), B.squares) if formula.measure == SQUARED_DISTANCE else NO_LENGTHS
    if formula.gamma * lengths[0].max(initial=0) >= SAFE_EXPANSION:
        if are_dense:
            return _row_by_row(formula, A.copy(), B.features, out)
        return _sparse_row_by_row(formula, csr_array(A), csr_array(B.features), out)
    if are_dense:
        return _from_products(formula, A, B.points, out, *lengths)
    if formula.measure == MANHATTAN:
        out[:] = manhattan_distances(A, B.points)
    else:
        out[:] = safe_sparse_dot(A, B.features, dense_output=True)
    return _finish(formula, out, 0, out.shape[1], *lengths)


def _from_products(formula: Formula, A: Floats, B: Floats, out: Floats, *lengths: Floats) -> Floats:
    width = max(PIECE // max(len(A), 1), NARROWEST_PIECE)

    def fill(start: int) -> None:
        np.matmul(A, B[start : start + width].T, out=out[:, start : start + width])
        _finish(formula, out, start, start + width, *lengths)

    list(spread(fill, range(0, len(B), width), A.size * len(B)))
    return out


@compiled
def _row_by_row(formula: Formula, A: Floats, features: Floats, out: Floats) -> Floats:
    for i in range(len(A)):
        kernel_row(formula, A[i], features, out[i])
    return out


def _sparse_row_by_row(formula: Formula, A: Points, features: Points, out: Floats) -> Floats:
    """Fill `out` from differences, for sparse points that are too far out for the expansion."""
    squared = features.power(2)
    for row, start, end in zip(out, A.indptr[:-1], A.indptr[1:], strict=True):
        used, is_zero = A.indices[start:end], np.ones(A.shape[1])
        is_zero[used] = 0
        differences = features[used].toarray() - A.data[start:end, None]
        row[:] = np.einsum("ij,ij->j", differences, differences) + is_zero @ squared
        apply_curve(formula, row)
    return out


@compiled
def _finish(
    formula: Formula, products: Floats, start: int, end: int, a_squared: Floats, b_squared: Floats
) -> Floats:
    """Turn some columns of dot products, or of Manhattan distances, into kernel values."""
    others = b_squared[start:end]
    for i in range(len(products)):
        row = products[i, start:end]
        if formula.measure == SQUARED_DISTANCE:
            own = a_squared[i]
            for j in range(len(row)):
                row[j] = max(own + others[j] - 2 * row[j], 0.0)
        apply_curve(formula, row)
    return products
