"""How well a model does, beside the best that can be done without looking at the features."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.metrics import auc, r2_score, roc_curve

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.wording import number, ratio
from svm_playground.model import ranges
from svm_playground.model.ranges import Draws, Estimate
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
        """Return the mean recall of the classes that have rows."""
        return float(np.nanmean(self.recall))

    @property
    def recall(self) -> Floats:
        return self._hits_among(self.sizes)

    @property
    def f1(self) -> Floats:
        return 2 * self._hits_among(self.sizes + self.counts.sum(axis=0))

    @property
    def roc_point(self) -> Floats:
        """For two classes, return the rates of false and of true positives."""
        return self.counts[:, 1] / self.sizes

    def _hits_among(self, totals: Ints) -> Floats:
        return self.counts.diagonal() / np.where(totals > 0, totals, np.nan)


@dataclass(frozen=True, eq=False)
class Roc:
    curve: Floats  # rows of (false positive rate, true positive rate)
    levels: Floats  # for each of them, a threshold on f that gives it
    area: Estimate

    @classmethod
    def of(cls, is_positive: Bools, f: Floats, draws: Draws) -> "Roc":
        false, true, values = roc_curve(is_positive, f, drop_intermediate=False)
        values = np.r_[values[1] + 0.01, values[1:], values[-1] - 0.01]
        sides = (
            draws.among(side).worth(f[side] > np.median(f)) * side.sum()
            for side in (~is_positive, is_positive)
        )
        area = ranges.roc_area(float(auc(false, true)), *sides)
        return cls(np.column_stack([false, true]), (values[:-1] + values[1:]) / 2, area)

    def nearest(self, spot: Floats) -> float:
        """Return the threshold of the curve's point that lies nearest to a spot."""
        return float(self.levels[np.linalg.norm(self.curve - spot, axis=1).argmin()])

    def catching(self, label: int, share: float) -> float:
        """Return the threshold that finds this share of one class, at least cost to the other."""
        false, true = self.curve.T
        if label:
            return float(self.levels[np.flatnonzero(true >= share - 1e-12)[0]])
        return float(self.levels[np.flatnonzero(1 - false >= share - 1e-12)[-1]])


@dataclass(frozen=True, eq=False)
class ClassScores:
    held_out: bool  # False if there is no test set, and the training rows are scored instead
    model: Confusion
    majority: int  # the commonest class among the training rows
    baseline: Confusion  # of always answering `majority`
    roc: Roc | None  # only for two classes, when both have rows to score


def class_scores(split: Split, predicted: Ints, f: Floats | None) -> ClassScores:
    """Only two classes have an `f`."""
    classes, held_out = len(split.data.classes), bool(split.is_test.any())
    scored = split.scored.nonzero()[0]
    y, majority = split.data.y[scored], int(np.bincount(split.data.y[split.train]).argmax())
    model = Confusion.of(y, predicted[scored], classes)
    baseline = Confusion.of(y, np.full_like(y, majority), classes)
    roc = Roc.of(y == 1, f[scored], split.draws) if f is not None and model.sizes.all() else None
    return ClassScores(held_out, model, majority, baseline, roc)


def share_among(rows: Bools, is_hit: Bools | Floats, draws: Draws) -> Estimate:
    return ranges.share_of(is_hit[rows], draws.among(rows))


def balanced_accuracy(y: Ints, is_right: Bools | Floats, draws: Draws) -> Estimate:
    return ranges.mean_of_shares(share_among(y == k, is_right, draws) for k in np.unique(y))


class Errors(NamedTuple):
    r2: float | None  # None where the actual values do not vary
    mean: float
    root_mean_square: float

    @classmethod
    def of(cls, actual: Floats, predicted: Floats) -> "Errors":
        errors = actual - predicted
        r2 = explained(actual, predicted)
        return cls(r2, float(np.abs(errors).mean()), float(np.sqrt((errors**2).mean())))

    def texts(self, spread: float) -> list[str]:
        """`spread` is the standard deviation of the target."""
        sizes = (number(size, beside=spread) for size in (self.mean, self.root_mean_square))
        return [ratio(self.r2), *sizes]


def explained(actual: Floats, predicted: Floats) -> float | None:
    """Return R², the share of the variance that is explained, or None if nothing varies."""
    return float(r2_score(actual, predicted)) if len(actual) and np.ptp(actual) else None


class Score(NamedTuple):
    """This is a measure that models can be tuned by."""

    title: str
    is_share: bool = True
    sign: int = 1  # -1 where less is better
    note: str = ""

    def text(self, value: float, beside: float = 0.0) -> str:
        if self.is_share:
            return f"{value:z.1%}".replace("-", "−")
        return number(value, beside=beside) if self.sign < 0 else ratio(value)

    def with_spread(self, mean: float, spread: float) -> str:
        return f"{self.text(mean)} ± {self.text(spread, beside=mean)}"
