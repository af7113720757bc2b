"""Reading a second file the way that a model's own data was read."""

from collections.abc import Sequence

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import DataError, Feature
from svm_playground.data.reading import libsvm, numerals
from svm_playground.data.reading.column import Column
from svm_playground.data.reading.column_notes import gap_note, stray_notes, tally
from svm_playground.data.reading.limits import check_shape
from svm_playground.data.reading.names import is_positional
from svm_playground.data.reading.spellings import loosely
from svm_playground.data.reading.values import Values
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, listed, quoted

UNKNOWN = -1


def features_like(upload: Upload, features: tuple[Feature, ...]) -> tuple[Floats, list[str]]:
    """Return the file's rows as these features, and notes.

    Gaps are NaN and unknown categories -1.
    """
    check_shape(len(upload), len(features))
    columns, notes = matching_columns(upload, [feature.name for feature in features])
    X = np.zeros((len(upload), len(features)))
    gaps, unknown = {}, {}
    for k, (feature, column) in enumerate(zip(features, columns, strict=True)):
        if column is None:
            continue
        if feature.categories:
            X[:, k] = _codes(column.values, feature.categories)
            if number := int((X[:, k] == UNKNOWN).sum()):
                unknown[feature.name] = number
        else:
            X[:, k] = column.values.numbers
            notes += stray_notes(column.name, column.values, upload.rows)
        if number := int(np.isnan(X[:, k]).sum()):
            gaps[feature.name] = number
    if unknown:
        cells = count(sum(unknown.values()), "cell")
        notes.append(f"{cells} with a category that the model has not seen: {tally(unknown)}.")
    if gaps:
        notes.append(gap_note(gaps))
    return X, notes


def labels_like(upload: Upload, label: str, classes: tuple[str, ...]) -> Ints | None:
    """Return each row's position in `classes` or -1, if the file has this column."""
    column = column_named(upload, label)
    if column is None:
        return None
    codes = np.nan_to_num(_codes(column.values, classes), nan=UNKNOWN).astype(np.intp)
    # Without names, the column in the label's place may be a feature that has moved up.
    return None if is_positional(label) and (codes < 0).mean() > 0.5 else codes


def respelling_note(upload: Upload, label: str, classes: tuple[str, ...]) -> str:
    """Note any labels that match a class only if their case or a full stop is overlooked."""
    column, known = column_named(upload, label), {loosely(name): name for name in classes}
    found = column.values.class_levels.names.to_pylist() if column else []
    pairs = [
        f"{quoted(name)} as {quoted(known[loosely(name)])}"
        for name in found
        if name not in classes and loosely(name) in known
    ]
    return f" Case and a final full stop were overlooked: read {listed(pairs)}." if pairs else ""


def matching_columns(upload: Upload, names: list[str]) -> tuple[list[Column | None], list[str]]:
    """Return the column for each name.

    None stands for the zeros that LIBSVM text leaves unwritten.
    """
    columns = [column_named(upload, name) for name in names]
    is_libsvm = upload.format == libsvm.FORMAT
    if is_libsvm and all(map(libsvm.is_feature_name, names)):
        return columns, []
    unnamed = all(is_positional(name) or libsvm.is_feature_name(name) for name in names)
    if unnamed and (upload.reading.header is False or is_libsvm):
        in_order = upload.columns[1:] if is_libsvm else upload.columns
        columns = list(in_order) if len(in_order) == len(names) else columns
        if all(columns):
            return columns, ["Neither file names its columns, so they were matched by position."]
    if absent := [quoted(name) for name, found in zip(names, columns, strict=True) if not found]:
        step = "Add a header row" if upload.reading.header is False else "Add or rename columns"
        raise DataError(
            f"This file lacks {count(len(absent), 'column')} that the model needs: "
            f"{listed(absent, shown=30)}. {step} to match the training file."
        )
    return columns, []


def column_named(upload: Upload, name: str) -> Column | None:
    k = upload.position_of(name)
    return None if k is None else upload.columns[k]


def _codes(values: Values, known: Sequence[str]) -> Floats:
    """Return each cell's position in `known`: by spelling, then by value, and then loosely."""
    exact = {name: k for k, name in enumerate(known)}
    loose = {loosely(name): k for name, k in exact.items()}
    cells, which = values.encoded()
    numbers = numerals.parse(cells, values.decimal)

    def code(cell: str, number: float) -> float:
        as_number = [cell.replace(values.decimal, "."), numerals.spelled(number)]
        for spelling in [cell] if np.isnan(number) else [cell, *as_number]:
            if spelling in exact:
                return exact[spelling]
        is_gap = cell.lower() in numerals.NO_NUMBER
        return loose.get(loosely(cell), np.nan if is_gap else UNKNOWN)

    codes = map(code, cells.to_pylist(), numbers)
    return np.fromiter(codes, float)[which]
