"""How well two quick methods do on the same points. A model that lags behind them can do better."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

from svm_core.arrays import Floats
from svm_playground.model.split import Split

MOST_ROWS, MOST_FOR_A_LINE, NEIGHBOURS = 500, 50, 5
MOST_VALUES = 250_000  # A wide table gets fewer rows, but at least 100.


class Yardsticks(NamedTuple):
    """Errors: the share of points that are misclassified, or 1 - R²."""

    neighbours: float  # of the mean of each point's nearest neighbours, outside its own unit
    line: float  # of least squares, on as many as `MOST_FOR_A_LINE` features
    rows: int  # that they were measured on


_kept: WeakKeyDictionary[Split, Yardsticks] = WeakKeyDictionary()  # A held slider asks often.


def yardsticks(split: Split) -> Yardsticks:
    if split not in _kept:
        _kept[split] = _measured(split)
    return _kept[split]


def _measured(split: Split) -> Yardsticks:
    data = split.data
    rows = min(MOST_ROWS, max(MOST_VALUES // data.width, 100))
    at = np.random.default_rng(0).permutation(len(data))[:rows]
    Z = split.Z[at]
    if not split.standardised:
        Z = (Z - Z.mean(axis=0)) / np.where(Z.std(axis=0) > 0, Z.std(axis=0), 1)
    actual = np.eye(len(data.classes))[data.y[at]] if data.has_classes else data.values[at, None]

    def error(guess: Floats) -> float:
        if data.has_classes:
            return float((guess.argmax(axis=1) != data.y[at]).mean())
        return float(((guess - actual) ** 2).mean() / (actual.var() or 1))

    distances, draws = euclidean_distances(Z, squared=True), data.draws(at)
    distances[draws == draws[:, None]] = np.inf
    count = min(NEIGHBOURS, len(at) - 1)
    around = actual[distances.argpartition(count - 1)[:, :count]].mean(axis=1)
    plane = np.c_[np.ones(len(at)), Z[:, :MOST_FOR_A_LINE]]
    return Yardsticks(error(around), error(plane @ np.linalg.lstsq(plane, actual)[0]), len(at))
