"""A column of numbers with many gaps gets one more feature, which is 1 at a gap and else 0."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import Dataset, Feature
from svm_playground.model.column_kinds.kind import ColumnKind, StoredColumn, Twin

LEAST_SHARE, FEWEST = 0.05, 5  # of the training rows


@dataclass(frozen=True, eq=False)
class GapIndicators(ColumnKind):
    @classmethod
    def learn(cls, X: Floats, data: Dataset, standardise: bool) -> Self:
        """A model of just two numbers gets none, so that its picture stays the whole model."""
        numeric = np.array(data.numeric, np.intp)
        gaps = np.isnan(X).sum(axis=0)[numeric]
        has_many = (gaps >= max(LEAST_SHARE * len(X), FEWEST)) & (gaps < len(X))
        return cls(numeric[has_many & (data.width > 2)])

    @classmethod
    def load(cls, stored: Sequence[StoredColumn]) -> Self:
        return cls(np.flatnonzero([column.indicator for column in stored]))

    def saved(self, features: Sequence[Feature]) -> Iterator[dict[str, Any]]:
        return ({"indicator": True} for _ in self.columns)

    def encode(self, X: Floats) -> Floats:
        return np.isnan(X[:, self.columns]).astype(float)

    def names(self, features: Sequence[Feature]) -> list[str]:
        return [f"{features[k].name} is missing" for k in self.columns]

    def twins(self, standardise: bool, is_sparse: bool) -> list[Twin]:
        return [Twin("often_missing", self.columns, 'MissingIndicator(features="all")')]
