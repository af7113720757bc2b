"""The errors of one model as it gets more training rows, and whether still more would help."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats
from svm_core.pauses import paced
from svm_playground.data.dataset import DataError
from svm_playground.features.tune.errors import errors_of, mean
from svm_playground.model.scorers import scorer_of
from svm_playground.model.scores import Score
from svm_playground.model.split import Split, stratified_sample
from svm_playground.model.splitting import unit_strata
from svm_playground.model.validation.folds import Folds
from svm_playground.model.validation.held_out import HeldOut
from svm_playground.model.validation.random_folds import NEVER
from svm_playground.settings import ModelSettings

SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 3 / 4, 1)  # of the rows that a fold can train on
HALF = SHARES.index(1 / 2)
SMALL_GAP = 0.03  # between the two curves, as a share of the error of random answers


class LearningCurve(NamedTuple):
    rows: Floats  # that trained, as the mean over the folds
    training: Floats
    held_out: Floats
    beats_guessing: bool
    is_falling: bool  # whether the last doubling of the rows has helped beyond chance
    has_gap: bool  # whether the held-out error lies well above the training error

    def verdict(self, score: Score, rows: str) -> str:
        """More rows raise the training error, so the held-out error can fall no further."""
        half, now, floor = map(
            score.text, (self.held_out[HALF], self.held_out[-1], self.training[-1])
        )
        step = f"From {self.rows[HALF]:,.0f} to {self.rows[-1]:,.0f} rows, the {rows} error"
        if not self.beats_guessing:
            return (
                "**This curve gives no sign that more rows would help.** Even with all the rows, "
                "the model does not clearly beat guessing. Try other settings or columns first."
            )
        if self.is_falling:
            return f"**More rows would probably help.** {step} still falls from {half} to {now}."
        if not self.has_gap:
            return (
                f"**More rows would hardly help this model.** Its {rows} error of {now} is "
                f"already about as low as its training error of {floor}."
            )
        return (
            f"**It is not clear that more rows would help.** {step} goes from {half} to {now}, "
            f"which chance could explain. At best it would approach the training error of {floor}."
        )


def learning_curve(dealings: list[Folds], model: ModelSettings) -> LearningCurve:
    """Raises DataError unless half of the rows, and all of them, give a model in every fold."""
    folds = [(each, k) for each in dealings for k in range(len(each))]
    by_fold = [
        [errors_of(part, [model])[0] for part in _parts(each, k, seed)]
        for seed, (each, k) in enumerate(paced(folds))
    ]
    found = list(zip(*by_fold, strict=True))  # by share
    rows, training, held_out = np.mean(
        [[(len(e.training), mean(e.training), mean(e.held_out)) for e in fits] for fits in found],
        axis=1,
    ).T
    if np.isnan(held_out[HALF] + held_out[-1]):
        raise DataError(
            "These settings give no model on some folds. Choose a soft margin or a lower C."
        )

    answers = HeldOut.of(dealings[0], [e.predicted for e in found[-1][: len(dealings[0])]])
    gains = np.zeros(len(dealings[0].fold))
    for (each, k), half, whole in zip(folds, found[HALF], found[-1], strict=True):
        gains[each.fold == k] += (half.held_out - whole.held_out) / len(dealings)
    gains = gains[dealings[0].fold != NEVER]
    is_falling = gains.mean() > answers.draws.half_width(gains, risk=0.05)
    has_gap = held_out[-1] - training[-1] > SMALL_GAP * _random_error(answers)
    return LearningCurve(rows, training, held_out, answers.beats_guessing(), is_falling, has_gap)


def _random_error(answers: HeldOut) -> float:
    """Return the error of answering with the label of another row."""
    actual = answers.data.actual
    others = np.random.RandomState(0).permutation(actual)
    return float(np.sqrt(scorer_of(answers.data).errors(actual, others)).mean())


def _parts(folds: Folds, fold: int, seed: int) -> Iterator[Split]:
    """Yield a fold with each share of its training rows. Related rows stay together."""
    split = folds.split(fold)
    units, strata = unit_strata(split.data.take(split.train))
    for share in SHARES:
        size = max(round(share * len(strata)), 2 * len(np.unique(strata)))
        chosen = stratified_sample(strata, size, np.random.RandomState(seed))
        is_kept = split.is_test.copy()
        is_kept[split.train] = np.isin(units, chosen)
        data, is_test = split.data.take(np.flatnonzero(is_kept)), split.is_test[is_kept]
        if folds.keeps_scaling:
            yield replace(split, data=data, is_test=is_test)
        else:
            yield Split.of(data, is_test, split.standardised)
