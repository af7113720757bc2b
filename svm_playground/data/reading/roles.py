"""Guessing what each column is for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.reading import names
from svm_playground.data.reading.arrow_helpers import matches
from svm_playground.data.reading.column import FEATURE_ROLES, Column, Role
from svm_playground.data.reading.dates import DATE
from svm_playground.data.reading.free_text import is_free_text
from svm_playground.data.reading.limits import MAX_CATEGORIES, MAX_CLASSES
from svm_playground.data.reading.table import Table
from svm_playground.data.reading.values import Values


def guess_roles(table: Table, titles: Sequence[str], values: Sequence[Values]) -> list[Column]:
    """Guess each column's role, as if there were no label."""
    columns = []
    for k, (name, cells) in enumerate(zip(titles, values, strict=True)):
        declared = table.declared.get(k)
        role = kind_of(cells, is_nominal=declared == Role.CATEGORY)
        may_be_id = declared != Role.NUMBER and role in (*FEATURE_ROLES, Role.IGNORED)
        may_be_text = declared is None and role in (Role.CATEGORY, Role.IGNORED)
        if declared in (Role.ID, Role.DATE, Role.IGNORED):
            role = declared
        elif may_be_text and is_free_text(name, cells):
            role = Role.TEXT
        elif may_be_id and _is_id(name, cells, k, k == len(titles) - 1):
            role = Role.ID
        elif declared is None and role in (Role.NUMBER, Role.IGNORED) and _holds_codes(name, cells):
            role = Role.CATEGORY if cells.distinct <= MAX_CATEGORIES else Role.IGNORED
        elif role == Role.NUMBER and "date" in names.words(name)[-1:] and _counts_days(cells):
            role = Role.DATE
        is_declared = declared not in (None, *FEATURE_ROLES)
        columns.append(Column(name, role, role, cells, is_declared, table.descriptions.get(k, "")))
    if sum(column.role in FEATURE_ROLES for column in columns) < 2:
        # With nothing else to learn from, a column that counts 1, 2, 3 is a measurement.
        for k, column in enumerate(columns):
            is_counter = column.role == Role.ID and column.is_numeric and not column.is_declared
            if is_counter and not _is_named_id(column.name):
                columns[k] = replace(column, role=Role.NUMBER, natural=Role.NUMBER)
    return columns


def kind_of(values: Values, is_nominal: bool = False) -> Role:
    distinct = values.distinct
    if distinct < 2 and len(values) > 1:
        return Role.CONSTANT if distinct else Role.EMPTY
    if values.is_numeric and not is_nominal:
        return Role.NUMBER
    if _holds_dates(values):
        return Role.DATE
    is_varied = distinct > MAX_CLASSES or distinct > max(10, 0.8 * len(values))
    return Role.IGNORED if is_varied else Role.CATEGORY if distinct else Role.EMPTY


def _holds_dates(values: Values) -> bool:
    cells = Counter(values.sample.to_pylist())
    dates = sum(times for cell, times in cells.items() if len(cell) < 100 and DATE.match(cell))
    return dates >= 0.8 * cells.total() > 0


def _holds_codes(name: str, values: Values) -> bool:
    """Tell whether the values are names of places or kinds, as postcodes are, and repeat."""
    is_measured = values.is_numeric and not values.is_whole
    return names.names_a_code(name) and not is_measured and 2 < values.distinct <= len(values) / 2


def _counts_days(values: Values) -> bool:
    """Tell whether the numbers are as large as day numbers, 20241231 or Unix times are."""
    return bool(np.nanmin(values.numbers) > 10_000)


def _is_named_id(name: str) -> bool:
    return bool((names.ID_WORDS | names.COUNTER_WORDS) & set(names.words(name)))


def _counts_rows(numbers: Floats, position: int, is_last: bool) -> bool:
    """Tell whether whole numbers that all differ lie so close that measurements would repeat.

    Less is asked of a column that stands first and only rises or falls.
    """
    steps = np.diff(numbers)
    is_sorted = (steps > 0).all() or (steps < 0).all()
    expected_repeats = len(numbers) ** 2 / (2 * np.ptp(numbers) + 2)
    if len(numbers) < 20 or (is_last and not is_sorted):  # The last may be a rank to predict.
        return False
    return bool(expected_repeats >= (1 if is_sorted and position == 0 else 8))


def _is_id(name: str, values: Values, position: int, is_last: bool) -> bool:
    words, size = names.words(name), len(values)
    if values.is_numeric and not values.is_whole:
        return False
    distinct = values.distinct
    if names.ID_WORDS & {*words[:1], *words[-1:]}:
        return distinct > min(size / 2, MAX_CLASSES) or len(words) == 1
    is_unique = distinct == size
    if is_unique and words and set(words) <= names.COUNTER_WORDS | {"level", "0", "s", "sl", "sr"}:
        return True
    if not values.is_numeric:
        return bool(is_unique and size > 10 and matches(values.sample, " ").mean() < 0.5)
    numbers = values.numbers[np.isfinite(values.numbers)]
    if is_unique and (names.ends_in_id(name) or _counts_rows(numbers, position, is_last)):
        return True
    if is_unique and numbers.max() - numbers.min() == size - 1:
        is_counter = position == 0 and numbers.min() in (0, 1)
        return _is_named_id(name) or (is_counter and size >= 10)
    # Long whole numbers that hardly repeat, at the start of a row or under a name like "Case no".
    is_placed = (position == 0 and name == names.by_position(0)) or _is_named_id(name)
    return is_placed and distinct > max(10, 0.9 * size) and bool(np.median(numbers) >= 100_000)
