"""Rows that follow each other in time. A date of birth is no clock."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svm_core.arrays import Ints
from svm_playground.data.dataset import Dataset
from svm_playground.data.grouping import TIME, Grouping
from svm_playground.data.reading import names
from svm_playground.data.reading.column import Column, Role
from svm_playground.data.reading.dates import sortedness
from svm_playground.data.upload import Upload
from svm_playground.model.scorers import scorer_of
from svm_playground.model.structure.neighbours import (
    MOST_ROWS,
    Evidence,
    evidence,
    standardised,
    without_column,
)

FEWEST_DATES, FEWEST_NUMBERS = 6, 20  # different moments
MOST_TRIED = 3  # columns
PERIODS = 10
LEAST_CORRELATION = 0.15


def is_usable(column: Column) -> bool:
    return column.is_numeric or Role.DATE in (column.role, column.natural)


def by_column(table: Upload, data: Dataset, position: int) -> Grouping:
    """A row with no time has that of the row before it."""
    column = table.columns[position]
    moments = pd.Series(_moments(column)[table.rows.searchsorted(data.rows)]).ffill().bfill()
    units, values = pd.factorize(moments, sort=True, use_na_sentinel=False)
    return Grouping(TIME, data.rows, units, column.name, position, values.to_numpy())


def found_in(table: Upload, data: Dataset) -> Iterator[tuple[Grouping, Evidence]]:
    """In a file that runs by the clock, a little likeness of neighbours is enough."""
    for position in [k for k, c in enumerate(table.columns) if _may_be_clock(c, data)][:MOST_TRIED]:
        grouping = by_column(table, data, position)
        is_date = grouping.values.dtype.kind == "M" or table.columns[position].role == Role.DATE
        if len(grouping.values) < (FEWEST_DATES if is_date else FEWEST_NUMBERS):
            continue
        in_time = grouping.units.argsort(kind="stable")
        places = in_time.argsort()
        others = without_column(data, grouping) if is_date else data
        found = evidence(others, places * PERIODS // len(data), order=places)
        is_sorted = sortedness(grouping.units) > 0.9
        if (is_date and found.are_alike) or (is_sorted and _are_next_rows_alike(others, in_time)):
            yield grouping, found


def _may_be_clock(column: Column, data: Dataset) -> bool:
    words = set(names.words(column.name))
    if column.role == Role.DATE:
        return not words & names.BIRTH_WORDS
    is_curve = len(data.features) < 3  # Its points may simply be written in order.
    is_named = bool(words & names.CLOCK_WORDS) and not words & names.BIRTH_WORDS
    is_usable = column.role != Role.LABEL and column.is_numeric and not is_curve
    return is_usable and (is_named or bool(_unix_unit(column)))


def _unix_unit(column: Column) -> str:
    """Return the unit, seconds or milliseconds, if the column holds Unix times of the years 2001 to
    2039.
    """
    low, high = np.nanmin(column.values.numbers), np.nanmax(column.values.numbers)
    sizes = {"s": 1, "ms": 1000}
    return next((unit for unit, k in sizes.items() if 1e9 * k <= low and high < 2.2e9 * k), "")


def _moments(column: Column) -> NDArray[Any]:
    """Read the column as numbers, or as dates."""
    if column.values.is_numeric and not _unix_unit(column):
        return column.values.numbers
    return column.values.as_dates.moments


def _are_next_rows_alike(data: Dataset, in_time: Ints) -> bool:
    """Tell whether the label, or the features on average, are correlated from row to row."""
    first = np.random.default_rng(0).permutation(len(data) - 1)[:MOST_ROWS]
    pairs = data.take(np.r_[in_time[first], in_time[first + 1]])
    label = scorer_of(data).label_columns(pairs)
    least = max(LEAST_CORRELATION, 3 / len(first) ** 0.5)
    for values in (label, standardised(pairs)):
        before, after = np.split(values - values.mean(axis=0), 2)
        if (before * after).sum() > least * (before**2).sum():
            return True
    return False
