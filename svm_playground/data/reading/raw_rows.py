"""A file's rows of cells, before the table among them is found."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from svm_core.arrays import Floats, Ints
from svm_playground.data.reading import numerals
from svm_playground.data.reading.arrow_helpers import Mask, cells_at, mask, matches
from svm_playground.data.wording import left_out

COMMENT = r"^\s*(#+|%+|//)"
EMPTY = "There are no rows of data here. Choose a file or a sheet that holds a table."


class RawRows:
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
        """Return the given rows that have something in cell k or beyond."""
        rows = rows[self.lengths[rows] > k]
        bounds = np.column_stack([self.offsets[rows] + k, self.offsets[rows + 1]]).ravel()
        return rows[np.logical_or.reduceat(np.append(self.is_filled, False), bounds)[::2]]

    def numbers(self, rows: Ints, k: int) -> Floats:
        cells = pc.utf8_trim_whitespace(cells_at(self.records, k, rows))
        votes, _ = numerals.decimal_votes(cells[-100:])
        return numerals.parse(cells, "," if votes.sum() < 0 else ".")

    def without(self, rows: Ints, unwanted: Ints, noun: str) -> Ints:
        self.notes += left_out(unwanted + 1, noun)
        return rows[~np.isin(rows, unwanted)]


def comments_in(raw: RawRows, rows: Ints, is_quoted: Mask | None) -> Ints:
    """Return the rows that start with a comment mark.

    #N/A, #ff0000, a column called # and quoted text are not comments.
    """
    first = cells_at(raw.records, 0, rows)
    is_marked = matches(first, COMMENT)
    if is_quoted is not None:
        is_marked = is_marked & ~is_quoted[rows]
    if not is_marked.any():
        return rows[:0]
    marked = rows[is_marked]
    width = np.median(raw.lengths[rows if is_marked.all() else rows[~is_marked]])
    is_prose = matches(first.filter(is_marked), COMMENT + r"\s+\S")
    is_alone = ~np.isin(marked, raw.reaching(marked, 1))
    is_table_row = (np.abs(raw.lengths[marked] - width) < 1) & ~is_prose & ~is_alone
    if width > 1 and is_table_row.sum() > len(rows) / 2:
        return marked[is_prose & is_alone]
    is_bare = matches(first.filter(is_marked), COMMENT + r"\s*$")
    if is_bare.any():  # In aligned text, the mark is a cell of its own.
        is_table_row &= ~is_bare | (marked == rows[0]) & (is_bare.sum() == 1)
    return marked[~is_table_row]
