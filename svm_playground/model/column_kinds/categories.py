"""A column of categories becomes a 0-or-1 feature for each category that training saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_array

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import Dataset, Feature
from svm_playground.model.column_kinds.kind import ColumnKind, StoredColumn, Twin


@dataclass(frozen=True, eq=False)
class Categories(ColumnKind):
    """Each field has one entry for each of its columns. A category is its position."""

    seen: tuple[Ints, ...]
    usual: Floats  # the commonest
    fill: Floats  # for a gap that is no category. NaN makes it one that training has not seen.

    @classmethod
    def learn(cls, X: Floats, data: Dataset, standardise: bool) -> Self:
        columns = np.flatnonzero([bool(feature.categories) for feature in data.features])
        counts = [np.bincount(X[:, k].astype(np.intp), minlength=1) for k in columns]
        seen, usual = tuple(map(np.flatnonzero, counts)), np.array([*map(np.argmax, counts)], float)
        return cls(columns, seen, usual, np.full(len(columns), np.nan))

    @classmethod
    def load(cls, stored: Sequence[StoredColumn]) -> Self:
        own = {k: column for k, column in enumerate(stored) if column.categories}
        seen = tuple(np.arange(len(c.categories)) for c in own.values())
        usual = [c.categories.index(c.usual or c.fill) for c in own.values()]
        fill = [np.nan if c.fill is None else c.categories.index(c.fill) for c in own.values()]
        return cls(
            np.array(list(own), np.intp), seen, np.array(usual, float), np.array(fill, float)
        )

    def saved(self, features: Sequence[Feature]) -> Iterator[dict[str, Any]]:
        for k, seen, usual, fill in zip(
            self.columns, self.seen, self.usual, self.fill, strict=True
        ):
            names = features[k].categories
            key = "usual" if np.isnan(fill) else "fill"
            yield {"categories": tuple(names[c] for c in seen), key: names[int(usual)]}

    def encode(self, X: Floats) -> csr_array:
        codes = X[:, self.columns]
        codes, places = np.where(np.isnan(codes), self.fill, codes), np.empty(codes.shape, np.int32)
        is_seen, start = np.zeros(codes.shape, bool), 0
        for k, seen in enumerate(self.seen):
            at = seen.searchsorted(codes[:, k]).clip(max=len(seen) - 1)
            places[:, k], is_seen[:, k] = start + at, seen[at] == codes[:, k]
            start += len(seen)
        starts = np.r_[0, is_seen.sum(axis=1).cumsum()].astype(np.int32)
        return csr_array((np.ones(starts[-1]), places[is_seen], starts), shape=(len(X), start))

    def names(self, features: Sequence[Feature]) -> list[str]:
        own = zip((features[k] for k in self.columns), self.seen, strict=True)
        return [f"{feature.name} = {feature.categories[c]}" for feature, seen in own for c in seen]

    def twins(self, standardise: bool, is_sparse: bool) -> list[Twin]:
        code = f'OneHotEncoder(handle_unknown="ignore", sparse_output={is_sparse})'
        return [Twin("categories", self.columns, code)]

    @cached_property
    def sources(self) -> Ints:
        return self.columns.repeat([len(seen) for seen in self.seen])

    def without_unseen(self, features: Sequence[Feature]) -> tuple[tuple[Feature, ...], Self]:
        """Forget the categories that occur only outside training, and renumber the others."""
        kept = list(features)
        for k, seen in zip(self.columns, self.seen, strict=True):
            kept[k] = replace(kept[k], categories=tuple(kept[k].categories[c] for c in seen))
        usual = np.array([*map(np.searchsorted, self.seen, self.usual)], float)
        return tuple(kept), replace(
            self, seen=tuple(np.arange(len(s)) for s in self.seen), usual=usual
        )
