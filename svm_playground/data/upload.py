"""A visitor's file, read as a table."""

import io
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from svm_playground.data.dataset import DataError, Dataset, Feature


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    table: pd.DataFrame
    label: int

    @property
    def column_names(self) -> list[str]:
        return [str(name) for name in self.table.columns]

    def with_label(self, label: int) -> "Upload":
        return replace(self, label=label)

    @cached_property
    def dataset(self) -> Dataset:
        label = self.table.columns[self.label]
        numbers = self.table.drop(columns=label).apply(pd.to_numeric, errors="coerce").astype(float)
        numbers = numbers.where(np.isfinite(numbers)).dropna(axis=1, how="all")
        numbers = numbers[[name for name in numbers if name.lower() != "id"]]
        classes, y = np.unique(self.table[label].to_numpy(str), return_inverse=True)
        if numbers.shape[1] < 2:
            raise DataError("A picture needs two columns of numbers. Check the file's separator.")
        if not 2 <= len(classes) <= 50:
            raise DataError(f"The label has {len(classes)} values. Pick a column with 2 to 50.")
        features = tuple(Feature(name) for name in numbers)
        rows = np.arange(1, len(y) + 1)
        return Dataset(numbers.to_numpy(float), y, features, tuple(map(str, classes)), rows, label)


def open_upload(name: str, content: bytes) -> Upload:
    try:
        table = pd.read_csv(io.BytesIO(content), dtype=str, keep_default_na=False)
    except ValueError:
        raise DataError("This file is not a readable CSV. Save it as UTF-8 CSV.") from None
    return Upload(name, table, label=table.shape[1] - 1)
