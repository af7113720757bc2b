"""Several candidates on the same folds, and the one that wins."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svm_core.pauses import paced
from svm_playground.data.dataset import DataError
from svm_playground.model.ranges import Estimate
from svm_playground.model.scorers import scorer_of
from svm_playground.model.search.candidates import Series
from svm_playground.model.tasks import task_of
from svm_playground.model.validation.folds import Folds
from svm_playground.model.validation.held_out import HeldOut, splits
from svm_playground.model.validation.random_folds import NEVER
from svm_playground.model.validation.trials import Trial, trials
from svm_playground.settings import ModelSettings

# A fit that needs more steps drops out. They are counted, so the result never varies.
STEPS_PER_ROW = 60
TIE, TIE_ROWS = 0.003, 0.5  # A score ties with the best if it is lower by either, or less.


class Contestant(NamedTuple):
    model: ModelSettings
    held: HeldOut
    score: Estimate

    def keeps_up_with(self, other: "Contestant", rows: float) -> bool:
        return self.score.value >= other.score.value - max(TIE, rows / len(self.held.data))


def contestants(folds: Folds, series: Sequence[Series]) -> list[Contestant]:
    """Cross-validate the candidates. One that fails in any fold is left out."""
    data, models = folds.training.data, [model for each in series for model in each]
    predicted = np.zeros((len(models), len(data)), dtype=data.actual.dtype)
    has_failed = np.zeros(len(models), dtype=bool)
    for k, split in enumerate(splits(folds)):
        steps = STEPS_PER_ROW * max(len(split.train), 200)
        with np.errstate(over="ignore", invalid="ignore"):
            found = [
                one for each in paced(series) for one in trials(split, each, 0, most_steps=steps)
            ]
        for number, trial in enumerate(found):
            if isinstance(trial, Trial):
                answers = task_of(data).predicted(split, trial.answers[split.is_test])
                predicted[number, folds.fold == k] = answers
            has_failed[number] |= not isinstance(trial, Trial)
    at = np.flatnonzero(folds.fold != NEVER)
    rows, scored = data.take(at), []
    for k in np.flatnonzero(~has_failed).tolist():
        held = HeldOut(rows, predicted[None, k, at], None, folds.fold[at])
        scored.append(
            Contestant(models[k], held, held.estimate(scorer=scorer_of(data).aimed_at(models[k])))
        )
    return [one for one in scored if np.isfinite(one.score.value)]


def winner(found: Sequence[Contestant], rows: float = TIE_ROWS) -> Contestant:
    """Return the first contestant that ties with the best. Raises DataError if there is none."""
    if not found:
        raise DataError("None of the settings gave a model.")
    best = max(found, key=lambda one: one.score.value)
    return next(one for one in found if one.keeps_up_with(best, rows))
