"""Which two columns show the classes best."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from svm_core.arrays import Floats, Ints
from svm_playground.model.split import Split, stratified_sample
from svm_playground.settings import BEST

MOST_ROWS, MOST_COLUMNS, NEIGHBOURS = 1000, 14, 7
MOST_FOR_TREES = 2000  # columns


class ColumnPair(NamedTuple):
    columns: tuple[int, int]
    score: float  # the share of a row's neighbours that are of its class, averaged class by class


def rank_pairs(split: Split) -> list[ColumnPair]:
    """Return pairs of numeric columns, best first, judged on training rows only."""
    columns, rng = split.data.numeric, np.random.RandomState(0)
    sample = stratified_sample(split.data.y[split.train], MOST_ROWS, rng)
    rows = rng.permutation(split.train[sample])  # Sorted rows would break ties by class.
    if len(columns) < 2 or len(rows) < 2 or len(split.data.classes) < 2:
        return []
    X, y = split.preparation.filled(split.data.X[rows]), split.data.y[rows]
    X = (X - X.mean(axis=0)) / np.where(X.std(axis=0) > 0, X.std(axis=0), 1)
    if len(columns) > MOST_FOR_TREES:  # Keep those in which the classes' means differ most.
        spread = sum((y == k).sum() * X[y == k].mean(axis=0) ** 2 for k in np.unique(y))
        columns = sorted(sorted(columns, key=np.negative(spread).item)[: MOST_FOR_TREES // 4])
    if len(columns) > MOST_COLUMNS:
        columns = [columns[k] for k in _most_telling(X[:, columns], y)]
    pairs = [ColumnPair(pair, _purity(X[:, pair], y)) for pair in combinations(columns, 2)]
    # Columns of few values pile their rows onto a few spots, so they give way in a close contest.
    is_coarse = {k: len(np.unique(X[:, k])) < min(10, len(y) / 4) for k in columns}
    return sorted(
        pairs, key=lambda pair: 0.05 * sum(is_coarse[k] for k in pair.columns) - pair.score
    )


def has_many_pairs(split: Split) -> bool:
    """Among so many, trees pick a shortlist first, which is too slow to repeat often."""
    return len(split.data.numeric) > MOST_COLUMNS


def chosen_columns(split: Split, ranking: list[ColumnPair], x: int, y: int) -> tuple[int, ...]:
    """Return the numeric columns on the axes: those asked for, completed from the ranking."""
    numeric = split.data.numeric
    if len(numeric) < 2:
        return tuple(numeric)
    x, y = x if x in numeric else BEST, y if y in numeric and y != x else BEST
    candidates = [order for (a, b), _ in ranking for order in ((a, b), (b, a))]
    others = [k for k in numeric if k not in (x, y)]
    fallback = (others[0] if x == BEST else x, others[int(x == BEST)] if y == BEST else y)
    return next(((a, b) for a, b in candidates if x in (a, BEST) and y in (b, BEST)), fallback)


def neighbour_agreement(X: Floats, y: Ints) -> Floats:
    """Return for each row, the share of its nearest neighbours that are of its class."""
    count = min(NEIGHBOURS, len(y) - 1)
    nearest = KDTree(X).query(X, count + 1)[1]
    is_other = nearest != np.arange(len(y))[:, None]
    return ((y[nearest] == y[:, None]) & is_other).sum(axis=1) / is_other.sum(axis=1)


def _purity(X: Floats, y: Ints) -> float:
    agreement, sizes = neighbour_agreement(X, y), np.bincount(y)
    return float((np.bincount(y, agreement)[sizes > 0] / sizes[sizes > 0]).mean())


def _most_telling(X: Floats, y: Ints) -> Ints:
    """Return a shortlist by random trees, which also notice columns that only matter together."""
    from sklearn.ensemble import ExtraTreesClassifier  # Slow to import, and seldom needed.

    trees = ExtraTreesClassifier(30, max_features=0.5, min_samples_leaf=3, random_state=0)
    return np.sort(np.argsort(-trees.fit(X, y).feature_importances_)[:MOST_COLUMNS])
