"""From columns with roles to a Dataset."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.dataset import BLANK, DataError, Dataset, DatePart, Feature
from svm_playground.data.reading.column import FEATURE_ROLES, Column, Role
from svm_playground.data.reading.dates import PARTS, part_of
from svm_playground.data.reading.limits import MAX_CATEGORIES, MAX_CLASSES
from svm_playground.data.texts import NO_TEXTS, keyed
from svm_playground.data.wording import quoted


def with_classes(columns: Sequence[Column], rows: Ints, notes: tuple[str, ...]) -> Dataset:
    label = _label(columns, f"2 to {MAX_CLASSES} classes")
    classes, y = _classes(label)
    data = _features(columns, y >= 0, rows, notes)
    return replace(data, y=y[y >= 0], classes=classes, label=label.name)


def with_target(columns: Sequence[Column], rows: Ints, notes: tuple[str, ...]) -> Dataset:
    label = _label(columns, "numbers to predict")
    target = _target(label)
    data = _features(columns, known := ~np.isnan(target), rows, notes)
    return replace(data, label=label.name).regressing(target[known])


def without_label(columns: Sequence[Column], rows: Ints, notes: tuple[str, ...]) -> Dataset:
    return _features(columns, np.ones(len(rows), dtype=bool), rows, notes).unlabelled()


def _label(columns: Sequence[Column], wanted: str) -> Column:
    if len(columns) == 1:
        raise DataError(
            "This table has only one column, and a label and a feature take two. "
            "Check the separator, or add a column."
        )
    label = next((column for column in columns if column.role == Role.LABEL), None)
    if label is None:
        raise DataError(f"No column is the label. Choose one that holds {wanted}.")
    return label


def _target(label: Column) -> Floats:
    if not label.is_numeric or not label.values.distinct_numbers:
        raise DataError(
            f"The label {quoted(label.name)} does not hold numbers, which regression needs. "
            "Choose another label, or the task Classify."
        )
    return label.values.numbers


def _features(
    columns: Sequence[Column], kept: Bools, rows: Ints, notes: tuple[str, ...]
) -> Dataset:
    used = [column for column in columns if column.role in FEATURE_ROLES]
    parts = [(column, part) for column in columns for part in column.date_parts]
    if not (used or parts) and any(column.role == Role.CONSTANT for column in columns):
        raise DataError("The features do not vary from row to row. Add a column that does.")
    if not (used or parts):
        raise DataError("No column is a feature. Give one the role of number, category or text.")
    X = np.empty((int(kept.sum()), len(used) + len(parts)))
    features, names = [], {column.name for column in columns}
    # The parts of dates come last, because links name the other features by their positions.
    texts = dict(NO_TEXTS)
    found = chain(
        (_feature(column, texts) for column in used),
        (_date_feature(*each, names) for each in parts),
    )
    for k, (feature, numbers) in enumerate(found):
        features.append(feature)
        X[:, k] = numbers[kept]
    return Dataset(
        X, np.zeros(len(X), np.intp), tuple(features), (), rows[kept], notes=notes, texts=texts
    )


def _classes(label: Column) -> tuple[tuple[str, ...], Ints]:
    name = quoted(label.name)
    if label.distinct > MAX_CLASSES:
        raise DataError(
            f"The label {name} has {label.distinct:,} different values, and the limit is "
            f"{MAX_CLASSES} classes. Choose another label, or group its values."
            + (" To predict them as numbers, choose the task Regress." if label.is_numeric else "")
        )
    classes, y = label.levels.sorted()
    if len(classes) < 2:
        has = f"only one class, {quoted(classes[0])}" if classes else "no values"
        raise DataError(
            f"The label {name} has {has}. Add rows of a second class, or choose another label."
        )
    return classes, y


def _feature(column: Column, texts: dict[float, str]) -> tuple[Feature, Floats]:
    """A column of free text adds its cells to `texts`."""
    name = quoted(column.name)
    if column.role == Role.PIXEL:
        if column.pixel is None:
            raise DataError(f"The column {name} is no part of the image. Give it another role.")
        return Feature(
            column.name, (), column.values.gap_marks, pixel=column.pixel
        ), column.values.numbers
    if not column.distinct:
        held = "numbers" if column.role == Role.NUMBER else "values"
        raise DataError(f"The column {name} holds no {held}. Give it another role.")
    if column.role == Role.NUMBER:
        return Feature(column.name, (), column.values.gap_marks), column.values.numbers
    if column.role == Role.TEXT:
        keys, own = keyed(column.values.text().to_pylist())
        texts |= own
        return Feature(column.name, is_text=True), keys
    if column.distinct > MAX_CATEGORIES:
        raise DataError(
            f"The column {name} has {column.distinct:,} categories, and the limit is "
            f"{MAX_CATEGORIES}. Give it another role."
        )
    categories, codes = column.levels.sorted()
    return _category(Feature(column.name, categories, column.values.gap_marks), codes)


def _date_feature(column: Column, part: str, taken: set[str]) -> tuple[Feature, Floats]:
    dates, name = column.values.as_dates, f"{column.name}: {part}"
    while name in taken:
        name += "′"
    source = DatePart(column.name, part, dates.day_first)
    feature = Feature(name, PARTS[part].names, column.values.gap_marks, source)
    numbers = part_of(dates.moments, part)
    return (
        _category(feature, np.nan_to_num(numbers, nan=-1))
        if feature.categories
        else (feature, numbers)
    )


def _category(feature: Feature, codes: Ints | Floats) -> tuple[Feature, Floats]:
    """A gap, whose code is -1, becomes a category of its own."""
    names = [name or BLANK for name in feature.categories]
    if (codes < 0).any():
        names += [] if BLANK in names else [BLANK]
        codes = np.where(codes < 0, names.index(BLANK), codes)
    return replace(feature, categories=tuple(names)), codes.astype(float)
