"""Dividing the training rows into folds. Cross-validation never sees the test rows."""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

from svm_core.arrays import Ints
from svm_playground.data.dataset import DataError
from svm_playground.model.split import Split

FOLDS = 5
SMALL, REPEATS = 300, 5  # So few training rows are dealt several times, for a steadier score.
NEVER = -1  # the fold of a row that is never held out


@dataclass(frozen=True, eq=False)
class Folds:
    training: Split  # the training rows alone
    fold: Ints  # of each of them
    keeps_scaling: bool
    notes: tuple[str, ...]

    def __len__(self) -> int:
        return int(self.fold.max()) + 1

    def split(self, fold: int) -> Split:
        """One fold held out, with gaps, categories and scaling learned from the others."""
        whole, is_held = self.training, self.fold == fold
        if self.keeps_scaling:
            return replace(whole, is_test=is_held)
        return Split.of(whole.data, is_held, whole.standardised)


def deal(split: Split, seed: int, keeps_scaling: bool = False) -> Folds:
    """`keeps_scaling` is for a drawing, whose model does not learn its scaling from the points."""
    training = split.training_only()
    data = training.data
    if data.has_classes:
        fold, notes = _by_class(data.y, data.classes, seed)
    else:
        fold, notes = _at_random(len(data), seed)
    if keeps_scaling and split.standardised:
        notes.append("Edited points keep the picture's scaling in every fold, as in the model.")
    return Folds(training, fold, keeps_scaling, tuple(notes))


def dealings(split: Split, seed: int) -> list[Folds]:
    return [deal(split, seed + k) for k in range(repeats(split))]


def repeats(split: Split) -> int:
    return REPEATS if len(split.train) <= SMALL else 1


def _by_class(y: Ints, names: tuple[str, ...], seed: int) -> tuple[Ints, list[str]]:
    sizes, notes = np.bincount(y), []
    usable = (sizes >= 2).nonzero()[0]
    if len(usable) < 2:
        raise DataError("Cross-validation needs two classes with at least two training rows each.")
    smallest = usable[sizes[usable].argmin()]
    count = min(FOLDS, int(sizes[smallest]))
    if count < FOLDS:
        notes.append(
            f"Class “{names[smallest]}” has only {count} training rows, so there are {count} "
            f"folds in place of {FOLDS}. Expect rough scores."
        )
    if lone := [f"“{names[label]}”" for label in (sizes == 1).nonzero()[0]]:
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
