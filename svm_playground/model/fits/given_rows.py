"""The rows that a user gives with a fitted model: an array, a DataFrame, or a list of texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from svm_core.arrays import Floats, Ints
from svm_core.points import Points
from svm_playground.data.dataset import DataError, Dataset, Feature
from svm_playground.data.wording import count, listed, quoted
from svm_playground.model.preparation import Preparation


@dataclass(frozen=True, eq=False)
class GivenPreparation(Preparation):
    """The user's own function makes the model's features. The rest only describes the columns."""

    function: Callable[[Floats], Points]

    def apply(self, X: Floats) -> Points:
        return self.function(X)

    @cached_property
    def columns(self) -> Ints:
        return np.arange(len(self.usual))


def given_rows(X: Any, model: Any) -> tuple[Dataset, Callable[[Floats], Any]]:
    """Return the rows as numbers, and a function that gives such numbers the form of X again."""
    is_frame = isinstance(X, pd.DataFrame)
    X = X if is_frame or issparse(X) else np.asarray(X, dtype=object if _is_text(X) else None)
    if not (X.ndim in (1, 2) and X.shape[0]):
        raise DataError("X must be an array or a DataFrame, with at least one row.")
    if issparse(X) or X.ndim == 1:  # No column of these can be an axis, so a row is its position.
        X, positions = X.tocsr() if issparse(X) else X, np.arange(X.shape[0])
        data = _dataset(positions[:, None], [], positions)
        return data, lambda numbers: X[numbers[:, 0].astype(np.intp)]

    names = getattr(model, "feature_names_in_", None)
    table = _with_columns(X, names, getattr(model, "n_features_in_", X.shape[1])).infer_objects()
    columns, features, levels = [], [], {}
    for k, (name, cells) in enumerate(table.items()):
        if cells.dtype.kind in "iuf":
            columns.append(cells.to_numpy(float, na_value=np.nan))
        else:
            codes, levels[k] = pd.factorize(cells, use_na_sentinel=False)
            columns.append(codes)
        title = name if isinstance(name, str) else f"x{k + 1}"
        features.append(Feature(title, tuple(map(str, levels.get(k, ())))))

    def restored(numbers: Floats) -> Any:
        if names is None and not is_frame and not levels:
            return numbers
        frame = pd.DataFrame(numbers, columns=table.columns)
        for k, values in levels.items():
            frame.isetitem(k, values.take(numbers[:, k].astype(np.intp)))
        return frame.to_numpy() if names is None and not is_frame else frame

    rows = table.index if table.index.dtype.kind == "i" else np.arange(len(table))
    return _dataset(np.column_stack(columns), features, np.asarray(rows)), restored


def _is_text(X: Any) -> bool:
    """numpy would pad every text in a list to the length of the longest."""
    return isinstance(X, list | tuple) and any(isinstance(item, str) for item in X)


def _with_columns(X: Any, names: Sequence[str] | None, width: int) -> pd.DataFrame:
    """Return the columns that the model was trained on, in its order."""
    if names is not None and isinstance(X, pd.DataFrame):
        if missing := [quoted(name) for name in names if name not in X.columns]:
            raise DataError(f"X lacks {listed(missing)}. Give the columns of the training rows.")
        return X[list(names)]
    if X.shape[1] != width:
        raise DataError(
            f"X has {count(X.shape[1], 'column')}, and the model was trained on {width:,}. "
            "Give the columns of the training rows."
        )
    return X if isinstance(X, pd.DataFrame) else pd.DataFrame(X, columns=names)


def _dataset(numbers: Floats | Ints, features: Sequence[Feature], rows: Ints) -> Dataset:
    return Dataset(numbers.astype(float), np.zeros(len(rows), np.intp), tuple(features), (), rows)
