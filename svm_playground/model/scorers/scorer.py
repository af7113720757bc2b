"""The one interface of all tasks' scores, and of the folds that they are measured on."""

import math
from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.points import Points
from svm_playground.data.dataset import Dataset
from svm_playground.model.fits.fit import Answers, Fit
from svm_playground.model.ranges import UNKNOWN, Draws, Estimate
from svm_playground.model.split import Split
from svm_playground.model.validation.random_folds import at_random
from svm_playground.settings import ModelSettings

F = TypeVar("F", bound=Fit)


class Scorer(ABC, Generic[F]):
    metric: ClassVar[str]  # the name of `estimate`, for `inspect --model`
    tuning_scores: ClassVar[tuple[str, ...]]  # their names in links
    deciding_score: ClassVar[str | None]  # tells the better of two models, if any score can

    # Holding rows out

    def needed_classes(self, data: Dataset) -> Ints:
        """Return the values of `y` that a model cannot predict unless it has trained on them."""
        return np.empty(0, dtype=np.intp)

    def unit_strata(self, data: Dataset, units: Ints) -> Ints:
        """Return the value of `y` that each unit is dealt with. `units` counts from 0."""
        return (np.bincount(units, data.y) / np.bincount(units)).round().astype(np.intp)

    def random_folds(self, data: Dataset, seed: int, most: int) -> tuple[Ints, list[str]]:
        return at_random(len(data), seed, most)

    def decoys(self, split: Split, seed: int) -> Points:
        """Return the made-up points that tuning needs answers for."""
        return split.Z[:0]

    # Scores

    @abstractmethod
    def estimate(self, actual: Answers, predicted: Answers, draws: Draws) -> Estimate:
        """Return the main score with its range. `predicted` has a row for each repeat."""

    def aimed_at(self, model: ModelSettings) -> "Scorer[F]":
        """Return the scorer whose main score is the one that this model is trained for."""
        return self

    def test_estimate(self, fit: F) -> Estimate:
        split, rows = fit.split, fit.split.is_test
        if not rows.any():
            return UNKNOWN
        return self.estimate(split.data.actual[rows], fit.predicted[None, rows], split.draws)

    def guessing(self, known: Answers, actual: Answers) -> float:
        """Return the main score of one answer for all rows, which is learnt from `known` ones."""
        return math.nan

    def beats_guessing(self, actual: Answers, predicted: Answers, draws: Draws) -> bool:
        """Tell whether these answers are better than one answer for all, beyond chance."""
        return True

    def is_lopsided(self, data: Dataset) -> bool:
        """Tell whether one class is so common that a model must be made to heed the others."""
        return False

    def overlooks_a_class(self, actual: Answers, predicted: Answers) -> bool:
        return False

    def without_drift(
        self, actual: Answers, predicted: Answers, periods: Ints
    ) -> tuple[Answers, Answers]:
        """Return both without any slow change from period to period, which must earn no score."""
        return actual, predicted

    @abstractmethod
    def fold_scores(self, split: Split, rows: Ints, answers: Answers, f: Floats) -> Floats:
        """Return several models' `tuning_scores` on some rows, shaped (models, scores).

        `answers` has a row for each model, with the answers for any decoys last. So has `f`,
        but its rows are empty unless there are two classes.
        """

    @abstractmethod
    def losses(self, fit: F, rows: Ints, f: Floats) -> Floats:
        """Return how badly each row fares. `f` has a row of values for each machine."""

    def effects(self, fit: F, f: Floats) -> dict[str, Floats]:
        """Return what the values of f predict, as named curves."""
        return {"f": f[0]}

    # Other models than the SVM

    def label_columns(self, data: Dataset) -> Floats:
        """Return the label as columns of numbers, which can be averaged and correlated."""
        return data.values[:, None]

    def errors(self, actual: Answers, predicted: Answers) -> Floats:
        """Return each row's error, whichever model gave the answers."""
        return 1.0 * (predicted != actual)

    def error_unit(self, data: Dataset) -> float:
        """Return the size of an error that counts as wholly wrong."""
        return 1.0

    def other_estimators(self, neighbours: int) -> list[Any]:
        """Return untrained models of scikit-learn to compare the SVM with."""
        return []
