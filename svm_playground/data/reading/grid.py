"""Cutting the table out of rows of cells, as text files and workbooks hold them."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_core.arrays import Ints
from svm_playground.data.dataset import DataError
from svm_playground.data.reading.arrow_helpers import cells_at, mask, matches
from svm_playground.data.reading.layout import REACH, Layout, filled
from svm_playground.data.reading.limits import MARGIN, check_shape
from svm_playground.data.reading.names import by_position
from svm_playground.data.reading.numerals import is_number, is_word
from svm_playground.data.reading.table import Options, Table
from svm_playground.data.wording import count, in_rows, left_out

COMMENT = r"^\s*(#+|%+|//)"
EMPTY = "There are no rows of data here. Choose a file or a sheet that holds a table."


class Grid:
    """Records, and notes on those that turn out not to be data. Positions count from 0."""

    def __init__(self, records: pa.Array) -> None:
        self.records = records
        self.offsets = records.offsets.to_numpy()
        self.lengths = np.diff(self.offsets)
        cells = records.values
        self.is_filled = mask(pc.invert(pc.or_(pc.utf8_is_space(cells), pc.equal(cells, ""))))
        self.notes: list[str] = []

    def row(self, position: int) -> list[str]:
        return [cell.strip() for cell in self.records[position].as_py()]

    def reaching(self, rows: Ints, k: int) -> Ints:
        """Those of the rows that have something in cell k or beyond."""
        rows = rows[self.lengths[rows] > k]
        bounds = np.column_stack([self.offsets[rows] + k, self.offsets[rows + 1]]).ravel()
        return rows[np.logical_or.reduceat(np.append(self.is_filled, False), bounds)[::2]]

    def without(self, rows: Ints, unwanted: Ints, noun: str) -> Ints:
        self.notes += left_out(unwanted + 1, noun)
        return rows[~np.isin(rows, unwanted)]


def tabulate(records: pa.Array, header: bool | None) -> Table:
    grid = Grid(records)
    rows = grid.reaching(np.arange(len(records)), 0)
    if not len(rows):
        raise DataError(EMPTY)
    check_shape(len(rows) - MARGIN, int(np.median(grid.lengths[rows])) - 1, cell_bytes=0)
    blank = np.setdiff1d(np.arange(rows[-1]), rows, assume_unique=True)
    comments = _comments(grid, rows)
    rows = np.setdiff1d(rows, comments, assume_unique=True)
    if not len(rows):
        raise DataError(EMPTY)

    sample = [grid.row(k) for k in rows[: 60 if grid.lengths[rows].max() > 100 else 300]]
    layout = Layout(sample)
    top, has_header = layout.top(sample)
    names: list[str] = []
    rows = grid.without(rows, rows[:top], "title row")
    if has_header if header is None else header:
        names = sample[top]
        if header is None and (any(map(is_number, names)) or not layout.numeric):
            grid.notes.append(f"Assumed that row {rows[0] + 1} is the header.")
        rows = rows[1:]
    elif header is None and rows[0] - 1 in comments:
        names = _commented_header(grid.row(rows[0] - 1), layout)
        comments = comments[comments != rows[0] - 1] if names else comments
    if not names and header is None:
        grid.notes.append(f"Assumed that there is no header: row {rows[0] + 1} looks like data.")
    grid.notes += left_out(comments + 1, "comment row") + left_out(blank + 1, "blank row")
    rows = _body(grid, rows, names, layout)
    if not len(rows):
        raise DataError(EMPTY)
    titles, columns = _columns(grid, rows, names)
    return Table("", titles, columns, rows + 1, Options(header=bool(names)), tuple(grid.notes))


def _comments(grid: Grid, rows: Ints) -> Ints:
    """Rows behind a comment mark. #N/A, #ff0000 and a column called # are not comments."""
    first = cells_at(grid.records, 0, rows)
    is_marked = matches(first, COMMENT)
    if not is_marked.any():
        return rows[:0]
    marked = rows[is_marked]
    width = np.median(grid.lengths[rows if is_marked.all() else rows[~is_marked]])
    is_prose = matches(first.filter(is_marked), COMMENT + r"\s+\S")
    is_alone = ~np.isin(marked, grid.reaching(marked, 1))
    is_table_row = (np.abs(grid.lengths[marked] - width) < 1) & ~is_prose & ~is_alone
    if width > 1 and is_table_row.sum() > len(rows) / 2:
        return marked[is_prose & is_alone]
    is_bare = matches(first.filter(is_marked), COMMENT + r"\s*$")
    if is_bare.any():  # In aligned text, the mark is a cell of its own.
        is_table_row &= ~is_bare | (marked == rows[0]) & (is_bare.sum() == 1)
    return marked[~is_table_row]


def _commented_header(row: list[str], layout: Layout) -> list[str]:
    """The names in "# x y label", as NumPy writes them."""
    first = re.sub(COMMENT, "", row[0]).strip()
    names = [first, *row[1:]] if first else row[1:]
    if re.match(r"% |# of ", row[0]):  # Here the mark is part of the name.
        names = row
    return names if len(filled(names)) == layout.width and all(map(is_word, names)) else []


def _body(grid: Grid, rows: Ints, names: list[str], layout: Layout) -> Ints:
    """The rows without a second header or a footer."""
    if names:
        copies = rows
        for k, name in enumerate(names):
            if len(copies):
                cells = pc.utf8_trim_whitespace(cells_at(grid.records, k, copies))
                copies = copies[mask(pc.equal(cells, name))]
        if layout.numeric:
            rows = grid.without(rows, copies, "repeated header")
        if len(rows) > 1 and layout.is_subheading(grid.row(rows[0])):
            rows = grid.without(rows, rows[:1], "second header row")
    end = len(rows)
    gaps = np.flatnonzero(np.diff(rows) > 1)
    while end > max(1, len(rows) - REACH):
        set_apart = bool(len(gaps) and len(rows) - REACH <= gaps[-1] < end - 1)
        if not layout.is_footer(grid.row(rows[end - 1]), set_apart):
            break
        end -= 1
    return grid.without(rows, rows[end:], "footer row")


def _columns(grid: Grid, rows: Ints, names: list[str]) -> tuple[list[str], list[pa.Array]]:
    lengths = grid.lengths[rows]
    usual = int(np.quantile(lengths, 0.5 if names else 0.75, method="lower"))
    width = max(usual, len(names))
    check_shape(len(rows), width - 1)
    if names and usual == len(names) + 1 and 2 * len(grid.reaching(rows, usual - 1)) > len(rows):
        first = cells_at(grid.records, 0, rows)
        numeral = r"^\s*-?\d*[.,]?\d+$"
        is_key = len(first.unique()) == len(rows) and not matches(first, r"^\s*-?\d*[.,]\d+$").any()
        ends_in_numbers = matches(cells_at(grid.records, usual - 1, rows), numeral).all()
        if is_key or (ends_in_numbers and not matches(first, numeral).any()):
            names = ["", *names]
            grid.notes.append("The header is one name short: assumed that rows start with a name.")
    if len(short := rows[lengths < min(usual, max(filled(names), default=usual) + 1)]):
        grid.notes.append(f"Too few cells in {in_rows(short + 1)}: the last ones count as missing.")
    is_long = np.isin(rows, long := grid.reaching(rows, width))
    if len(long):
        grid.notes.append(
            f"More than {count(width, 'cell')} in {in_rows(long + 1)}: they cannot be matched to "
            "columns and all count as missing. Look for a stray separator."
        )

    kept = []
    for k in range(width):
        name = names[k] if k < len(names) else ""
        if name or grid.is_filled[grid.offsets[rows[(lengths > k) & ~is_long]] + k].any():
            cells = cells_at(grid.records, k, rows)
            kept.append((name, pc.if_else(is_long, "", cells) if len(long) else cells))
    if len(kept) < width:
        grid.notes.append(f"Left out {count(width - len(kept), 'blank column')}.")
    titles = [name if names else by_position(k) for k, (name, _) in enumerate(kept)]
    return titles, [cells for _, cells in kept]
