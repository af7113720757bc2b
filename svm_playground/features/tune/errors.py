"""A model's errors on its training rows and on other rows, for the curves of Tune."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from svm_core.arrays import Bools, Floats
from svm_core.pauses import paced
from svm_playground.model.describers import describer_of
from svm_playground.model.fits.fit import Answers
from svm_playground.model.scorers import scorer_of
from svm_playground.model.scores import Score
from svm_playground.model.split import Split
from svm_playground.model.tasks import task_of
from svm_playground.model.training import train
from svm_playground.model.validation.trials import Trial, alone, trials
from svm_playground.server.jobs import TIME_LIMIT
from svm_playground.settings import ModelSettings


class RowErrors(NamedTuple):
    """This holds each row's error. All are NaN if the model could not be trained."""

    training: Floats
    held_out: Floats
    predicted: Answers  # for the held-out rows


def measure(split: Split, model: ModelSettings) -> Score:
    """Return what an error is: a distance from a number, or else a share of rows."""
    share = Score("Balanced error" if _is_balanced(split, model) else "Error", sign=-1)
    return describer_of(split.data).tuning_scores.get("error", share)


def errors_of(split: Split, models: Sequence[ModelSettings]) -> list[RowErrors]:
    """Train each model. Those that differ only in C share their work."""
    with np.errstate(over="ignore", invalid="ignore"):  # An overflow gives no model.
        if len(models) > 1 and len({replace(model, C=1.0) for model in models}) == 1:
            found = trials(split, models, 0, TIME_LIMIT)
        else:
            found = [alone(split, train(split, model, TIME_LIMIT), 0) for model in paced(models)]
    return [_row_errors(split, models[0], trial) for trial in found]


def mean(errors: Floats) -> float:
    return float(errors.mean()) if len(errors) else np.nan


def _row_errors(split: Split, model: ModelSettings, trial: Trial | str) -> RowErrors:
    data, sides = split.data, (~split.is_test, split.is_test)
    if isinstance(trial, str):
        training, held_out = (np.full(side.sum(), np.nan) for side in sides)
        return RowErrors(training, held_out, held_out)
    predicted = task_of(data).predicted(split, trial.answers)
    sizes = np.sqrt(scorer_of(data).errors(data.actual, predicted))  # Those are squared.

    def on(rows: Bools) -> Floats:
        is_weighted = _is_balanced(split, model) and rows.any()
        return sizes[rows] * (compute_sample_weight("balanced", data.y[rows]) if is_weighted else 1)

    return RowErrors(on(sides[0]), on(sides[1]), predicted[split.is_test])


def _is_balanced(split: Split, model: ModelSettings) -> bool:
    return "class_weight" in task_of(split.data).parameters(model)
