"""How well a model does, beside the best that can be done without looking at the features."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.metrics import auc, r2_score, roc_curve

from svm_core.arrays import Floats, Ints
from svm_playground.model.split import Split


@dataclass(frozen=True, eq=False)
class Confusion:
    """Every score follows from these counts. One that would be 0 / 0 is NaN."""

    counts: Ints  # [actual class, predicted class]

    @classmethod
    def of(cls, actual: Ints, predicted: Ints, classes: int) -> "Confusion":
        counts = np.bincount(actual * classes + predicted, minlength=classes**2)
        return cls(counts.reshape(classes, classes))

    @property
    def sizes(self) -> Ints:
        return self.counts.sum(axis=1)

    @property
    def accuracy(self) -> float:
        return float(self.counts.trace() / self.counts.sum())

    @property
    def balanced_accuracy(self) -> float:
        """The mean recall of the classes that have rows."""
        return float(np.nanmean(self.recall))

    @property
    def precision(self) -> Floats:
        return self._hits_among(self.counts.sum(axis=0))

    @property
    def recall(self) -> Floats:
        return self._hits_among(self.sizes)

    @property
    def f1(self) -> Floats:
        return 2 * self._hits_among(self.sizes + self.counts.sum(axis=0))

    def _hits_among(self, totals: Ints) -> Floats:
        return self.counts.diagonal() / np.where(totals > 0, totals, np.nan)


@dataclass(frozen=True, eq=False)
class Roc:
    curve: Floats  # rows of (false positive rate, true positive rate)
    area: float
    in_use: Floats  # the point that the model's own threshold, f = 0, gives


@dataclass(frozen=True, eq=False)
class Scores:
    held_out: bool  # False if there is no test set, and the training rows are scored instead
    model: Confusion
    majority: int  # the commonest class among the training rows
    baseline: Confusion  # of always answering `majority`
    roc: Roc | None  # only for two classes, when both have rows to score


def class_scores(split: Split, predicted: Ints, decide: Callable[[Floats], Floats]) -> Scores:
    """`decide` gives f for some rows, which only two classes need."""
    classes, held_out = len(split.data.classes), bool(split.is_test.any())
    scored = split.scored.nonzero()[0]
    y, majority = split.data.y[scored], int(np.bincount(split.data.y[split.train]).argmax())
    model = Confusion.of(y, predicted[scored], classes)
    baseline = Confusion.of(y, np.full_like(y, majority), classes)
    roc = None
    if classes == 2 and model.sizes.all():
        false, true, _ = roc_curve(y, decide(split.Z[scored]))
        in_use = model.counts[:, 1] / model.sizes
        roc = Roc(np.column_stack([false, true]), float(auc(false, true)), in_use)
    return Scores(held_out, model, majority, baseline, roc)


class Errors(NamedTuple):
    r2: float | None  # None where the actual values do not vary
    mean: float
    root_mean_square: float

    @classmethod
    def of(cls, actual: Floats, predicted: Floats) -> "Errors":
        errors = actual - predicted
        r2 = explained(actual, predicted)
        return cls(r2, float(np.abs(errors).mean()), float(np.sqrt((errors**2).mean())))


def explained(actual: Floats, predicted: Floats) -> float | None:
    """R², the share of the variance that is explained, or None if there is none to explain."""
    return float(r2_score(actual, predicted)) if len(actual) and np.ptp(actual) else None


class Score(NamedTuple):
    """A measure that models can be tuned by."""

    title: str
    is_share: bool = True
    sign: int = 1  # -1 where less is better
    note: str = ""

    def text(self, value: float) -> str:
        return (f"{value:.1%}" if self.is_share else f"{value:.3g}").replace("-", "−")
