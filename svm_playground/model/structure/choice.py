"""The one decision on how a table's rows are held out. No SVM is trained for it."""

from dataclasses import replace

import numpy as np

from svm_core.arrays import Ints
from svm_playground.data.dataset import Dataset
from svm_playground.data.grouping import COPIES, GROUPS, RANDOM, RUNS, TIME, Grouping
from svm_playground.data.reading.dates import RUNNING
from svm_playground.data.upload import Upload
from svm_playground.model.structure import copies, runs, subjects, time_order
from svm_playground.model.structure.neighbours import without_column
from svm_playground.model.tasks import task_of

FEWEST_ROWS = 20  # Fewer show no structure.


def grouped(table: Upload, data: Dataset, wanted: str) -> Dataset:
    """`wanted` is the setting `test_on`. One that leaves too little to test on is passed over."""
    undated = data.without(lambda feature: feature.date)  # Any sorted dates would look like runs.
    copied = copies.copies_in(undated)
    grouping = _asked_for(table, undated, wanted) if wanted else None
    if grouping is None or not can_split(data, grouping):
        grouping = _found(table, undated, copied)
    if copied is not None and grouping.kind in (GROUPS, RUNS):
        merged = replace(grouping, units=copies.merged(grouping.units, copied))
        grouping = merged if can_split(data, merged) else grouping
    if grouping.kind == GROUPS:
        data = without_column(data, grouping)
    if grouping.kind == TIME:  # Later rows lie beyond every date that has trained.
        data = data.without(lambda f: f.date and f.date[:2] == (grouping.column, RUNNING))
    return replace(data, grouping=grouping)


def can_split(data: Dataset, grouping: Grouping) -> bool:
    """Tell whether some units can be held out while two classes stay to train on."""
    if grouping.kind == RANDOM:
        return True
    units, needed = grouping.units, max(task_of(data).class_counts.start, 1)
    if len(np.unique(units)) < 4:
        return False
    if grouping.kind == TIME:
        return len(np.unique(data.y[units <= np.quantile(units, 0.4)])) >= needed
    classes = np.unique(units * len(data.classes) + data.y) % len(data.classes)
    # A class of one subject cannot be tested, but a random split would only pretend to test it.
    return bool((np.bincount(classes) >= 2).sum() >= (1 if grouping.kind == GROUPS else needed))


def _asked_for(table: Upload, data: Dataset, wanted: str) -> Grouping | None:
    kind, _, position = wanted.partition("-")
    if kind in (GROUPS, TIME):
        if (k := int(position)) >= len(table.columns) or k == table.label:
            return None
        if kind == GROUPS:
            return subjects.chosen(table, data, k)
        is_usable = time_order.is_usable(table.columns[k])
        return time_order.by_column(table, data, k) if is_usable else None
    if kind == RUNS:
        return runs.stretches(data) if len(data) >= FEWEST_ROWS else None
    units = copies.units_of_copies(data) if kind == COPIES else np.arange(len(data))
    return Grouping(kind, data.rows, units)


def _found(table: Upload, data: Dataset, copied: Ints | None) -> Grouping:
    """Of a subject and a clock, the one on which a model would fare worse is the cautious one."""
    plain = Grouping(RANDOM, data.rows, np.arange(len(data)))
    if len(data) < FEWEST_ROWS:
        return plain
    named = [*subjects.found_in(table, data), *time_order.found_in(table, data)]
    named.sort(key=lambda found: -round(found[1].loss / 0.05))
    tries = [grouping for grouping, _ in named]
    if not any(can_split(data, each) for each in tries):
        tries += filter(None, [runs.found_in(data)])
        tries += [] if copied is None else [Grouping(COPIES, data.rows, copied)]
    return next((each for each in tries if can_split(data, each)), plain)
