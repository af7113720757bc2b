"""A job's result, and the map that the jobs add up to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_playground.features.tune.fitting import Clock, trials
from svm_playground.features.tune.folds import Folds
from svm_playground.features.tune.grid import Cell, Grid
from svm_playground.model.scores import Score
from svm_playground.model.tasks import task_of

Job = tuple[int, int]  # a row of the grid, and a fold


class Row(NamedTuple):
    """One job's models. A model that failed has NaN for its numbers."""

    job: Job
    held_out: Floats  # shaped (models, scores)
    training: Floats
    support: Floats
    faults: dict[int, str]  # by column


def run_job(
    folds: Folds, grid: Grid, job: Job, is_stopped: Callable[[], bool] = lambda: False
) -> Row:
    (row, fold), columns, task = job, grid.shape[1], task_of(folds.training.data)
    split, models = folds.split(fold), [grid.model((row, k)) for k in range(columns)]
    with np.errstate(over="ignore", invalid="ignore"):  # A fault reports an overflow.
        found = dict(enumerate(trials(split, models, Clock(is_stopped), seed=fold)))
    faults = {k: trial for k, trial in found.items() if isinstance(trial, str)}
    fits = {k: trial for k, trial in found.items() if not isinstance(trial, str)}
    held_out, training = np.full((2, columns, len(task.tuning_scores)), np.nan)
    support = np.full(columns, np.nan)
    if fits:
        answers = np.array([answer for answer, _ in fits.values()])
        held_out[list(fits)] = task.fold_scores(split, split.is_test.nonzero()[0], answers)
        training[list(fits)] = task.fold_scores(split, split.train, answers)
        support[list(fits)] = [count for _, count in fits.values()]
    return Row(job, held_out, training, support, faults)


@dataclass(frozen=True, eq=False)
class Map:
    """One score over the grid. A cell is NaN unless all of its folds have succeeded."""

    grid: Grid
    score: Score
    by_fold: Floats  # held-out scores, shaped (rows, columns, folds)
    training: Floats  # means over the folds, like `support`
    support: Floats
    faults: dict[Cell, str]

    @classmethod
    def of(cls, folds: Folds, grid: Grid, rows: Mapping[Job, Row], score: str) -> "Map":
        offered = task_of(folds.training.data).tuning_scores
        held_out, training, support = np.full((3, *grid.shape, len(folds)), np.nan)
        faults: dict[Cell, str] = {}
        which = list(offered).index(score)
        for (place, fold), row in sorted(rows.items()):
            held_out[place, :, fold] = row.held_out[:, which]
            training[place, :, fold] = row.training[:, which]
            support[place, :, fold] = row.support
            faults |= {(place, column): why for column, why in row.faults.items()}
        return cls(grid, offered[score], held_out, training.mean(-1), support.mean(-1), faults)

    @property
    def mean(self) -> Floats:
        return self.by_fold.mean(axis=-1)

    @property
    def spread(self) -> Floats:
        """The standard deviation among the folds."""
        return self.by_fold.std(axis=-1, ddof=1)

    @property
    def best(self) -> Cell | None:
        """Of equals, the simplest."""
        return self._simplest_within(0.0)

    @property
    def simplest(self) -> Cell | None:
        """The simplest cell within one standard error of the best."""
        if (best := self.best) is None:
            return None
        return self._simplest_within(self.spread[best] / self.by_fold.shape[-1] ** 0.5)

    def _simplest_within(self, allowance: float) -> Cell | None:
        merit = self.score.sign * self.mean
        if not np.isfinite(merit).any():
            return None
        top = np.nanmax(merit)
        is_good: Bools = merit >= top - allowance - 1e-12 * abs(top)
        return min(((i, j) for i, j in np.argwhere(is_good).tolist()), key=self.grid.freedom)
