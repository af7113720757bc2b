"""Dividing the training rows into folds. Cross-validation never sees the test rows."""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

from svm_core.arrays import Ints
from svm_playground.data.dataset import DataError, Dataset
from svm_playground.data.grouping import RANDOM, TIME
from svm_playground.data.wording import quoted
from svm_playground.model.split import Split
from svm_playground.model.splitting import unit_strata

FOLDS = 5
SMALL, REPEATS = 300, 5  # So few training rows are dealt several times, for a steadier score.
NEVER = -1  # the fold of a row that is never held out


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
        """One fold held out, with gaps, categories and scaling learned from the others.

        In time, the folds after it are left out, because the future cannot train.
        """
        whole, data, is_held = self.training, self.training.data, self.fold == fold
        if data.split_kind == TIME:
            data, is_held = data.take(np.flatnonzero(self.fold <= fold)), is_held[self.fold <= fold]
        if self.keeps_scaling:
            return replace(whole, data=data, is_test=is_held)
        data = data.select(self.columns[fold]) if self.columns else data
        return Split.of(data, is_held, whole.standardised)


def deal(split: Split, seed: int, keeps_scaling: bool = False) -> Folds:
    """`keeps_scaling` is for a drawing, whose model does not learn its scaling from the points."""
    training = split.training_only()
    data = training.data
    notes: list[str] = []
    if data.split_kind != RANDOM:
        fold = _in_time(data) if data.split_kind == TIME else _by_unit(data, seed)
    elif data.has_classes:
        fold, notes = _by_class(data.y, data.classes, seed)
    else:
        fold, notes = _at_random(len(data), seed)
    if keeps_scaling and split.standardised:
        notes.append("Edited points keep the picture's scaling in every fold, as in the model.")
    return Folds(training, fold, keeps_scaling, tuple(notes))


def dealings(split: Split, seed: int, keeps_scaling: bool = False) -> list[Folds]:
    return [deal(split, seed + k, keeps_scaling) for k in range(repeats(split))]


def repeats(split: Split) -> int:
    return REPEATS if len(split.train) <= SMALL and split.data.split_kind != TIME else 1


def _in_time(data: Dataset) -> Ints:
    """The earlier half always trains. The later half is cut into periods."""
    _, moments, rows = np.unique(data.units, return_inverse=True, return_counts=True)
    place = (rows.cumsum() - rows)[moments] / len(data)  # the share of the rows that come before
    period = np.floor((2 * place - 1) * FOLDS).clip(min=NEVER)
    fold = np.unique(period, return_inverse=True)[1] + NEVER
    if fold.max() < 1:
        raise DataError(
            "Cross-validation needs more different times. See “Test on”, in the sidebar."
        )
    return fold


def _by_unit(data: Dataset, seed: int) -> Ints:
    """Whole units are dealt like cards, class after class. A class's only unit always trains."""
    units, strata = unit_strata(data)
    dealt = np.flatnonzero((np.bincount(strata)[strata] > 1) | (not data.has_classes))
    if len(dealt) < 2 or (data.has_classes and not np.ptp(data.y[np.isin(units, dealt)])):
        raise DataError(
            "Too few groups of rows train to cross-validate. See “Test on”, in the sidebar."
        )
    dealt = np.random.RandomState(seed).permutation(dealt)
    fold = np.full(len(strata), NEVER)
    fold[dealt[strata[dealt].argsort(kind="stable")]] = np.arange(len(dealt)) % FOLDS
    return fold[units]


def _by_class(y: Ints, names: tuple[str, ...], seed: int) -> tuple[Ints, list[str]]:
    sizes, notes = np.bincount(y), []
    usable = (sizes >= 2).nonzero()[0]
    if len(usable) < 2:
        raise DataError("Cross-validation needs two classes with at least two training rows each.")
    smallest = usable[sizes[usable].argmin()]
    count = min(FOLDS, int(sizes[smallest]))
    if count < FOLDS:
        notes.append(
            f"Class {quoted(names[smallest])} has only {count} training rows, so there are "
            f"{count} folds in place of {FOLDS}. Expect rough scores."
        )
    if lone := [quoted(names[label]) for label in (sizes == 1).nonzero()[0]]:
        notes.append(f"A class of one row always trains, and is never scored: {', '.join(lone)}.")
    rows, fold = np.isin(y, usable).nonzero()[0], np.full(len(y), NEVER)
    dealer = StratifiedKFold(count, shuffle=True, random_state=seed)
    for number, (_, held) in enumerate(dealer.split(rows, y[rows])):
        fold[rows[held]] = number
    return fold, notes


def _at_random(rows: int, seed: int) -> tuple[Ints, list[str]]:
    count, fold = min(FOLDS, rows // 2), np.full(rows, NEVER)
    if count < 2:
        raise DataError("Cross-validation needs four training rows.")
    for number, (_, held) in enumerate(KFold(count, shuffle=True, random_state=seed).split(fold)):
        fold[held] = number
    note = f"With {rows} training rows there are {count} folds in place of {FOLDS}."
    return fold, [note] if count < FOLDS else []
