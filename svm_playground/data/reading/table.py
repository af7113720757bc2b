"""What every format is read into."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from svm_core.arrays import Ints


@dataclass(frozen=True)
class Options:
    """How to read a file. None means "work it out"."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None  # " " for runs of blanks
    decimal: str | None = None
    header: bool | None = None


@dataclass(frozen=True, eq=False)
class Table:
    format: str
    names: Sequence[str]  # as in the file: perhaps blank or repeated
    columns: Sequence[pa.Array]  # text, or float64 where the format stores numbers
    rows: Ints  # each row's number in the file
    reading: Options = Options()
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    nominal: frozenset[int] = frozenset()  # columns that the file declares to be categories
