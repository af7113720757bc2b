"""Probabilities from a classifier's scores, through scikit-learn's calibration."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import StratifiedKFold

from svm_core.arrays import Floats, Ints

FOLDS = 5


class Scores(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Hands on the scores that it is given as X, so that calibration needs no second model."""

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
    """A sigmoid for each class, fitted to the scores that rows get from a model that lacks them.

    `scores_without(held)` trains on the other rows, and scores all. A class of one row can spare
    none, and then the sigmoids are fitted to the model's own training scores.
    """
    everyone, folds = np.arange(len(labels)), min(FOLDS, int(np.bincount(labels).min()))
    if folds == 1:
        scores = scores_without(everyone[:0])
    else:
        splitter = StratifiedKFold(folds, shuffle=True, random_state=random_state or 0)
        held = [test for _, test in splitter.split(everyone, labels)]
        scores = np.concatenate([scores_without(rows)[rows] for rows in held])
        scores = scores[np.concatenate(held).argsort()]
    return sigmoids(scores, labels, weights)


def sigmoids(scores: Floats, labels: Ints, weights: Floats | None = None) -> Any:
    """An estimator whose `predict_proba` takes scores."""
    everyone = np.arange(len(labels))
    calibration = CalibratedClassifierCV(Scores(), cv=[(everyone, everyone)], ensemble=True)
    return calibration.fit(scores, labels, weights).set_params(cv=None)
