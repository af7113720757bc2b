"""Permutation importance: how much worse held-out rows fare when one column is shuffled.

It is measured in each fold of the training rows, so it can choose columns without the test rows.
"""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.points import dense
from svm_playground.model.fits.fit import Fit
from svm_playground.model.ranges import SHARED_FOLDS, Draws
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split, row_size, stratified_sample
from svm_playground.model.validation.folds import Folds
from svm_playground.model.validation.held_out import fold_fit, splits
from svm_playground.settings import ModelSettings
from svm_playground.workspace.lead_score import folds_for
from svm_playground.workspace.workspace import Workspace

MOST_COLUMNS, SHORTLIST = 60, 25  # Of more columns, each fold shuffles only a shortlist.
SHUFFLES = 3  # for each column and fold, or one on a shortlist
RISK = 0.05  # of calling any column important when none is
FEWEST_ROWS, MOST_ROWS = 60, 300  # of a fold, that are scored
WORK = 10**8  # rows times support vectors times features, for one shuffle


@dataclass(frozen=True, eq=False)
class Importance:
    """This holds the columns that were measured, from the most important on."""

    columns: Ints
    mean: Floats
    error: Floats  # half the width of a range that allows for the number of columns
    is_shortlist: bool

    @property
    def clear(self) -> Ints:
        """Return the columns whose range lies above 0."""
        return self.columns[self.mean > self.error]


def of_workspace(workspace: Workspace, fit: Fit) -> Importance:
    """Columns that were left out for scoring worse have been tried too."""
    prepared, table = workspace.prepared, workspace.state.table
    assert prepared and table
    tried = len(table.columns) if table.is_trimmed else len(prepared.whole.data.features)
    return importance(folds_for(workspace, fit.split)[0], fit.split, fit.settings, tried)


def importance(folds: Folds, split: Split, model: ModelSettings, tried: int) -> Importance:
    """Measure the importance of the columns in `split`.

    They are among so many that were `tried`, and each is a test.

    A column counts as 0 in a fold that has not chosen it, or has not put it on its shortlist.
    """
    names = {feature.name: k for k, feature in enumerate(split.data.features)}
    rises: list[dict[int, Floats]] = []
    scored = []
    for k, fold in enumerate(splits(folds)):
        fit, features = fold_fit(fold, model), fold.data.features
        columns = _shortlist(fold) if len(features) > MOST_COLUMNS else np.arange(len(features))
        rows, found = _in_fold(fit, [j for j in columns.tolist() if features[j].name in names])
        rises.append({names[features[j].name]: rise for j, rise in found.items()})
        scored.append(np.flatnonzero(folds.fold == k)[rows])
    is_shortlist = len(names) > MOST_COLUMNS
    measured = np.array(sorted(set().union(*rises)) if is_shortlist else range(len(names)))
    parts = list(zip(rises, scored, strict=True))
    by_row = [np.concatenate([r.get(j, np.zeros(len(at))) for r, at in parts]) for j in measured]
    draws = Draws(folds.training.data.draws(np.concatenate(scored)), SHARED_FOLDS)
    mean = np.mean(by_row, axis=1)
    error = np.array([draws.half_width(rise, RISK / max(tried, 2)) for rise in by_row])
    order = np.argsort(-mean, kind="stable")
    return Importance(measured[order], mean[order], error[order], is_shortlist)


def _in_fold(fit: Fit, columns: list[int]) -> tuple[Ints, dict[int, Floats]]:
    """Return some of the held-out rows, and for each column the rise in each one's loss."""
    split, data = fit.split, fit.split.data
    size = min(max(WORK // (len(fit.support) * row_size(data) + 1), FEWEST_ROWS), MOST_ROWS)
    held, rng = split.is_test.nonzero()[0], np.random.RandomState(0)
    chosen = stratified_sample(data.y[held], size, rng)
    model, rows = SavedModel.of(fit).for_rows_of(split), held[chosen]

    def losses(column: int | None) -> Floats:
        X = data.X[rows]
        if column is not None:
            X[:, column] = rng.permutation(X[:, column])
        return scorer_of(data).losses(fit, rows, model.machine_values(X))

    plain, shuffles = losses(None), range(SHUFFLES if len(data.features) <= MOST_COLUMNS else 1)
    return chosen, {j: np.mean([losses(j) for _ in shuffles], axis=0) - plain for j in columns}


def _shortlist(split: Split) -> Ints:
    """Return the columns whose means differ most between the groups.

    With no label, return the most extreme ones.
    """
    Z, y = split.Z[split.train], split.data.y[split.train]
    mean, spreads = Z.mean(axis=0), np.where(split.spreads > 1e-12, split.spreads, np.inf)
    merit = sum(
        np.mean(y == k) * ((Z[y == k].mean(axis=0) - mean) / spreads) ** 2 for k in np.unique(y)
    )
    if not np.ptp(y):
        merit = np.maximum(dense(Z.max(axis=0)) - mean, mean - dense(Z.min(axis=0))) / spreads
    by_column = np.bincount(split.preparation.columns, merit)
    return np.argsort(-by_column, kind="stable")[:SHORTLIST]
