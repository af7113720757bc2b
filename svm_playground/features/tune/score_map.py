"""A piece's result, and the map that the pieces add up to."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_playground.features.tune.grid import Cell, Grid
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Answers
from svm_playground.model.scorers import scorer_of
from svm_playground.model.scores import Score
from svm_playground.model.tasks import task_of
from svm_playground.model.validation.folds import Folds
from svm_playground.model.validation.trials import scores_of, trials
from svm_playground.server.jobs import TIME_LIMIT, TooSlowError

Piece = tuple[int, int]  # a row of the grid, and a fold
TOO_SLOW = f"Predicting the rows took over {TIME_LIMIT:.0f} s here. Use fewer rows."


class Row(NamedTuple):
    """This is one piece's models. A model that failed has NaN for its numbers."""

    piece: Piece
    held_out: Floats  # shaped (models, scores)
    training: Floats
    support: Floats
    faults: dict[int, str]  # by column
    predicted: dict[int, Answers]  # for the held-out rows, by column


def run_piece(folds: Folds, grid: Grid, piece: Piece) -> Row:
    row, fold = piece
    split, models = folds.split(fold), [grid.model((row, k)) for k in range(grid.shape[1])]
    try:
        with np.errstate(over="ignore", invalid="ignore"):  # A fault reports an overflow.
            found = trials(split, models, fold, TIME_LIMIT)
    except TooSlowError:
        found = [TOO_SLOW] * len(models)
    sides = split.is_test.nonzero()[0], split.train
    held_out, training = (scores_of(split, found, rows) for rows in sides)
    support = [np.nan if isinstance(trial, str) else trial.support for trial in found]
    faults = {k: trial for k, trial in enumerate(found) if isinstance(trial, str)}
    predicted = {
        k: task_of(split.data).predicted(split, trial.answers[sides[0]])
        for k, trial in enumerate(found)
        if not isinstance(trial, str)
    }
    return Row(piece, held_out, training, np.array(support, dtype=float), faults, predicted)


@dataclass(frozen=True, eq=False)
class Map:
    """This is one score over the grid. A cell is NaN unless all of its folds have succeeded."""

    grid: Grid
    score: Score
    by_fold: Floats  # held-out scores, shaped (rows, columns, folds)
    training: Floats  # means over the folds, like `support`
    support: Floats
    faults: dict[Cell, str]
    is_complete: bool = True  # The search may have gone on since this map was made.

    @classmethod
    def of(cls, folds: Folds, grid: Grid, rows: Mapping[Piece, Row], score: str) -> "Map":
        offered = describer_of(folds.training.data).tuning_scores
        held_out, training, support = np.full((3, *grid.shape, len(folds)), np.nan)
        faults: dict[Cell, str] = {}
        which = scorer_of(folds.training.data).tuning_scores.index(score)
        for (place, fold), row in sorted(rows.items()):
            held_out[place, :, fold] = row.held_out[:, which]
            training[place, :, fold] = row.training[:, which]
            support[place, :, fold] = row.support
            faults |= {(place, column): why for column, why in row.faults.items()}
        means, is_complete = (training.mean(-1), support.mean(-1)), len(rows) == support[:, 0].size
        return cls(grid, offered[score], held_out, *means, faults, is_complete)

    @property
    def mean(self) -> Floats:
        return self.by_fold.mean(axis=-1)

    @property
    def spread(self) -> Floats:
        """Return the standard deviation among the folds."""
        return self.by_fold.std(axis=-1, ddof=int(self.has_folds))

    @property
    def has_folds(self) -> bool:
        """Tell whether there are several. A validation set is only one."""
        return self.by_fold.shape[-1] > 1

    def text(self, cell: Cell) -> str:
        mean, spread = self.mean[cell], self.spread[cell]
        return self.score.with_spread(mean, spread) if self.has_folds else self.score.text(mean)

    @property
    def best(self) -> Cell | None:
        """Return the best cell. Of equals, that is the simplest."""
        return self._simplest_within(0.0)

    @property
    def simplest(self) -> Cell | None:
        """Return the simplest cell within one standard error of the best."""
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
