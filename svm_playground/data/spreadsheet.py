"""Tables as CSV files that are safe to open in a spreadsheet."""

from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from svm_playground.data.upload import Upload

FORMULA = r"^(\s*[-=+@]|[\t\r])"
NUMBER = r"^[-+]?[.,]?\d[\d.,' ]*([eE][-+]?\d+)?%?$"
BATCH = 2**22  # cells


class Convention(NamedTuple):
    separator: str = ","
    decimal: str = "."

    @classmethod
    def of(cls, table: Upload | None) -> "Convention":
        """That of the file, as far as a spreadsheet knows it."""
        if table is None:
            return cls()
        separator, decimal = table.reading.separator, table.reading.decimal or "."
        is_known = separator in (",", ";", "\t")
        return cls(str(separator) if is_known else ";" if decimal == "," else ",", decimal)


def to_csv(table: pd.DataFrame, convention: Convention) -> bytes:
    """An apostrophe keeps a would-be formula as text, and the byte order mark keeps accents."""
    columns = [column for _, column in table.items()]
    words = [k for k, column in enumerate(columns) if not pd.api.types.is_numeric_dtype(column)]
    # All at once, since a table may have thousands of columns.
    cells = _as_text(pd.concat([table.columns.to_series(), *(columns[k] for k in words)]))
    for place, k in enumerate(words):
        columns[k] = cells.slice(len(columns) + place * len(table), len(table)).to_pandas()
    text = pd.DataFrame({k: column.array for k, column in enumerate(columns)}).to_csv(
        sep=convention.separator,
        decimal=convention.decimal,
        index=False,
        header=cells[: len(columns)].to_pylist(),
        lineterminator="\r\n",
        chunksize=BATCH // len(columns) + 1,
    )
    return text.encode("utf-8-sig")


def with_decimal(classes: pd.Series, decimal: str) -> pd.Series:
    """Classes that are numbers have a point in their names, whatever their file has."""
    return classes.astype("str").str.replace(r"^(-?\d+)\.(\d+)$", rf"\1{decimal}\2", regex=True)


def _as_text(cells: pd.Series) -> pa.Array:
    text = pa.array(cells.astype("str").fillna(""), pa.large_string())
    starts, is_number = (pc.match_substring_regex(text, kind) for kind in (FORMULA, NUMBER))
    return pc.if_else(pc.and_not(starts, is_number), pc.utf8_replace_slice(text, 0, 0, "'"), text)
