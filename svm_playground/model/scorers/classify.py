"""A classifier's scores."""

from typing import Any

import numpy as np
from scipy.stats import rankdata
from sklearn.utils.class_weight import compute_sample_weight

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.dataset import Dataset
from svm_playground.model import ranges
from svm_playground.model.fits.classification import Classification
from svm_playground.model.fits.fit import Answers
from svm_playground.model.ranges import Draws
from svm_playground.model.scorers.scorer import Scorer
from svm_playground.model.scores import balanced_accuracy
from svm_playground.model.split import Split
from svm_playground.model.validation.random_folds import by_class
from svm_playground.settings import ModelSettings

CLEARLY = 0.02  # the least lead of a balanced accuracy over guessing
LOPSIDED = 0.85  # the share of the commonest class
FEWEST_ROWS, LEAST_RECALL = 10, 0.2  # of a class that a model can be said to overlook


class ClassScorer(Scorer[Classification]):
    metric = deciding_score = "accuracy"
    tuning_scores = "accuracy", "balanced", "f1", "auc"

    def needed_classes(self, data: Dataset) -> Ints:
        return np.unique(data.y)

    def unit_strata(self, data: Dataset, units: Ints) -> Ints:
        """A unit goes with its rarest class, so that every part gets some of a rare one."""
        strata = np.zeros(units.max() + 1, np.intp)
        for label in np.argsort(-np.bincount(data.y)):
            strata[units[data.y == label]] = label
        return strata

    def random_folds(self, data: Dataset, seed: int, most: int) -> tuple[Ints, list[str]]:
        return by_class(data.y, data.classes, seed, most)

    def estimate(self, actual: Answers, predicted: Answers, draws: Draws) -> ranges.Estimate:
        return ranges.share_of((predicted == actual).mean(axis=0), draws)

    def aimed_at(self, model: ModelSettings) -> Scorer[Classification]:
        return BalancedScorer() if model.balanced else ClassScorer()

    def guessing(self, known: Answers, actual: Answers) -> float:
        return float(np.mean(actual == np.bincount(known).argmax()))

    def beats_guessing(self, actual: Answers, predicted: Answers, draws: Draws) -> bool:
        """It may do so in accuracy, or in the mean of the recalls, where a rare class shows."""
        if not np.ptp(actual):
            return False
        is_right, commonest = actual == predicted, np.bincount(actual).max() / len(actual)
        if ranges.share_of(is_right, draws).low > commonest:
            return True
        return balanced_accuracy(actual, is_right, draws).low > 1 / len(np.unique(actual)) + CLEARLY

    def is_lopsided(self, data: Dataset) -> bool:
        return bool(np.bincount(data.y).max() >= LOPSIDED * len(data))

    def overlooks_a_class(self, actual: Answers, predicted: Answers) -> bool:
        sizes, found = np.bincount(actual), np.bincount(actual, predicted == actual)
        return bool(((sizes >= FEWEST_ROWS) & (found < LEAST_RECALL * sizes)).any())

    def fold_scores(self, split: Split, rows: Ints, answers: Answers, f: Floats) -> Floats:
        """scikit-learn's own functions would take longer than the fits."""
        y, classes, predicted = split.data.y[rows], len(split.data.classes), answers[:, rows]
        actual = np.bincount(y, minlength=classes)
        claimed = np.array([np.bincount(row, minlength=classes) for row in predicted])
        right = np.array([np.bincount(y[row == y], minlength=classes) for row in predicted])
        recall = (right / np.maximum(actual, 1)).sum(axis=1) / np.count_nonzero(actual)
        both = actual + claimed
        f1 = (2 * right / np.maximum(both, 1)).sum(axis=1) / np.count_nonzero(both, axis=1)
        area = _roc_areas(y == 1, f[:, rows]) if f.size else np.full(len(answers), np.nan)
        return np.column_stack([right.sum(axis=1) / len(y), recall, f1, area])

    def losses(self, fit: Classification, rows: Ints, f: Floats) -> Floats:
        """Unlike the share of mistakes, they notice a change that takes no row across."""
        y = fit.split.data.y
        margins = fit.leads(f)[y[rows], np.arange(len(rows))]
        weights = compute_sample_weight("balanced", y)[rows] if fit.settings.balanced else 1
        return weights * np.nan_to_num((1 - margins) / 2, neginf=1).clip(0, 1)

    def effects(self, fit: Classification, f: Floats) -> dict[str, Floats]:
        if len(f) == 1:
            return super().effects(fit, f)
        return dict(zip(fit.classes, fit.leads(f)[fit.split.trained_classes], strict=True))

    def label_columns(self, data: Dataset) -> Floats:
        return np.eye(len(data.classes))[data.y]

    def other_estimators(self, neighbours: int) -> list[Any]:
        from sklearn import ensemble, linear_model, neighbors  # Slow to import, and seldom needed.

        return [
            linear_model.LogisticRegression(max_iter=1000),
            neighbors.KNeighborsClassifier(neighbours),
            ensemble.RandomForestClassifier(random_state=0),
        ]


class BalancedScorer(ClassScorer):
    """Its main score is the mean of the classes' recalls."""

    metric = "balanced_accuracy"

    def estimate(self, actual: Answers, predicted: Answers, draws: Draws) -> ranges.Estimate:
        return balanced_accuracy(actual, (predicted == actual).mean(axis=0), draws)

    def guessing(self, known: Answers, actual: Answers) -> float:
        return 1 / len(np.unique(actual))


def _roc_areas(is_positive: Bools, f: Floats) -> Floats:
    """Return the AUC of each row of f. It follows from the mean rank of the positive points."""
    positives, ranks = is_positive.sum(), rankdata(f, axis=1)[:, is_positive]
    if positives in (0, len(is_positive)):  # One period or subject may hold a single class.
        return np.full(len(f), 0.5)
    return (ranks.mean(axis=1) - (positives + 1) / 2) / (len(is_positive) - positives)
