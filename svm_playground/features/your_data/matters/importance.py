"""Permutation importance: how much worse held-out rows fare when one column is shuffled.

It is measured in each fold of the training rows, so it can choose columns without the test rows.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import stats

from svm_core.arrays import Floats, Ints
from svm_playground.model.fit import Fit
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.split import Split, stratified_sample
from svm_playground.model.tasks import task_of
from svm_playground.model.validation.clock import Clock
from svm_playground.model.validation.folds import deal
from svm_playground.model.validation.held_out import fold_fit, splits
from svm_playground.settings import ModelSettings

MOST_COLUMNS, SHORTLIST = 60, 25  # Of more columns, each fold shuffles only a shortlist.
SHUFFLES = 3  # for each column and fold, or one on a shortlist
FEWEST_ROWS, MOST_ROWS = 60, 300  # of a fold, that are scored
WORK = 10**8  # rows times support vectors times features, for one shuffle


@dataclass(frozen=True, eq=False)
class Importance:
    """The columns that were measured, from the most important on."""

    columns: Ints
    mean: Floats
    error: Floats  # half the width of the 95% range, from the differences among the folds
    is_shortlist: bool

    @property
    def clear(self) -> Ints:
        """The columns whose range lies above 0."""
        return self.columns[self.mean > self.error]


def importance(split: Split, model: ModelSettings, seed: int, clock: Clock) -> Importance:
    folds, width = deal(split, seed), len(split.data.features)
    by_fold, measured = np.zeros((len(folds), width)), np.zeros(width, dtype=bool)
    for k, fold in enumerate(splits(folds)):
        columns = _shortlist(fold) if width > MOST_COLUMNS else np.arange(width)
        by_fold[k, columns] = _in_fold(fold_fit(fold, model, clock), columns)
        measured[columns] = True
    mean = by_fold.mean(axis=0)
    error = stats.t.isf(0.025, len(folds) - 1) * by_fold.std(axis=0, ddof=1) / len(folds) ** 0.5
    order = measured.nonzero()[0][np.argsort(-mean[measured], kind="stable")]
    return Importance(order, mean[order], error[order], width > MOST_COLUMNS)


def _in_fold(fit: Fit, columns: Ints) -> Floats:
    from sklearn.inspection import permutation_importance  # Slow to import, and seldom needed.

    split, data, task = fit.split, fit.split.data, task_of(fit.split.data)
    size = min(max(WORK // (len(fit.support) * split.Z.shape[1] + 1), FEWEST_ROWS), MOST_ROWS)
    held = split.is_test.nonzero()[0]
    rows = held[stratified_sample(data.y[held], size, np.random.RandomState(0))]
    model, X = SavedModel.of(fit).for_rows_of(split), data.X[rows]

    def merit(estimator: Any, part: Floats, y: Ints) -> float:
        X[:, columns] = part
        return -task.loss_of(fit, rows, model.machine_values(X))

    shuffles = SHUFFLES if len(columns) == len(data.features) else 1
    return permutation_importance(
        fit.model, X[:, columns], data.y[rows], scoring=merit, n_repeats=shuffles, random_state=0
    ).importances_mean


def _shortlist(split: Split) -> Ints:
    """The columns whose means differ most between the groups. With no label, the most extreme."""
    Z, y = split.Z[split.train], split.data.y[split.train]
    Z = (Z - Z.mean(axis=0)) / np.where(np.ptp(Z, axis=0), Z.std(axis=0), 1)
    merit = sum(np.mean(y == k) * Z[y == k].mean(axis=0) ** 2 for k in np.unique(y))
    merit = merit if np.ptp(y) else np.abs(Z).max(axis=0)
    by_column = np.bincount(split.preparation.columns, merit)
    return np.argsort(-by_column, kind="stable")[:SHORTLIST]
