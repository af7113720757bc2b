"""Rows of a table under their numbers in the file, with what the model makes of them."""

from collections.abc import Container
from dataclasses import dataclass

import numpy as np
import pandas as pd

from svm_playground.data.spreadsheet import Convention, to_csv, with_decimal
from svm_playground.data.upload import Upload

OTHER_MARKS = str.maketrans(".,", ",.")


@dataclass(frozen=True, eq=False)
class Listing:
    """A long table's cells are only fetched for as many rows as are asked for."""

    findings: pd.DataFrame  # our own columns, starting with "row"
    source: Upload

    def __len__(self) -> int:
        return len(self.findings)

    def table(self, most_rows: int | None = None, most_columns: int | None = None) -> pd.DataFrame:
        """The findings, then the source's own columns, which keep their names."""
        ours = self.findings[:most_rows]
        at = pd.Index(self.source.rows).get_indexer(ours["row"])
        cells = self.source.cells(at, most_columns)
        ours = ours.rename(columns=lambda name: _unused(name, self.source.positions))
        return pd.concat([part.reset_index(drop=True) for part in (ours, cells)], axis=1)

    def csv(self) -> bytes:
        """With the source's separator, and its decimal mark in every column."""
        table, convention = self.table(), Convention.of(self.source)
        for name in table.columns[: self.findings.shape[1]]:
            if not pd.api.types.is_numeric_dtype(table[name]):
                table[name] = with_decimal(table[name], convention.decimal)
        at = pd.Index(self.source.rows).get_indexer(self.findings["row"])
        for column in self.source.columns:
            if column.values.decimal != convention.decimal and column.values.is_numeric:
                cells, is_gap = table[column.name], np.isnan(column.values.numbers[at])
                table[column.name] = cells.where(is_gap, cells.str.translate(OTHER_MARKS))
        return to_csv(table, convention)


def _unused(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += " (SVM)"
    return name
