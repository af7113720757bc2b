"""Dividing the training rows into folds. Cross-validation never sees the test rows."""

from dataclasses import dataclass, replace

import numpy as np

from svm_core.arrays import Ints
from svm_playground.data.dataset import DataError, Dataset
from svm_playground.data.grouping import RANDOM, TIME
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split
from svm_playground.model.splitting import unit_strata
from svm_playground.model.tasks import task_of
from svm_playground.model.validation.random_folds import FOLDS, NEVER

SMALL, REPEATS = 300, 5  # So few training rows are dealt several times, for a steadier score.


@dataclass(frozen=True, eq=False)
class Folds:
    training: Split  # the training rows alone
    fold: Ints  # of each of them
    keeps_scaling: bool
    notes: tuple[str, ...]
    columns: tuple[tuple[int, ...], ...] = ()  # that each fold has chosen, if they choose

    def __len__(self) -> int:
        return int(self.fold.max()) + 1

    def split(self, fold: int) -> Split:
        """Return one fold held out, with gaps, categories and scaling learned from the others.

        In time, the folds after it are left out, because the future cannot train.
        """
        whole, data, is_held = self.training, self.training.data, self.fold == fold
        if data.split_kind == TIME:
            data, is_held = data.take(np.flatnonzero(self.fold <= fold)), is_held[self.fold <= fold]
        if self.keeps_scaling:
            return replace(whole, data=data, is_test=is_held)
        data = data.select(self.columns[fold]) if self.columns else data
        return Split.of(data, is_held, whole.standardised)


def deal(split: Split, seed: int, keeps_scaling: bool = False, most: int = FOLDS) -> Folds:
    """`keeps_scaling` is for a drawing, whose model does not learn its scaling from the points."""
    training = split.training_only()
    data = training.data
    notes: list[str] = []
    if data.split_kind != RANDOM:
        fold = _in_time(data, most) if data.split_kind == TIME else _by_unit(data, seed, most)
    else:
        fold, notes = scorer_of(data).random_folds(data, seed, most)
    if keeps_scaling and split.standardised:
        notes.append("Edited points keep the picture's scaling in every fold, as in the model.")
    return Folds(training, fold, keeps_scaling, tuple(notes))


def dealings(split: Split, seed: int, keeps_scaling: bool = False) -> list[Folds]:
    return [deal(split, seed + k, keeps_scaling) for k in range(repeats(split))]


def repeats(split: Split) -> int:
    return REPEATS if len(split.train) <= SMALL and split.data.split_kind != TIME else 1


def _in_time(data: Dataset, most: int) -> Ints:
    """The earlier half always trains. The later half is cut into periods."""
    _, moments, rows = np.unique(data.units, return_inverse=True, return_counts=True)
    place = (rows.cumsum() - rows)[moments] / len(data)  # the share of the rows that come before
    period = np.floor((2 * place - 1) * most).clip(min=NEVER)
    fold = np.unique(period, return_inverse=True)[1] + NEVER
    if fold.max() < 1:
        raise DataError(
            "Cross-validation needs more different times. See “Test on”, in the sidebar."
        )
    return fold


def _by_unit(data: Dataset, seed: int, most: int) -> Ints:
    """Whole units are dealt like cards, class after class. A class's only unit always trains."""
    units, strata = unit_strata(data)
    is_needed = np.isin(strata, scorer_of(data).needed_classes(data))
    dealt = np.flatnonzero((np.bincount(strata)[strata] > 1) | ~is_needed)
    classes = len(np.unique(data.y[np.isin(units, dealt)]))
    if len(dealt) < 2 or classes < task_of(data).class_counts.start:
        raise DataError(
            "Too few groups of rows train to cross-validate. See “Test on”, in the sidebar."
        )
    dealt = np.random.RandomState(seed).permutation(dealt)
    fold = np.full(len(strata), NEVER)
    fold[dealt[strata[dealt].argsort(kind="stable")]] = np.arange(len(dealt)) % most
    return fold[units]
