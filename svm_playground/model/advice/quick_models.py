"""How well two quick methods do on the same points. A model that lags behind them can do better."""

from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy.sparse import issparse

from svm_core.arrays import Floats
from svm_core.points import dense, squares
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split

MOST_ROWS, MOST_FOR_A_LINE, NEIGHBOURS = 500, 50, 5
MOST_VALUES = 250_000  # A wide table gets fewer rows, but at least 100.

Error = Callable[[Floats, Floats], float]  # from the label's columns, and guesses at them


class QuickErrors(NamedTuple):
    """An error is the share of points that are misclassified, or 1 - R²."""

    neighbours: float  # of the mean of each point's nearest neighbours, outside its own unit
    line: float  # of least squares, on as many as `MOST_FOR_A_LINE` features
    rows: int  # that they were measured on


_kept: WeakKeyDictionary[Split, QuickErrors] = WeakKeyDictionary()  # A held slider asks often.


def quick_errors(split: Split, error: Error) -> QuickErrors:
    if split not in _kept:
        _kept[split] = _measured(split, error)
    return _kept[split]


def _measured(split: Split, error: Error) -> QuickErrors:
    data = split.data
    rows = min(MOST_ROWS, max(MOST_VALUES // data.width, 100))
    at = np.random.default_rng(0).permutation(len(data))[:rows]
    Z = split.Z[at]
    Z = dense(Z[:, np.unique(Z.indices)]) if issparse(Z) else Z  # Most words are in no such row.
    if not (split.standardised or data.pixels or data.text_columns):
        Z = (Z - Z.mean(axis=0)) / np.where(Z.std(axis=0) > 0, Z.std(axis=0), 1)
    actual = scorer_of(data).label_columns(data.take(at))
    lengths, draws = squares(Z), data.draws(at)
    distances = lengths[:, None] - 2 * (Z @ Z.T) + lengths
    distances[draws == draws[:, None]] = np.inf
    count = min(NEIGHBOURS, len(at) - 1)
    around = actual[distances.argpartition(count - 1)[:, :count]].mean(axis=1)
    plane = np.c_[np.ones(len(at)), Z[:, :MOST_FOR_A_LINE]]
    line = plane @ np.linalg.lstsq(plane, actual)[0]
    return QuickErrors(error(actual, around), error(actual, line), len(at))
