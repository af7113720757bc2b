"""Choosing the rows to test on."""

from dataclasses import replace

import numpy as np

from svm_core.arrays import Bools, Ints
from svm_playground.data.dataset import Dataset, SecondFile
from svm_playground.data.grouping import RANDOM, TIME
from svm_playground.data.wording import count, listed, quoted
from svm_playground.model.new_rows import are_known
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import Split, stratified_sample
from svm_playground.settings import DataSettings


def split(data: Dataset, settings: DataSettings) -> Split:
    """Hold out the same share of each class, and sample a table that is too long."""
    rng, wanted = np.random.RandomState(settings.seed), min(settings.test_rows, len(data))
    share = wanted / len(data) if wanted else settings.test_share
    if data.test_file:
        data, notes = _with_new_test_rows(data, data.test_file)
        is_test = data.is_from_test_file
    elif data.split_kind == RANDOM:
        is_test, notes = _random_rows(data, _test_sizes(data, share, wanted), rng)
    else:
        is_timed = data.split_kind == TIME
        is_test = _latest(data, share) if is_timed else _whole_units(data, share, rng)
        notes = _on_absent_classes(data, is_test) if is_test.any() else []

    kept = []
    for side, verb in ((~is_test, "Trained"), (is_test, "Tested")):
        rows = side.nonzero()[0]
        kept.append(rows[stratified_sample(data.y[rows], settings.max_rows, rng)])
        if len(kept[-1]) < len(rows):
            notes.append(f"{verb} on a stratified sample: {len(kept[-1]):,} of {len(rows):,} rows.")
    if sum(map(len, kept)) < len(data):
        notes.append("To use more rows, see “Split and scaling”.")
    rows = np.sort(np.concatenate(kept))
    result = Split.of(data.take(rows), is_test[rows], settings.standardise)
    return replace(result, notes=tuple(notes), is_sample=len(rows) < len(data))


def _test_sizes(data: Dataset, share: float, total: int) -> Ints:
    """Return how many rows of each class are test rows. One of each class always trains.

    To reach a given `total`, the classes that are furthest below their share get one more.
    """
    sizes = np.bincount(data.y, minlength=len(data.classes))
    most = np.maximum(sizes - 1, 0)
    taken = np.minimum((np.floor if total else np.round)(share * sizes), most).astype(np.intp)
    for _ in range(min(total, most.sum()) - taken.sum()):
        taken[np.where(taken < most, share * sizes - taken, -np.inf).argmax()] += 1
    return taken


def _random_rows(data: Dataset, sizes: Ints, rng: np.random.RandomState) -> tuple[Bools, list[str]]:
    is_test, notes = np.zeros(len(data), dtype=bool), []
    for label, name in enumerate(data.classes):
        members = rng.permutation((data.y == label).nonzero()[0])
        is_test[members[: sizes[label]]] = True
        if len(members) == 1 and name and sizes.any():
            notes.append(f"Class {quoted(name)} has only one row, which stays in training.")
    return is_test, notes


def _on_absent_classes(data: Dataset, is_test: Bools) -> list[str]:
    notes, needed = [], scorer_of(data).needed_classes(data)
    for side, rows in (("training", ~is_test), ("test", is_test)):
        if absent := [quoted(data.classes[k]) for k in np.setdiff1d(needed, data.y[rows])]:
            notes.append(f"No {side} row has the class {listed(absent)}.")
    return notes


def _latest(data: Dataset, share: float) -> Bools:
    """The first moment always trains, and one moment is never cut."""
    moments, rows = np.unique(data.units, return_counts=True)
    later = len(data) - rows.cumsum()  # how many rows follow each moment
    last = np.abs(later[: -1 if share and len(rows) > 1 else None] - share * len(data)).argmin()
    return data.units > moments[last]


def _whole_units(data: Dataset, share: float, rng: np.random.RandomState) -> Bools:
    """Hold out the same share of each class's units, as nearly as can be.

    One of each always trains.
    """
    units, strata = unit_strata(data)
    is_test, owed = np.zeros(len(strata), dtype=bool), 0.0
    for stratum in rng.permutation(np.unique(strata)):
        members = rng.permutation(np.flatnonzero(strata == stratum))
        owed += share * len(members)
        taken = min(int(owed + 0.5), len(members) - 1)
        is_test[members[:taken]] = True
        owed -= taken
    return is_test[units]


def unit_strata(data: Dataset) -> tuple[Ints, Ints]:
    """Return each row's unit, counted from 0, and the stratum that each unit is dealt with."""
    units = np.unique(data.units, return_inverse=True)[1]
    return units, scorer_of(data).unit_strata(data, units)


def _with_new_test_rows(data: Dataset, second: SecondFile) -> tuple[Dataset, list[str]]:
    """A row of the test file that also trains is no test."""
    is_test, is_known = data.is_from_test_file, np.zeros(len(data), dtype=bool)
    is_known[is_test] = are_known(data.X[is_test], data.texts, data.take(np.flatnonzero(~is_test)))
    notes = [
        f"{quoted(second.name)} gives {count((is_test & ~is_known).sum(), 'test row')}. To tell "
        f"them apart, {second.offset:,} is added to their row numbers."
    ]
    if is_known.any():
        notes.append(
            f"Left out of the test: {count(is_known.sum(), 'row')} equal to a training row."
        )
    return data.take(np.flatnonzero(~is_known)), notes
