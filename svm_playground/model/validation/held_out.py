"""What a model says of each training row while that row is held out."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.special import ndtri

from svm_core.arrays import Floats, Ints
from svm_core.pauses import paced
from svm_core.solver.solution import Status
from svm_playground.data.dataset import DataError, Dataset
from svm_playground.data.grouping import TIME
from svm_playground.model.calibration import Calibration
from svm_playground.model.fits.fit import Answers, Failure, Fit
from svm_playground.model.ranges import SHARED_FOLDS, Draws, Estimate, Z
from svm_playground.model.scorers import scorer_of
from svm_playground.model.scorers.scorer import Scorer
from svm_playground.model.scores import Roc
from svm_playground.model.split import Split
from svm_playground.model.training import train
from svm_playground.model.validation.folds import Folds
from svm_playground.model.validation.random_folds import NEVER
from svm_playground.settings import ModelSettings

Prediction = tuple[Answers, Floats | None]  # for every row of a fold: its answer, and any ranking


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The arrays have a row for each repeat. Every repeat deals the folds anew."""

    data: Dataset  # the rows that were held out in turn
    predicted: Answers
    f: Floats | None  # if there are two classes
    fold: Ints  # of each row, in the first repeat

    @classmethod
    def of(cls, folds: Folds, answers: Sequence[Answers]) -> "HeldOut":
        """Gather the answers for each fold's held-out rows."""
        rows = np.flatnonzero(folds.fold != NEVER)
        fold, predicted = folds.fold[rows], np.concatenate(answers)
        predicted[fold.argsort(kind="stable")] = predicted.copy()
        return cls(folds.training.data.take(rows), predicted[None], None, fold)

    def beats_guessing(self, tries: int = 1) -> bool:
        """The best of several `tries` needs a larger lead.

        Neighbouring settings fare alike, so they count as the root of their number.
        """
        luck = ndtri(1 - 0.025 / math.sqrt(tries)) / Z
        draws = self.draws._replace(widening=self.draws.widening * luck)
        return scorer_of(self.data).beats_guessing(self.data.actual, self.predicted[0], draws)

    def estimate(self, threshold: float = 0.0, scorer: Scorer[Any] | None = None) -> Estimate:
        predicted = self.predicted if self.f is None or not threshold else self.f > threshold
        actual, scorer = self.data.actual, scorer or scorer_of(self.data)
        if self.data.split_kind == TIME:
            actual, predicted = scorer.without_drift(actual, predicted, self.fold)
        return scorer.estimate(actual, predicted, self.draws)

    @cached_property
    def draws(self) -> Draws:
        return Draws(self.data.draws(), SHARED_FOLDS if self.fold.any() else 1.0)

    @cached_property
    def roc(self) -> Roc:
        assert self.f is not None
        return Roc.of(self.data.y == 1, self.f[0], self.draws)

    @cached_property
    def calibration(self) -> Calibration:
        assert self.f is not None
        return Calibration.learn(self.f[0], self.data.y)


def held_out(dealings: list[Folds], predict: Callable[[Split], Prediction]) -> HeldOut:
    """`predict` trains on one fold's training rows."""
    data, is_held = dealings[0].training.data, dealings[0].fold != NEVER
    predicted = np.zeros((len(dealings), len(data)), dtype=data.actual.dtype)
    f = np.full(predicted.shape, np.nan)
    for repeat, folds in enumerate(paced(dealings)):
        for k, split in enumerate(splits(folds)):
            answers, ranking = predict(split)
            predicted[repeat, folds.fold == k] = answers[split.is_test]
            f[repeat, folds.fold == k] = np.nan if ranking is None else ranking[split.is_test]
    held, f = data.take(is_held.nonzero()[0]), f[:, is_held]
    ranked = None if np.isnan(f).any() or not np.ptp(held.y) else f
    return HeldOut(held, predicted[:, is_held], ranked, dealings[0].fold[is_held])


def splits(folds: Folds) -> Iterator[Split]:
    return map(folds.split, paced(range(len(folds))))


def by_svm(model: ModelSettings, limit: float = math.inf) -> Callable[[Split], Prediction]:
    def predict(split: Split) -> Prediction:
        fit = fold_fit(split, model, limit)
        return fit.predicted, fit.ranking

    return predict


def fold_fit(split: Split, model: ModelSettings, limit: float = math.inf) -> Fit:
    """Raises DataError unless the fit converges."""
    fit = train(split, model, limit)
    if isinstance(fit, Failure):
        raise DataError(f"In cross-validation, one fold gave no model. {fit.message}")
    if fit.status is not Status.OPTIMAL:
        raise DataError("In cross-validation, one fold did not converge. Lower C, or standardise.")
    return fit
