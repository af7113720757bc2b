"""Runs of alike rows, in a table that names neither their subject nor their time."""

import numpy as np

from svm_core.arrays import Ints
from svm_playground.data.dataset import Dataset
from svm_playground.data.grouping import RUNS, Grouping
from svm_playground.model.scorers import scorer_of
from svm_playground.model.structure.neighbours import evidence, standardised

FEWEST_MEASUREMENTS, FEWEST_VALUES = 3, 10
FEWEST_RUNS, MOST_RUNS = 8, 200
MOST_OF_CLASS, SHORTEST_TO_CUT = 0.34, 6  # the share of one class in a run, and rows
MOST_COLUMNS = 30  # that are searched for jumps


def stretches(data: Dataset) -> Grouping:
    """Cut where the rows jump, which is where one subject ends. Rows that only drift have none."""
    Z = standardised(data.select(data.numeric[:MOST_COLUMNS] or range(len(data.features))))
    steps, size = (np.diff(Z, axis=0) ** 2).sum(axis=1), len(data)
    far_apart = 2 * Z.var(axis=0).sum()
    jumps = np.flatnonzero(steps > max(4 * np.median(steps), 0.3 * far_apart))
    cuts, shortest = [0, size], max(size // MOST_RUNS, 3)
    for cut in (1 + jumps[np.argsort(-steps[jumps])][: 10 * MOST_RUNS]).tolist():
        if min(abs(cut - other) for other in cuts) >= shortest:
            cuts.append(cut)
    while True:
        units = np.sort(cuts)[1:].searchsorted(np.arange(size), side="right")
        if (run := _too_long(data, units)) is None:
            return Grouping(RUNS, data.rows, units)
        start, end = np.quantile(np.flatnonzero(units == run), [0.4, 0.6]).astype(np.intp)
        cuts.append(1 + start + steps[start : end + 1].argmax())


def found_in(data: Dataset) -> Grouping | None:
    """Points of one or two measurements may simply be written in order along a curve."""
    sample = data.X[:: len(data) // 1000 + 1, (data.numeric + data.pixels)[:1000]]
    values = 1 + (np.diff(np.sort(sample, axis=0), axis=0) > 0).sum(axis=0)
    if (values >= FEWEST_VALUES).sum() < FEWEST_MEASUREMENTS or _is_curve_in_space(data):
        return None
    order = np.arange(len(data))
    if not evidence(data, order * FEWEST_RUNS // len(data), order).are_alike:
        return None
    grouping = stretches(data)
    return grouping if evidence(data, grouping.units, order).would_flatter else None


def _too_long(data: Dataset, units: Ints) -> int | None:
    """Return a run to cut in two, if runs are too few, or if one holds most of a class."""
    lengths = np.bincount(units)
    if len(lengths) < FEWEST_RUNS:
        return int(lengths.argmax()) if lengths.max() >= SHORTEST_TO_CUT else None
    classes = len(data.classes)
    counts = np.bincount(units * classes + data.y, minlength=len(lengths) * classes)
    counts = counts.reshape(-1, classes)
    is_heavy = (counts > MOST_OF_CLASS * counts.sum(axis=0)) & (counts >= SHORTEST_TO_CUT)
    heavy = np.flatnonzero(is_heavy[:, scorer_of(data).needed_classes(data)].any(axis=1))
    return int(heavy[0]) if len(heavy) else None


def _is_curve_in_space(data: Dataset) -> bool:
    """Along a drawn curve, each step goes on in the direction of the one before."""
    if len(data.features) > 3:
        return False
    Z = standardised(data)
    steps = np.diff(Z[:: max(len(Z) // 100, 1)], axis=0)
    return bool(((steps[1:] * steps[:-1]).sum(axis=1) > 0).mean() > 0.8)
