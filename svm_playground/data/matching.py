"""Reading a second file the way that a model's own data was read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import BLANK, DataError, Feature, columns_of
from svm_playground.data.reading import libsvm, numerals
from svm_playground.data.reading.column import Column
from svm_playground.data.reading.column_notes import gap_note, stray_notes, tally
from svm_playground.data.reading.dates import PARTS, part_of
from svm_playground.data.reading.limits import check_shape
from svm_playground.data.reading.names import is_positional
from svm_playground.data.reading.spellings import loosely, with_both_forms
from svm_playground.data.reading.values import Values
from svm_playground.data.texts import NO_TEXTS, Texts, keyed
from svm_playground.data.upload import Upload
from svm_playground.data.wording import count, listed, quoted

UNKNOWN = -1


class Matched(NamedTuple):
    X: Floats  # Gaps are NaN, and unknown categories -1.
    texts: Texts
    notes: list[str]


def features_like(upload: Upload, features: tuple[Feature, ...]) -> Matched:
    """Return the file's rows as these features."""
    check_shape(len(upload), len(features))
    names = columns_of(features)
    found, notes = matching_columns(upload, names)
    columns = dict(zip(names, found, strict=True))
    X = np.zeros((len(upload), len(features)))
    gaps, unknown, texts = {}, {}, dict(NO_TEXTS)
    for k, feature in enumerate(features):
        if (column := columns[feature.column]) is None:
            continue
        if feature.is_text:
            X[:, k], own = keyed(column.values.text().to_pylist())
            texts |= own
            continue
        values = _read_like(column.values, feature)
        X[:, k] = _encoded(values, feature)
        if feature.categories:
            if number := int(((X[:, k] == UNKNOWN) | np.isnan(X[:, k])).sum()):
                unknown[feature.name] = number
            continue
        notes += [] if feature.date else stray_notes(column.name, values, upload.rows)
        if number := int(np.isnan(X[:, k]).sum()):
            gaps[feature.name] = number
    if unknown:
        cells = count(sum(unknown.values()), "cell")
        notes.append(f"{cells} with a category that the model has not seen: {tally(unknown)}.")
    if gaps:
        notes.append(gap_note(gaps))
    return Matched(X, texts, notes)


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


def _read_like(values: Values, feature: Feature) -> Values:
    """Return the values with the gap marks and the order of dates that training had."""
    if feature.gap_marks not in (None, values.gap_marks):
        values = replace(values, gap_marks=feature.gap_marks)
    if feature.date and values.day_first is None:
        values = replace(values, day_first=feature.date.day_first)
    return values


def _encoded(values: Values, feature: Feature) -> Floats:
    known = feature.categories
    if feature.date is None:
        numbers = _codes(values, known) if known else values.numbers
    else:
        numbers = part_of(values.as_dates.moments, feature.date.part)
        if names := PARTS[feature.date.part].names:
            places = np.array([known.index(name) if name in known else UNKNOWN for name in names])
            numbers = np.r_[places, np.nan][np.nan_to_num(numbers, nan=-1).astype(np.intp)]
    return np.nan_to_num(numbers, nan=known.index(BLANK)) if BLANK in known else numbers


def _codes(values: Values, known: Sequence[str]) -> Floats:
    """Return each cell's position in `known`: by spelling, then by value, and then loosely."""
    exact = {name: k for k, name in enumerate(known)}
    loose = with_both_forms({loosely(name): k for name, k in exact.items()})
    cells, which = values.encoded()
    numbers, is_marked = numerals.parse(cells, values.decimal), values.are_marked(cells)

    def code(cell: str, number: float) -> float:
        as_number = [cell.replace(values.decimal, "."), numerals.spelled(number)]
        for spelling in [cell] if np.isnan(number) else [cell, *as_number]:
            if spelling in exact:
                return exact[spelling]
        is_gap = cell.lower() in numerals.NO_NUMBER
        return loose.get(loosely(cell), np.nan if is_gap else UNKNOWN)

    codes = map(code, cells.to_pylist(), numbers)
    return np.where(is_marked, np.nan, np.fromiter(codes, float))[which]
