"""A table with the rows of its test file beneath it."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.dataset import DataError, SecondFile
from svm_playground.data.matching import column_named, labels_like, matching_columns
from svm_playground.data.reading.arrow_helpers import as_text
from svm_playground.data.reading.column import NUMBER_ROLES, Column, Role
from svm_playground.data.reading.limits import check_shape
from svm_playground.data.reading.spellings import respelled
from svm_playground.data.reading.values import Values
from svm_playground.data.upload import Upload
from svm_playground.data.wording import quoted


def second_file(table: Upload) -> SecondFile | None:
    """A round offset keeps the numbers readable: row 7 of the test file becomes 1007."""
    if (second := table.test_file) is None:
        return None
    return SecondFile(second.name, 10 ** len(str(max(table.rows[-1], second.rows[-1]))))


def joined(table: Upload, as_classes: bool) -> Upload:
    """Raises DataError if the test file lacks what the model needs."""
    if (second := table.test_file) is None or (source := second_file(table)) is None:
        return table
    try:
        if second.source == table.source:
            raise DataError("It is the table that the model trains on. Open other rows.")
        check_shape(len(table) + len(second), len(table.columns))
        found = _counterparts(table, second, as_classes)
    except DataError as error:
        raise DataError(f"{quoted(second.name)} cannot score the model. {error}") from None
    blank = Values(pa.repeat("", len(second)))
    columns = tuple(_longer(column, found.get(column.name, blank)) for column in table.columns)
    rows = np.r_[table.rows, source.offset + second.rows]
    return replace(table, rows=rows, columns=columns, others={})


def _counterparts(table: Upload, second: Upload, as_classes: bool) -> dict[str, Values]:
    """Return the second file's values for each column of the first."""
    found = {c.name: x.values for c in table.columns if (x := column_named(second, c.name))}
    names = [column.name for column in table.columns if column.is_used]
    zeros = Values(pa.array(np.zeros(len(second))))
    for name, column in zip(names, matching_columns(second, names)[0], strict=True):
        found[name] = column.values if column else zeros
    if label := table.label_column:
        found[label.name] = _labels(label, second, as_classes)
    return found


def _labels(label: Column, second: Upload, as_classes: bool) -> Values:
    """A class that the first file lacks becomes a gap."""
    if (column := column_named(second, label.name)) is None:
        raise DataError(f"It has no column {quoted(label.name)} with the right answers. Add one.")
    values, is_known = column.values, ~np.isnan(column.values.numbers)
    if as_classes or not label.is_numeric:
        codes = labels_like(second, label.name, label.levels.sorted()[0])
        is_known = np.zeros_like(is_known) if codes is None else codes >= 0
    if not is_known.any():
        raise DataError(f"Its {quoted(label.name)} holds no values like the first file's.")
    return replace(values, cells=pc.if_else(is_known, as_text(values.cells), ""), plain=None)


def _longer(column: Column, more: Values) -> Column:
    own, numbers = column.values, None
    if column.role in NUMBER_ROLES:
        more = more if own.gap_marks is None else replace(more, gap_marks=own.gap_marks)
        numbers = np.r_[own.numbers, more.numbers]
    elif column.role in (Role.LABEL, Role.CATEGORY) and not own.is_numeric:
        more = respelled(more, column.levels.names.to_pylist())
    parts = own.cells, more.cells
    if not own.cells.type == more.cells.type == pa.float64():
        parts = as_text(own.cells), more.written_with(own.decimal)
    values = replace(own, cells=pa.concat_arrays(parts), plain=numbers)
    if column.date_parts:
        values = replace(values, day_first=own.as_dates.day_first)
    return replace(column, values=values)
