"""Warnings about data that can be read, but would give misleading scores."""

from collections.abc import Iterator, Sequence

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.data.reading.arrow_helpers import as_text, spread
from svm_playground.data.reading.column import Column, Role
from svm_playground.data.reading.dates import RUNNING, part_of
from svm_playground.data.reading.limits import MAX_CLASSES
from svm_playground.data.reading.names import PLENTY_OF_SUBJECTS
from svm_playground.data.reading.spellings import alike
from svm_playground.data.wording import SHOWN, listed, quoted

FEWEST_ROWS = 20  # With fewer, a perfect column is often chance.
AT_EACH_END = 1000  # columns of a wide table that are checked for leaks


def label_warnings(columns: Sequence[Column], label: Column) -> Iterator[str]:
    if 2 <= label.distinct <= 10 * MAX_CLASSES:
        for names in _twin_classes(label, differ=False):
            yield f"The labels {names} differ only by outer spaces, and were read as one class."
        yield from _leaks(columns, label)


def near_twins(columns: Sequence[Column], label: Column | None) -> Iterator[str]:
    """Yield the warnings about words that are spelt nearly alike."""
    if label and label.distinct <= 10 * MAX_CLASSES:
        for names in _twin_classes(label, differ=True):
            yield f"The classes {names} differ only by case, spaces or a full stop."
    yield from _split_categories([column for column in columns if column.role == Role.CATEGORY])


def _leaks(columns: Sequence[Column], label: Column) -> Iterator[str]:
    labelled = np.flatnonzero(label.levels.codes >= 0)
    rows = labelled[spread(len(labelled), 5_000)]
    y = label.levels.codes[rows]
    leaks = []
    for column in [*columns[:AT_EACH_END], *columns[AT_EACH_END:][-AT_EACH_END:]]:
        # A subject is no feature, and whole subjects are held out.
        is_subject = column.holds_subjects and column.distinct >= PLENTY_OF_SUBJECTS
        is_single = column.is_used and column.role not in (Role.TEXT, Role.PIXEL)
        if is_single and label.distinct <= MAX_CLASSES and not is_subject:
            x = _as_numbers(column)[rows]
            is_gap, is_ordered = np.isnan(x), column.role != Role.CATEGORY
            if _gives_away(x, y, is_ordered) or (
                is_gap.any() and _gives_away(1.0 * is_gap, y, False)
            ):
                leaks.append(quoted(column.name))
    if leaks:
        which = f"each of {listed(leaks)}" if len(leaks) > 1 else leaks[0]
        yield (
            f"The label can be read off {which} alone. "
            "A column that was made from the label leaks it, and scores will look too good: "
            "if so, leave it out."
        )


def _as_numbers(column: Column) -> Floats:
    if column.role == Role.DATE:
        return part_of(column.values.as_dates.moments, RUNNING)
    return (
        column.values.numbers if column.role == Role.NUMBER else column.levels.codes.astype(float)
    )


def _twin_classes(label: Column, differ: bool) -> Iterator[str]:
    """Yield lists of spellings that were read as different classes if `differ`, or else as one."""
    if label.is_numeric:
        return
    classes = set(label.levels.names.to_pylist())
    spellings = as_text(label.values.cells).unique().to_pylist()
    for group in alike(spelling for spelling in spellings if spelling.strip() in classes):
        if differ == (len({spelling.strip() for spelling in group}) > 1):
            yield listed([quoted(spelling) for spelling in group])


def _split_categories(columns: Sequence[Column]) -> Iterator[str]:
    twins = [
        f"{listed([quoted(name) for name in group])} in {quoted(column.name)}"
        for column in columns
        if column.distinct <= MAX_CLASSES
        for group in alike(column.levels.names.to_pylist())
    ]
    if twins:
        yield (
            f"Some categories are spelt nearly alike: {'; '.join(twins[:SHOWN])}. "
            "They count as different."
        )


def _gives_away(x: Floats, y: Ints, is_ordered: bool) -> bool:
    """Tell whether a look-up table on x, or one interval of x for each class, tells y."""
    x, y = x[~np.isnan(x)], y[~np.isnan(x)]
    sizes = np.bincount(y)
    if len(y) < FEWEST_ROWS or np.count_nonzero(sizes > 1) < 2:
        return False
    levels, codes = np.unique(x, return_inverse=True)
    counts = np.bincount(codes * len(sizes) + y, minlength=len(levels) * len(sizes))
    table = counts.reshape(len(levels), -1)
    wrong = len(y) - table.max(axis=1).sum()
    if wrong > 0.02 * (len(y) - sizes.max()):
        return False
    changes = np.count_nonzero(np.diff(table.argmax(axis=1)))
    is_table = len(levels) <= (len(y) - sizes.max()) / 3
    return bool(is_table or (is_ordered and changes < np.count_nonzero(sizes)))
