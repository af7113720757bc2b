"""X as callers give it, checked and turned into points that a kernel can read."""

from contextlib import suppress
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import get_tags
from sklearn.utils.validation import check_consistent_length, column_or_1d, validate_data

from svm_core.points import Points

# A sparse table is made dense for training if that takes at most this many cells for each of its
# rows and non-zeros, or if it is tiny. Dense products are many times faster.
CELLS_FOR_EACH_VALUE, TINY = 10, 2**17
TABLE: dict[str, Any] = {"dtype": np.float64, "order": "C", "accept_sparse": "csr"}


def training_data(model: Any, X: Any, y: Any) -> tuple[Points, Any]:
    """Return the checked points and y. The model notes the number and names of the columns."""
    needs_y = get_tags(model).target_tags.required if y is None else True
    if _is_sound(X) and (_is_sound_y(y, len(X)) or not needs_y):
        model.n_features_in_ = X.shape[1]
        return np.ascontiguousarray(X), y
    if callable(model.kernel) and (objects := _objects(X)) is not None:
        y = column_or_1d(y) if needs_y else None
        check_consistent_length(objects, y)
        return objects, y
    if not needs_y:
        return _table(model, validate_data(model, X, **TABLE)), None
    X, y = validate_data(model, X, y, **TABLE)
    return _table(model, X), y


def new_points(model: Any, X: Any) -> Points:
    """Check X against what a fitted model was trained on, and return its points."""
    if not hasattr(model, "n_features_in_"):  # It was trained on objects.
        return _as_array(X)
    is_unnamed = not hasattr(model, "feature_names_in_")
    if _is_sound(X) and is_unnamed and X.shape[1] == model.n_features_in_:
        return np.ascontiguousarray(X)
    return _table(model, validate_data(model, X, **TABLE, reset=False))


def dense_if_cheap(points: Points) -> Points:
    if not sparse.issparse(points):
        return points
    rows, columns = points.shape
    is_cheap = rows * columns <= max(CELLS_FOR_EACH_VALUE * (points.nnz + rows), TINY)
    return points.toarray() if is_cheap else points


def _is_sound(X: Any) -> bool:
    """Tell whether X is a plain array of finite floats, which can skip scikit-learn's checks.

    Those checks take longer than a small fit.
    """
    is_table = type(X) is np.ndarray and (X.dtype, X.ndim) == (np.float64, 2)
    return bool(is_table and X.size and np.isfinite(np.vdot(X, X)))


def _is_sound_y(y: Any, rows: int) -> bool:
    if type(y) is not np.ndarray or y.shape != (rows,):
        return False
    return y.dtype.kind in "biuU" or (y.dtype.kind == "f" and bool(np.isfinite(y).all()))


def _table(model: Any, X: Any) -> Points:
    """Return a dense table as it is, and a sparse one in the one form that the solver reads."""
    if not sparse.issparse(X):
        return X
    if model.kernel == "precomputed":
        raise TypeError("Sparse precomputed kernels are not supported. Pass X.toarray().")
    table = sparse.csr_array(X, copy=True)
    table.sum_duplicates()
    table.indices, table.indptr = sparse.safely_cast_index_arrays(table)
    return table


def _objects(X: Any) -> Points | None:
    """Return x as an array with one object in each row, or None if it is a table of numbers."""
    if sparse.issparse(X):
        return None
    array = _as_array(X)
    with suppress(ValueError, TypeError):
        if array.ndim == 2 and array.astype(float).size:
            return None
    return array


def _as_array(X: Any) -> Points:
    """Return X as an array. Text, and lists of unequal length, stay the objects that they are."""
    try:
        array = np.asarray(X)
        return array if array.dtype.kind in "biuf" else np.asarray(X, dtype=object)
    except ValueError:
        return np.fromiter(X, object)
