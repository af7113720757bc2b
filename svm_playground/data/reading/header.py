"""The top of a table: its names, any further header rows, and where the data starts.

Further rows, or subheadings, hold units, a survey's questions, or Orange's types and roles.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np

from svm_core.arrays import Ints
from svm_playground.data.dataset import DataError
from svm_playground.data.reading.column import Role
from svm_playground.data.reading.layout import Layout, Row, filled
from svm_playground.data.reading.numerals import is_number, is_word
from svm_playground.data.reading.raw_rows import COMMENT, EMPTY, RawRows
from svm_playground.data.reading.table import Options

MOST_SUBHEADINGS, MANY_ROWS = 4, 10
SURVEY_ID = '{"ImportId"'
SURVEY_ANSWERS = {"Response", "Open-Ended Response"}  # what stands under a question
ORANGE_TYPES = {
    **dict.fromkeys(["c", "continuous", "n", "numeric"], Role.NUMBER),
    **dict.fromkeys(["d", "discrete", "categorical"], Role.CATEGORY),
    **dict.fromkeys(["s", "string", "text", "basket"], Role.IGNORED),
    **dict.fromkeys(["t", "time"], Role.DATE),
}
ORANGE_FLAGS = {
    **dict.fromkeys(["c", "class"], Role.LABEL),
    **dict.fromkeys(["m", "meta", "i", "ignore", "w", "weight"], Role.IGNORED),
}


@dataclass(frozen=True)
class Header:
    start: int  # the position of the first data row, or of a gap before it
    rows: tuple[int, ...] = ()  # the position of the names, and of any further header rows
    names: list[str] = field(default_factory=list)
    roles: Mapping[int, Role] = field(default_factory=dict)
    descriptions: Mapping[int, str] = field(default_factory=dict)


def find_header(
    raw: RawRows, rows: Ints, layout: Layout, options: Options, usual: Options
) -> Header:
    """Find the names and the first data row, among `rows` that are neither blank nor comments."""
    if options.first_row is not None and not 0 < options.first_row <= rows[-1] + 1:
        raise DataError(f"The first data row must lie between 1 and {rows[-1] + 1:,}.")
    top, has_names = layout.top()
    if roles := _orange_roles(raw, rows):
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
            end = top + 1 + _count_subheadings(layout.rows[top + 1 :], layout)
        if end == len(rows):
            raise DataError(EMPTY)
        start = int(rows[end - 1]) + 1 if has_names else int(rows[end])
    if not has_names:
        return Header(start) if options.header is False else _without_names(raw, start, layout)

    names, *further = (raw.row(k) for k in rows[top:end][: 1 + MOST_SUBHEADINGS])
    if options.header is None and (any(map(is_number, names)) or not layout.numeric):
        raw.notes.append(f"Assumed that row {rows[top] + 1} is the header.")
    about = {} if roles else _descriptions(names, further)
    return Header(start, tuple(rows[top:end].tolist()), names, roles, about)


def _orange_roles(raw: RawRows, rows: Ints) -> dict[int, Role]:
    if not len(data := rows[rows > rows[0] + 2][:1]):
        return {}
    return _declared_roles(*map(raw.row, (rows[0] + 1, rows[0] + 2, data[0])))


def _without_names(raw: RawRows, start: int, layout: Layout) -> Header:
    if start and (names := _commented_names(raw.row(start - 1), layout)):
        return Header(start, (start - 1,), names)
    raw.notes.append(f"Assumed that there is no header: row {start + 1} looks like data.")
    return Header(start)


def _commented_names(row: list[str], layout: Layout) -> list[str]:
    """Return the names in "# x y label", as NumPy writes them."""
    if not (row and re.match(COMMENT, row[0])):
        return []
    first = re.sub(COMMENT, "", row[0]).strip()
    names = [first, *row[1:]] if first else row[1:]
    if re.match(r"% |# of ", row[0]):  # Here the mark is part of the name.
        names = row
    return names if len(filled(names)) == layout.width and all(map(is_word, names)) else []


def _declared_roles(types: Row, flags: Row, data: Row) -> dict[int, Role]:
    """Return the roles in the second and third row, if they are written as Orange writes them."""
    marks = [[word for word in cell.split() if "=" not in word] for cell in flags]
    if not set().union(*marks) <= set(ORANGE_FLAGS):
        return {}
    # The type of a category may also be a list of its values.
    if not all(cell in ORANGE_TYPES or " " in cell for cell in types if cell):
        return {}
    roles = {k: ORANGE_TYPES.get(types[k], Role.CATEGORY) for k in filled(types)}
    # Letters such as c and d may well be data, so there has to be a clear sign.
    cells = (data[k] for k in filled(data) if roles.get(k) == Role.NUMBER)
    is_spelt_out = any(len(word) > 1 for word in set().union(*marks, ORANGE_TYPES.keys() & types))
    if not (is_spelt_out or any(map(is_number, cells))):
        return {}
    return roles | {k: ORANGE_FLAGS[words[0]] for k, words in enumerate(marks) if words}


def _count_subheadings(rows: Sequence[Row], layout: Layout) -> int:
    """Count the rows under the names that are no data."""
    found = 0
    for k, row in enumerate(rows[:MOST_SUBHEADINGS]):
        if any(cell.startswith(SURVEY_ID) for cell in row):
            return k + 1
        if found == k < len(rows) - 1 and _is_subheading(row, rows[k + 1 :], layout):
            found += 1
    return found


def _descriptions(names: Row, subheadings: Sequence[Row]) -> dict[int, str]:
    """Return what the subheadings say of each column, beyond its name."""
    found = {}
    for k, (name, *cells) in enumerate(zip_longest(names, *subheadings, fillvalue="")):
        words = [c for c in cells if c != name and c.strip("-–—:=") and not c.startswith(SURVEY_ID)]
        if words:
            found[k] = ", ".join(words)
    return found


def _is_subheading(row: Row, below: Sequence[Row], layout: Layout) -> bool:
    """Tell whether a row is a ruled line, or has cells that are out of place in their columns."""
    if not "".join(row).strip("-–—:="):
        return True
    if not any(map(is_number, row)) and SURVEY_ANSWERS.intersection(row).difference(*below):
        return True
    fitting = words_among_numbers = new_among_few = 0
    for k in filled(row):
        if k in layout.numeric and is_number(row[k]):
            fitting += 1
        elif is_word(row[k]):
            seen = Counter(other[k] for other in below if k < len(other) and other[k])
            # A unit may stand again in the next row. A value also stands further down.
            if seen[row[k]] > (k in layout.numeric and below[0][k : k + 1] == row[k : k + 1]):
                fitting += 1
            elif k in layout.numeric:
                words_among_numbers += 1
            elif 0 < 2 * len(seen) <= seen.total():
                new_among_few += 1
    if not words_among_numbers:  # Among words alone, a few rows prove little.
        is_sure = len(below) >= MANY_ROWS or any(cell.endswith("?") for cell in row)
        return is_sure and not fitting and new_among_few > 1
    odd = words_among_numbers + new_among_few + (not layout.usual <= filled(row))
    return odd > max(1, 10 * fitting)
