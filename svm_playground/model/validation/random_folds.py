"""Folds for rows that are independent of each other. Each way returns its notes too."""

import numpy as np
from sklearn.model_selection import KFold, StratifiedKFold

from svm_core.arrays import Ints
from svm_playground.data.dataset import DataError
from svm_playground.data.wording import quoted

FOLDS = 5
NEVER = -1  # the fold of a row that is never held out


def by_class(y: Ints, names: tuple[str, ...], seed: int, most: int) -> tuple[Ints, list[str]]:
    sizes, notes = np.bincount(y), []
    usable = (sizes >= 2).nonzero()[0]
    if len(usable) < 2:
        raise DataError("Cross-validation needs two classes with at least two training rows each.")
    smallest = usable[sizes[usable].argmin()]
    count = min(most, int(sizes[smallest]))
    if count < most:
        notes.append(
            f"Class {quoted(names[smallest])} has only {count} training rows, so there are "
            f"{count} folds in place of {most}. Expect rough scores."
        )
    if lone := [quoted(names[label]) for label in (sizes == 1).nonzero()[0]]:
        notes.append(f"A class of one row always trains, and is never scored: {', '.join(lone)}.")
    rows, fold = np.isin(y, usable).nonzero()[0], np.full(len(y), NEVER)
    dealer = StratifiedKFold(count, shuffle=True, random_state=seed)
    for number, (_, held) in enumerate(dealer.split(rows, y[rows])):
        fold[rows[held]] = number
    return fold, notes


def at_random(rows: int, seed: int, most: int) -> tuple[Ints, list[str]]:
    count, fold = min(most, rows // 2), np.full(rows, NEVER)
    if count < 2:
        raise DataError("Cross-validation needs four training rows.")
    for number, (_, held) in enumerate(KFold(count, shuffle=True, random_state=seed).split(fold)):
        fold[held] = number
    note = f"With {rows} training rows there are {count} folds in place of {most}."
    return fold, [note] if count < most else []
