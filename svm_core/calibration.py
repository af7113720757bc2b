"""Probabilities from a classifier's scores, through scikit-learn's calibration."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import StratifiedKFold

from svm_core.arrays import Floats, Ints

FOLDS = 5


class Scores(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """This classifier returns its X as its scores, so that calibration needs no second model."""

    def fit(self, X: Floats, y: Ints, sample_weight: Floats | None = None) -> Self:
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X: Floats) -> Floats:
        return X

    def predict(self, X: Floats) -> Ints:
        return X.argmax(axis=1) if X.ndim == 2 else (X > 0).astype(np.intp)


def calibrator(
    scores_without: Callable[[Ints], Floats], labels: Ints, weights: Floats, random_state: Any
) -> Any:
    """Fit a sigmoid for each class, to the scores that rows get from a model that lacks them.

    `scores_without(held)` trains on the other rows, and scores all. A class of one row cannot spare
    it, so that row alone is scored by a model that has seen it.
    """
    sizes = np.bincount(labels)
    spare = np.flatnonzero(sizes[labels] > 1)
    if not len(spare):
        return sigmoids(scores_without(spare), labels, weights)
    folds = min(FOLDS, int(sizes[sizes > 1].min()))
    splitter = StratifiedKFold(folds, shuffle=True, random_state=random_state or 0)
    first, *others = (spare[test] for _, test in splitter.split(spare, labels[spare]))
    scores = scores_without(first)
    for held in others:
        scores[held] = scores_without(held)[held]
    return sigmoids(scores, labels, weights)


def sigmoids(scores: Floats, labels: Ints, weights: Floats | None = None) -> Any:
    """Return a fitted estimator whose `predict_proba` turns scores into probabilities.

    Platt's method reads the weights' sum as the number of rows, so their mean is made 1.
    """
    everyone = np.arange(len(labels))
    calibration = CalibratedClassifierCV(Scores(), cv=[(everyone, everyone)], ensemble=True)
    with config_context(enable_metadata_routing=False):  # The caller's routing ends at our `fit`.
        calibration.fit(scores, labels, None if weights is None else weights / weights.mean())
    return calibration.set_params(cv=None)
