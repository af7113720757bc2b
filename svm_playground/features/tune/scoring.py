"""The scores of each task, for a whole row of models at once."""

from typing import NamedTuple

import numpy as np
from sklearn.metrics import mean_absolute_error, r2_score

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS
from svm_playground.model.split import Split

DECOYS = 1000


class Score(NamedTuple):
    title: str
    is_share: bool = True
    sign: int = 1  # -1 where less is better

    def text(self, value: float) -> str:
        return (f"{value:.1%}" if self.is_share else f"{value:.3g}").replace("-", "−")


SCORES = {
    CLASSIFY: {
        "accuracy": Score("Accuracy"),
        "balanced": Score("Balanced accuracy"),
        "f1": Score("F1"),
    },
    REGRESS: {"r2": Score("R²", False), "error": Score("Mean absolute error", False, -1)},
    OUTLIERS: {"balanced": Score("Balanced accuracy against noise")},
}


def decoys(split: Split, seed: int) -> Floats:
    """Stand-ins for outliers: uniform in the training rows' box, as the model sees them."""
    X = split.preparation.filled(split.data.X[split.train])
    rng = np.random.default_rng(seed)
    points = rng.uniform(X.min(axis=0), X.max(axis=0), (DECOYS, X.shape[1]))
    for column, seen in enumerate(split.preparation.seen):
        if seen:
            points[:, column] = rng.choice(seen, DECOYS)
    return split.preparation.apply(points)


def scores(split: Split, rows: Ints, answers: Floats) -> Floats:
    """Each model's scores on some rows, shaped (models, scores), in the order of `SCORES`.

    A row of `answers` has a model's class or f for each row, or whether it is an outlier. The
    answers for any decoys come last.
    """
    data = split.data
    if data.task == CLASSIFY:
        return _of_classes(data.y[rows], answers[:, rows].astype(np.intp), len(data.classes))
    if data.task == OUTLIERS:
        kept, caught = 1 - answers[:, rows].mean(axis=1), answers[:, len(data) :].mean(axis=1)
        return (kept + caught)[:, None] / 2
    predicted = split.level[0] + split.level[1] * answers[:, rows].T
    actual = np.broadcast_to(data.values[rows, None], predicted.shape)
    measures = r2_score, mean_absolute_error
    return np.column_stack([f(actual, predicted, multioutput="raw_values") for f in measures])


def _of_classes(y: Ints, predicted: Ints, classes: int) -> Floats:
    """scikit-learn's own functions would take longer than the fits. F1 is the classes' mean."""
    actual = np.bincount(y, minlength=classes)
    claimed = np.array([np.bincount(row, minlength=classes) for row in predicted])
    right = np.array([np.bincount(y[row == y], minlength=classes) for row in predicted])
    recall = (right / np.maximum(actual, 1)).sum(axis=1) / np.count_nonzero(actual)
    both = actual + claimed
    f1 = (2 * right / np.maximum(both, 1)).sum(axis=1) / np.count_nonzero(both, axis=1)
    return np.column_stack([right.sum(axis=1) / len(y), recall, f1])
