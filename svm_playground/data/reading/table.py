"""What every format is read into."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa

from svm_core.arrays import Ints
from svm_playground.data.reading.column import Role


@dataclass(frozen=True)
class Options:
    """How to read a file. None means "work it out"."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # " " for runs of blanks
    decimal: str | None = None
    header: bool | None = None
    first_row: int | None = None  # of data, by its number in the file
    keep_rows: bool | None = None  # whether titles, comments and footers count as data
    na: str | None = None  # what NA and None are among words: one of `values.NA_READINGS`
    merge_twins: bool | None = None  # of words spelt nearly alike. None merges only Y and Yes.
    day_first: bool | None = None  # whether 03/04/2024 is in April
    image_width: int | None = None  # in pixels. With 0, the columns are no images.
    by_column: bool | None = None  # whether an image's pixels run down, and not across
    uses: str | None = None  # of several files, in the order of their names, with commas between

    def but(self, changes: Mapping[str, Any]) -> "Options":
        """Return these options with changes. Another sheet drops the number of the first row."""
        return replace(self, **({"first_row": None} if "sheet" in changes else {}) | dict(changes))


WORK_IT_OUT = Options()


@dataclass(frozen=True, eq=False)
class Table:
    format: str
    names: Sequence[str]  # as in the file: perhaps blank or repeated
    columns: Sequence[pa.Array]  # text, or float64 where the format stores numbers
    rows: Ints  # each row's number in the file
    reading: Options = WORK_IT_OUT
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    declared: Mapping[int, Role] = field(default_factory=dict)  # roles that the file itself gives
    descriptions: Mapping[int, str] = field(default_factory=dict)  # such as units, or questions
    left_out: Sequence[int] = ()  # the rows that `keep_rows` would put back
    decimal_doubt: str = ""  # the note on numbers that could be read in two ways, if there are any
