"""A quick search for the kernel, C and gamma, by cross-validation on the training rows."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svm_core.pauses import paced
from svm_playground.data.dataset import DataError
from svm_playground.model.advice.diagnosis import with_mild_remedy
from svm_playground.model.describers import describer_of
from svm_playground.model.model_width import usual_gamma
from svm_playground.model.scorers import scorer_of
from svm_playground.model.scores import Score
from svm_playground.model.split import Split, sample_of
from svm_playground.model.tasks import task_of
from svm_playground.model.validation.column_choice import with_own_pairs
from svm_playground.model.validation.folds import deal
from svm_playground.model.validation.held_out import splits
from svm_playground.model.validation.trials import scores_of, trials
from svm_playground.settings import SPECS, ModelSettings

LINEAR_CS, CURVED_CS = (0.001, 0.01, 0.1, 1.0, 10.0), (0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
GAMMA_FACTORS = (0.03, 0.1, 0.3, 1, 3, 10)  # of the usual one
MOST_ROWS, MOST_VALUES = 2000, 4_000_000  # A larger table is sampled.
FIT_SECONDS = 3.0


class Found(NamedTuple):
    model: ModelSettings
    score: Score
    value: float
    before: float  # NaN if the present settings gave no model
    tried: int


def candidates(model: ModelSettings, columns: int) -> list[list[ModelSettings]]:
    """Return series of models that differ only in C, from the simplest kernel on."""
    plain = replace(model, by_nu=False, hard_margin=False, solver="smo")
    usual, lowest = usual_gamma(columns), SPECS["gamma"].low
    gammas = dict.fromkeys(max(float(f"{usual * factor:.1g}"), lowest) for factor in GAMMA_FACTORS)
    kernels = [replace(plain, kernel="poly", degree=2, coef0=1.0, gamma=usual)]
    kernels += [replace(plain, kernel="rbf", gamma=gamma) for gamma in gammas]
    linear = [replace(plain, kernel="linear", C=C) for C in LINEAR_CS]
    return [linear, *([replace(kernel, C=C) for C in CURVED_CS] for kernel in kernels)]


def find(
    split: Split, model: ModelSettings, seed: int, axes: tuple[int, int] | None = None
) -> Found:
    """The present settings stay unless others beat them. Of equals, the simplest wins.

    With `axes`, the model has two of the columns, and each fold chooses its own.
    """
    sample, task = sample_of(split, MOST_ROWS, MOST_VALUES), task_of(split.data)
    folds = deal(sample, seed) if axes is None else with_own_pairs(sample, seed, axes)[0]
    present = replace(model, hard_margin=False, solver="smo")
    series = [[present], *candidates(model, len(folds.split(0).data.features))]
    scorer = scorer_of(split.data)
    assert scorer.deciding_score
    name = "balanced" if "class_weight" in task.parameters(model) else scorer.deciding_score
    which = scorer.tuning_scores.index(name)
    totals = [np.zeros(len(models)) for models in series]
    for fold in splits(folds):
        for k in paced(range(len(series))):
            with np.errstate(over="ignore", invalid="ignore"):  # Such a model just drops out.
                found = trials(fold, series[k], seed, FIT_SECONDS)
            totals[k] += scores_of(fold, found, fold.is_test.nonzero()[0])[:, which]
    means, models = np.concatenate(totals) / len(folds), [m for each in series for m in each]
    if np.isnan(means).all():
        raise DataError(with_mild_remedy(split, model, "None of the settings gave a model."))
    best = int(np.nanargmax(means := means.round(12)))
    score = describer_of(split.data).tuning_scores[name]
    return Found(models[best], score, means[best], means[0], len(models) - 1)
