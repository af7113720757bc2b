"""The training, the held-out and the test error along one setting, and what they show."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats
from svm_core.pauses import paced
from svm_playground.data.dataset import DataError
from svm_playground.features.tune.errors import errors_of, mean
from svm_playground.features.tune.grid import Axis
from svm_playground.model.scores import Score
from svm_playground.model.split import Split
from svm_playground.model.validation.folds import Folds
from svm_playground.model.validation.held_out import HeldOut
from svm_playground.settings import ModelSettings


class ErrorCurve(NamedTuple):
    axis: Axis
    training: Floats  # of the model that has all the training rows, like `test`
    held_out: Floats  # the mean over the folds
    test: Floats
    best: int  # the place of the lowest held-out error. Of equals, it is the simplest.
    beats_guessing: bool  # there

    def at(self, place: int) -> str:
        return f"{self.axis.symbol} = {self.axis.text(self.axis.values[place])}"

    def verdict(self, score: Score, rows: str) -> str:
        lowest, training = (score.text(each[self.best]) for each in (self.held_out, self.training))
        if not self.beats_guessing:
            return (
                f"**No value of {self.axis.symbol} clearly beats guessing.** The lowest {rows} "
                f"error is {lowest}, which luck could explain."
            )
        return (
            f"**The {rows} error is lowest at {self.at(self.best)}.** It is {lowest} there, and "
            f"the training error is {training}."
        )

    def cost_of_revealing(self, score: Score) -> str:
        fair, lowest = self.test[self.best], np.nanmin(self.test)
        words = f"The test error of {score.text(fair)} at {self.at(self.best)} is a fair one."
        if lowest < fair:
            place = int(np.nanargmin(self.test))
            words += f" The {score.text(lowest)} at {self.at(place)} is the luckiest of many tries."
        return f"{words} If you choose by the test curve, your test score will flatter the model."


def error_curve(split: Split, folds: Folds, model: ModelSettings, axis: Axis) -> ErrorCurve:
    """Raises DataError if no value gives a model."""
    models = [replace(model, **{axis.name: value}) for value in axis.values]  # type: ignore[arg-type]
    splits = (split if k == len(folds) else folds.split(k) for k in paced(range(len(folds) + 1)))
    *by_fold, whole = (errors_of(each, models) for each in splits)
    held_out = np.mean([[mean(each.held_out) for each in fold] for fold in by_fold], axis=0)
    training, test = np.array([(mean(each.training), mean(each.held_out)) for each in whole]).T
    if not (usable := np.flatnonzero(np.isfinite(held_out + training)).tolist()):
        raise DataError(f"No value of {axis.symbol} gives a model. The tab Search says why.")
    best = min(usable, key=lambda k: (round(held_out[k], 12), axis.freedom(k)))
    answers = HeldOut.of(folds, [fold[best].predicted for fold in by_fold])
    return ErrorCurve(axis, training, held_out, test, best, answers.beats_guessing(len(usable)))
