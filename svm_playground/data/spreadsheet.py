"""Tables as CSV files that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from svm_playground.data.reading.arrow_helpers import matches
from svm_playground.data.upload import Upload

FORMULA = r"^(\s*[-=+@]|[\t\r])"
NUMBER = r"^[-+]?[.,]?\d[\d.,' ]*([eE][-+]?\d+)?%?$"
BATCH = 2**20  # cells


class Convention(NamedTuple):
    separator: str = ","
    decimal: str = "."

    @classmethod
    def of(cls, table: Upload | None) -> "Convention":
        """Return the file's own convention, as far as a spreadsheet knows it."""
        if table is None:
            return cls()
        separator, decimal = table.reading.separator, table.reading.decimal or "."
        is_known = separator in (",", ";", "\t")
        return cls(str(separator) if is_known else ";" if decimal == "," else ",", decimal)


def to_csv(
    ours: pd.DataFrame, convention: Convention, cells: Mapping[str, pa.Array] | None = None
) -> bytes:
    """Write our own columns, and then any `cells` of a file, which have the convention already.

    An apostrophe keeps a would-be formula as text, and the byte order mark keeps accents.
    """
    names = [*ours.columns, *(cells or {})]
    columns = [_spelled(column, convention.decimal) for _, column in ours.items()]
    columns += (cells or {}).values()
    writer = csv.writer(file := io.StringIO(), delimiter=convention.separator)
    writer.writerow(_as_text(pa.array(names, pa.string())))
    size = BATCH // len(columns) + 1
    for start in range(0, len(ours), size):
        block = _as_text(pa.concat_arrays([column.slice(start, size) for column in columns]))
        writer.writerows(block.reshape(len(columns), -1).T.tolist())
    return file.getvalue().encode("utf-8-sig")


def as_written(cells: list[str]) -> list[str]:
    """Return these texts as `to_csv` writes them."""
    return _as_text(pa.array(cells, pa.string())).tolist() if cells else []


def _spelled(column: pd.Series, decimal: str) -> pa.Array:
    """Numbers get the decimal mark, and so do classes that are numbers."""
    text = pa.array(column.astype("str").fillna("").tolist(), pa.string())
    return pc.replace_substring_regex(text, r"^(-?\d+)\.(\d+(e.\d+)?)$", rf"\1{decimal}\2")


def _as_text(text: pa.Array) -> NDArray[np.object_]:
    is_formula = matches(text, FORMULA) & ~matches(text, NUMBER)
    safe = pc.if_else(is_formula, pc.utf8_replace_slice(text, 0, 0, "'"), text)
    return safe.to_numpy(zero_copy_only=False)
