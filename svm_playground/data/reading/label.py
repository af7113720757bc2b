"""Guessing the label: each column scores points for its name, its place and its values."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svm_playground.data.reading import names
from svm_playground.data.reading.column import FEATURE_ROLES, Column, Role
from svm_playground.data.reading.limits import MAX_CLASSES


def guess_label(columns: Sequence[Column]) -> int | None:
    usable = [k for k, column in enumerate(columns) if column.role in FEATURE_ROLES]
    first, last = min(usable, default=0), max(usable, default=0)
    scores = {}
    for k, column in enumerate(columns):
        label = replace(column, role=Role.LABEL)
        is_named = " ".join(names.words(column.name)) in names.LABEL_NAMES
        if is_named or (column.role not in (Role.ID, Role.DATE) and _has_classes(label)):
            place = 4 if k >= last else 2 if k <= first else 0
            name = 9 if is_named else _name_points(column.name, at_an_end=place > 0)
            scores[k] = place + name + _value_points(label)
    if first in scores and last in scores and names.is_positional(columns[first].name):
        scores[first] += _leads_without_names(columns[first], [columns[k] for k in usable[1:]])
    return max((k for k in scores if scores[k] >= 0), key=lambda k: (scores[k], k), default=None)


def _has_classes(label: Column) -> bool:
    size = len(label.values)
    most = size / 2 if label.is_numeric else size - 1
    return 2 <= label.distinct <= min(MAX_CLASSES, max(2, most))


def _name_points(name: str, at_an_end: bool) -> int:
    words = names.words(name)
    whole = " ".join(words)
    if whole == "y":  # Between x and a colour, y is a coordinate.
        return 7 * at_an_end
    if whole in names.LIKELY_LABEL_NAMES:
        return 7
    if set(words) & (names.LABEL_NAMES | names.LIKELY_LABEL_NAMES):
        return 3
    return -4 if whole in names.CALENDAR_NAMES else bool(set(words) & names.LABEL_HINTS)


def _value_points(label: Column) -> int:
    points = -3 * (label.missing > len(label.values) / 10)
    if not label.is_numeric:
        return points + 1
    if label.values.is_whole and np.nanmin(label.values.numbers) >= 1000:
        points -= 4  # Postcodes, years and prices can take few values too.
    return (
        points - 2 * (label.distinct > 10) - 3 * (label.distinct > 2 and not label.values.is_whole)
    )


def _leads_without_names(first: Column, rest: Sequence[Column]) -> int:
    """Files with no header often start with the label. It then stands out from what follows."""
    if first.is_numeric or not rest or rest[-1].distinct <= 2:
        return 0
    if all(column.is_numeric for column in rest):
        return 2 * (rest[-1].distinct <= max(column.distinct for column in rest[:-1] or [first]))
    is_all_words = not any(column.is_numeric for column in rest)
    return 3 * (is_all_words and first.distinct == 2 and rest[-1].distinct > 5)
