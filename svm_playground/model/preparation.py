"""From a table's columns to the model's features, by one object for each kind of column."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from svm_core.arrays import Floats, Ints
from svm_core.points import Points, dense
from svm_playground.data.dataset import Dataset, Feature
from svm_playground.model.column_kinds.categories import Categories
from svm_playground.model.column_kinds.gaps import GapIndicators
from svm_playground.model.column_kinds.kind import ColumnKind, StoredColumn
from svm_playground.model.column_kinds.numbers import Numbers

WIDE = 500  # features


def is_sparse(columns: int, features: int) -> bool:
    """Tell whether the features are many, and mostly 0."""
    return features > max(WIDE, 10 * columns)


@dataclass(frozen=True, eq=False)
class Preparation:
    """This is learned from training rows only. The features keep the order of their columns."""

    numbers: Numbers
    gaps: GapIndicators
    categories: Categories

    @classmethod
    def learn(cls, X: Floats, data: Dataset, standardise: bool) -> "Preparation":
        """`X` holds the training rows of `data`."""
        given = X, data, standardise
        return cls(Numbers.learn(*given), GapIndicators.learn(*given), Categories.learn(*given))

    @classmethod
    def load(cls, stored: Sequence[StoredColumn]) -> "Preparation":
        return cls(Numbers.load(stored), GapIndicators.load(stored), Categories.load(stored))

    def saved(self, features: Sequence[Feature]) -> list[StoredColumn]:
        keys: list[dict[str, Any]] = [dict(vars(feature)) for feature in features]
        for kind in self.kinds:
            for k, own in zip(kind.columns, kind.saved(features), strict=True):
                keys[k] |= own
        return [StoredColumn(**each) for each in keys]

    @property
    def kinds(self) -> tuple[ColumnKind, ...]:
        return self.numbers, self.gaps, self.categories

    def apply(self, X: Floats) -> Points:
        if len(self.columns) == len(self.numbers.columns):
            return self.numbers.encode(X)
        parts = [kind.encode(X) for kind in self.kinds]
        if not self.is_sparse:
            return np.hstack([*map(dense, parts)]).take(self._order, axis=1)
        return sparse.hstack([*map(sparse.csr_array, parts)], "csr")[
            :, self._order
        ].sorted_indices()

    def names(self, features: Sequence[Feature]) -> list[str]:
        names = [name for kind in self.kinds for name in kind.names(features)]
        return [names[k] for k in self._order]

    @cached_property
    def columns(self) -> Ints:
        """Return for each of the model's features, the column that it comes from."""
        return np.sort(np.concatenate([kind.sources for kind in self.kinds]))

    @property
    def is_sparse(self) -> bool:
        return is_sparse(len(self.usual), len(self.columns))

    @cached_property
    def usual(self) -> Floats:
        """Return a typical row: each column's median, or its commonest category."""
        row = np.empty(len(self.numbers.columns) + len(self.categories.columns))
        row[self.numbers.columns], row[self.categories.columns] = (
            self.numbers.fill,
            self.categories.usual,
        )
        return row

    def filled(self, X: Floats) -> Floats:
        return np.where(np.isnan(X), self.usual, X)

    @cached_property
    def _order(self) -> Ints:
        return np.concatenate([kind.sources for kind in self.kinds]).argsort(kind="stable")
