"""Rows of a table under their numbers in the file, with what the model makes of them."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from svm_core.arrays import Ints
from svm_playground.data.dataset import Dataset, Feature
from svm_playground.data.reading.column import Role
from svm_playground.data.spreadsheet import Convention, to_csv
from svm_playground.data.upload import Upload
from svm_playground.model.column_kinds.pixels import Pixels
from svm_playground.picture.images import tile


@dataclass(frozen=True, eq=False)
class Listing:
    """A long table's cells are only fetched for as many rows as are asked for."""

    findings: pd.DataFrame  # our own columns, starting with "row"
    source: Upload

    def __len__(self) -> int:
        return len(self.findings)

    def table(self, most_rows: int | None = None, most_columns: int | None = None) -> pd.DataFrame:
        """Return the findings, then the source's own columns, which keep their names."""
        cells = self.source.cells(self._positions[:most_rows], most_columns)
        parts = self._ours[:most_rows], cells
        return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)

    def images(self, most_rows: int) -> list[str]:
        """Return the first rows' images, if the source's columns are pixels."""
        columns = [column for column in self.source.columns if column.role == Role.PIXEL]
        if not columns:
            return []
        values = np.array([c.values.numbers[self._positions[:most_rows]] for c in columns]).T
        features = tuple(Feature(column.name, pixel=column.pixel) for column in columns)
        data = Dataset(values, np.zeros(len(values), np.intp), features, (), np.arange(len(values)))
        return [*map(tile, Pixels.learn(values, data, standardise=False).images(values))]

    def csv(self) -> bytes:
        """Write the rows with the source's separator, and with its decimal mark in every column."""
        convention, at = Convention.of(self.source), pa.array(self._positions)
        cells = {
            c.name: c.values.written_with(convention.decimal).take(at) for c in self.source.columns
        }
        return to_csv(self._ours, convention, cells)

    @property
    def _ours(self) -> pd.DataFrame:
        return self.findings.rename(columns=lambda name: unused(name, self.source.positions))

    @cached_property
    def _positions(self) -> Ints:
        return pd.Index(self.source.rows).get_indexer(self.findings["row"])


def unused(name: str, taken: Container[str]) -> str:
    while name in taken:
        name += " (SVM)"
    return name
