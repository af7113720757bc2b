"""The top of a table: its names, any further header rows, and where the data starts."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from svm_core.arrays import Ints
from svm_playground.data.dataset import DataError
from svm_playground.data.reading import subheadings
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.grid import COMMENT, EMPTY, Grid
from svm_playground.data.reading.layout import Layout, filled
from svm_playground.data.reading.numerals import is_number, is_word
from svm_playground.data.reading.table import Options


@dataclass(frozen=True)
class Head:
    start: int  # the position of the first data row, or of a gap before it
    rows: tuple[int, ...] = ()  # the position of the names, and of any further header rows
    names: list[str] = field(default_factory=list)
    roles: Mapping[int, Role] = field(default_factory=dict)
    descriptions: Mapping[int, str] = field(default_factory=dict)


def find_head(grid: Grid, rows: Ints, layout: Layout, options: Options, usual: Options) -> Head:
    """`rows` are those that are neither blank nor comments."""
    if options.first_row is not None and not 0 < options.first_row <= rows[-1] + 1:
        raise DataError(f"The first data row must lie between 1 and {rows[-1] + 1:,}.")
    top, has_names = layout.top()
    if roles := _orange_roles(grid, rows):
        top, has_names = 0, True
    elif not layout.numeric and usual.header is not None:
        has_names = usual.header
    has_names = has_names if options.header is None else options.header

    if options.first_row is not None:
        end = int(np.searchsorted(rows, options.first_row - 1))
        has_names = end > 0 and (options.header or (has_names and top < end))
        top, start = min(top, end - 1), options.first_row - 1
    else:
        if not has_names:
            end = top
        elif roles:
            end = int(np.searchsorted(rows, rows[0] + 3))
        else:
            end = top + 1 + subheadings.count_subheadings(layout.rows[top + 1 :], layout)
        if end == len(rows):
            raise DataError(EMPTY)
        start = int(rows[end - 1]) + 1 if has_names else int(rows[end])
    if not has_names:
        return Head(start) if options.header is False else _without_names(grid, start, layout)

    names, *further = (grid.row(k) for k in rows[top:end][: 1 + subheadings.MOST])
    if options.header is None and (any(map(is_number, names)) or not layout.numeric):
        grid.notes.append(f"Assumed that row {rows[top] + 1} is the header.")
    about = {} if roles else subheadings.descriptions(names, further)
    return Head(start, tuple(rows[top:end].tolist()), names, roles, about)


def _orange_roles(grid: Grid, rows: Ints) -> dict[int, Role]:
    if not len(data := rows[rows > rows[0] + 2][:1]):
        return {}
    return subheadings.orange_roles(*map(grid.row, (rows[0] + 1, rows[0] + 2, data[0])))


def _without_names(grid: Grid, start: int, layout: Layout) -> Head:
    if start and (names := _commented_names(grid.row(start - 1), layout)):
        return Head(start, (start - 1,), names)
    grid.notes.append(f"Assumed that there is no header: row {start + 1} looks like data.")
    return Head(start)


def _commented_names(row: list[str], layout: Layout) -> list[str]:
    """The names in "# x y label", as NumPy writes them."""
    if not (row and re.match(COMMENT, row[0])):
        return []
    first = re.sub(COMMENT, "", row[0]).strip()
    names = [first, *row[1:]] if first else row[1:]
    if re.match(r"% |# of ", row[0]):  # Here the mark is part of the name.
        names = row
    return names if len(filled(names)) == layout.width and all(map(is_word, names)) else []
