"""Columns that hold a numeric label in another form: a tax on it, or the parts that make it up."""

import numpy as np
from scipy.stats import rankdata

from svm_core.arrays import Floats
from svm_playground.data.dataset import Dataset

MOST_ROWS, FEWEST_ROWS, MOST_PARTS = 2000, 20, 5
ALONE, TOGETHER = 0.015, 0.0002  # the share of the label's variance that they leave unexplained


def giveaways(data: Dataset) -> tuple[str, ...]:
    """Return the names of the columns that hold the label, if there are any."""
    if len(data.features) < 2:
        return ()
    step = len(data) // MOST_ROWS + 1
    X, y = data.X[::step, data.numeric], data.values[::step]
    columns = np.flatnonzero(np.isnan(X).mean(axis=0) < 0.2)
    if (is_whole := ~np.isnan(X[:, columns]).any(axis=1)).mean() < 0.25:  # The gaps lie all over.
        columns, is_whole = np.flatnonzero(~np.isnan(X).any(axis=0)), np.ones(len(y), dtype=bool)
    X, y = X[is_whole][:, columns], y[is_whole]
    if len(y) < FEWEST_ROWS or not len(columns):
        return ()
    # Ranks notice any curve that only rises or falls.
    plain, ranked = _unit(y) @ _unit(X), _unit(rankdata(y)) @ _unit(rankdata(X, axis=0))
    is_found = 1 - np.maximum(plain**2, ranked**2) < ALONE
    rest = np.flatnonzero(~is_found)
    is_found[rest[_parts(X[:, rest], y)]] = True
    if (y > 0).all():  # A product is a sum of logarithms.
        rest = np.flatnonzero(~is_found & (X > 0).all(axis=0))
        is_found[rest[_parts(np.log(X[:, rest]), np.log(y))]] = True
    return tuple(data.features[data.numeric[k]].name for k in columns[is_found])


def _parts(X: Floats, y: Floats) -> list[int]:
    """Return a few columns whose weighted sum is y. The best joins in turn; the needless leave."""
    X, y, chosen = _unit(X), _unit(y), list[int]()

    def left(values: Floats, columns: list[int]) -> Floats:
        return values - X[:, columns] @ np.linalg.lstsq(X[:, columns], values)[0]

    def is_enough(columns: list[int]) -> bool:
        return bool((left(y, columns) ** 2).sum() < TOGETHER)

    for _ in range(min(2 * MOST_PARTS, X.shape[1], len(y) // 5)):
        chosen.append(int(np.abs(left(y, chosen) @ _unit(left(X, chosen))).argmax()))
        if is_enough(chosen):
            for k in chosen[::-1]:
                fewer = [other for other in chosen if other != k]
                chosen = fewer if is_enough(fewer) else chosen
            return chosen if len(chosen) <= MOST_PARTS else []
    return []


def _unit(values: Floats) -> Floats:
    """Return each column with mean 0 and length 1. One that does not vary becomes 0."""
    centred = values - values.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    return centred / np.where(lengths > 1e-9, lengths, np.inf)
