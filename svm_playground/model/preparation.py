"""From a table's columns to the model's features, by one object for each kind of column."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy import sparse

from svm_core.arrays import Floats, Ints
from svm_core.points import Points, dense
from svm_playground.data.dataset import Dataset, Feature
from svm_playground.data.texts import Texts
from svm_playground.model.column_kinds.categories import Categories
from svm_playground.model.column_kinds.gaps import GapIndicators
from svm_playground.model.column_kinds.kind import ColumnKind, StoredColumn
from svm_playground.model.column_kinds.numbers import Numbers
from svm_playground.model.column_kinds.pixels import Pixels
from svm_playground.model.column_kinds.words import Words

WIDE = 500  # features
KINDS: tuple[Any, ...] = Numbers, GapIndicators, Categories, Pixels, Words


def is_sparse(columns: int, features: int) -> bool:
    """Tell whether the features are many, and mostly 0."""
    return features > max(WIDE, 10 * columns)


@dataclass(frozen=True, eq=False)
class Preparation:
    """This is learned from training rows only. The features keep the order of their columns."""

    numbers: Numbers
    gaps: GapIndicators
    categories: Categories
    pixels: Pixels
    words: Words

    @classmethod
    def learn(cls, X: Floats, data: Dataset, standardise: bool) -> "Preparation":
        """`X` holds the training rows of `data`."""
        return cls(*(kind.learn(X, data, standardise) for kind in KINDS))

    @classmethod
    def load(cls, stored: Sequence[StoredColumn]) -> "Preparation":
        return cls(*(kind.load(stored) for kind in KINDS))

    def saved(self, features: Sequence[Feature]) -> list[StoredColumn]:
        keys: list[dict[str, Any]] = [
            {"name": f.name, "gap_marks": f.gap_marks, "date": f.date, "pixel": f.pixel}
            for f in features
        ]
        for kind in self.kinds:
            for k, own in zip(kind.columns, kind.saved(features), strict=True):
                keys[k] |= own
        return [StoredColumn(**each) for each in keys]

    @property
    def kinds(self) -> tuple[ColumnKind, ...]:
        return self.numbers, self.gaps, self.categories, self.pixels, self.words

    def for_texts(self, texts: Texts) -> Self:
        """Return the same preparation, for rows whose keys stand for these texts."""
        return replace(self, words=replace(self.words, texts=texts)) if self.has_words else self

    @property
    def has_words(self) -> bool:
        return bool(len(self.words.columns))

    def apply(self, X: Floats) -> Points:
        parts = [kind.encode(X) for kind in self.kinds if len(kind.columns)]
        if len(parts) == 1:
            return parts[0] if self.is_sparse else dense(parts[0])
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
        return self.has_words or is_sparse(len(self.usual), len(self.columns))

    @cached_property
    def usual(self) -> Floats:
        """Return a typical row: each column's median, its commonest category, or an empty cell."""
        row = np.zeros(sum(len(kind.columns) for kind in self.kinds if kind is not self.gaps))
        row[self.pixels.columns] = self.pixels.background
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
