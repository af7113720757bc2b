"""From columns with roles to a Dataset."""

from collections.abc import Sequence

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import DataError, Dataset, Feature
from svm_playground.data.reading.column import FEATURE_ROLES, Column, Role
from svm_playground.data.reading.limits import MAX_CATEGORIES, MAX_CLASSES
from svm_playground.data.reading.wording import quoted


def assemble(columns: Sequence[Column], rows: Ints, notes: tuple[str, ...]) -> Dataset:
    if len(columns) == 1:
        raise DataError(
            "This table has only one column, and a label and a feature take two. "
            "Check the separator, or add a column."
        )
    label = next((column for column in columns if column.role == Role.LABEL), None)
    if label is None:
        raise DataError(
            f"No column is the label. Choose one that holds 2 to {MAX_CLASSES} classes."
        )
    classes, y = _classes(label)
    used = [column for column in columns if column.role in FEATURE_ROLES]
    if not used and any(column.role == Role.CONSTANT for column in columns):
        raise DataError("The features do not vary from row to row. Add a column that does.")
    if not used:
        raise DataError("No column is a feature. Give one the role of number or category.")
    kept = y >= 0
    X = np.empty((int(kept.sum()), len(used)))
    features = []
    for k, column in enumerate(used):
        feature, numbers = _feature(column)
        features.append(feature)
        X[:, k] = numbers[kept]
    return Dataset(X, y[kept], tuple(features), classes, rows[kept], label.name, notes=notes)


def _classes(label: Column) -> tuple[tuple[str, ...], Ints]:
    name = quoted(label.name)
    if label.distinct > MAX_CLASSES:
        raise DataError(
            f"The label {name} has {label.distinct:,} different values, and the limit is "
            f"{MAX_CLASSES} classes. Choose another label, or group its values."
        )
    classes, y = label.levels.sorted()
    if len(classes) < 2:
        has = f"only one class, {quoted(classes[0])}" if classes else "no values"
        raise DataError(
            f"The label {name} has {has}. Add rows of a second class, or choose another label."
        )
    return classes, y


def _feature(column: Column) -> tuple[Feature, Floats]:
    name = quoted(column.name)
    if not column.distinct:
        held = "numbers" if column.role == Role.NUMBER else "values"
        raise DataError(f"The column {name} holds no {held}. Give it another role.")
    if column.role == Role.NUMBER:
        return Feature(column.name), column.values.numbers
    if column.distinct > MAX_CATEGORIES:
        raise DataError(
            f"The column {name} has {column.distinct:,} categories, and the limit is "
            f"{MAX_CATEGORIES}. Give it another role."
        )
    categories, codes = column.levels.sorted()
    return Feature(column.name, categories), np.where(codes < 0, np.nan, codes)
