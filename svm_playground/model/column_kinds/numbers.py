"""A column of numbers becomes one feature: (x − mean) / scale, perhaps after a logarithm."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_playground.data.dataset import Dataset, Feature
from svm_playground.model.column_kinds.kind import ColumnKind, StoredColumn, Twin, pipeline
from svm_playground.model.column_kinds.logarithms import floor_for, logged

BLOCK = 2**20  # values that are worked on together
BADLY_SKEWED = 2.0
BEYOND = 0.2  # A value that leaves the training range by this share of it is far outside.


@dataclass(frozen=True, eq=False)
class Numbers(ColumnKind):
    """Each array has one value for each of its columns."""

    fill: Floats  # the median, which a gap gets
    log_floor: Floats
    mean: Floats
    scale: Floats
    low: Floats
    high: Floats

    @classmethod
    def learn(cls, X: Floats, data: Dataset, standardise: bool) -> Self:
        columns = np.array(data.numeric, np.intp)
        fill, floor, mean, scale, low, high = learned = np.zeros((6, len(columns)))
        for at in np.array_split(np.arange(len(columns)), X.size // BLOCK + 1) if len(X) else ():
            values = np.ascontiguousarray(X[:, columns[at]].T)
            fill[at] = np.median(values, axis=1)
            for k, own in zip(at[np.isnan(fill[at])], values[np.isnan(fill[at])], strict=True):
                fill[k] = 0 if np.isnan(own).all() else np.nanmedian(own)
            values = np.where(np.isnan(values), fill[at, None], values)
            low[at], high[at] = values.min(axis=1), values.max(axis=1)
            if data.log_columns:
                floor[at] = [floor_for(own, BADLY_SKEWED) for own in values]
            if standardise:
                values = logged(values, floor[at, None])
                mean[at], scale[at] = values.mean(axis=1), values.std(axis=1)
        scale[(scale == 0) | (low == high)] = 1
        return cls(columns, *learned)

    @classmethod
    def load(cls, stored: Sequence[StoredColumn]) -> Self:
        own = {k: c for k, c in enumerate(stored) if not (c.categories or c.pixel or c.words)}
        unbounded = -np.inf, np.inf
        rows = [
            (c.fill, c.log_floor or 0, c.mean, c.scale, *(c.range or unbounded))
            for c in own.values()
        ]
        learned = np.array(rows, float).reshape(-1, 6).T
        if not np.isfinite(learned[:4]).all():
            raise ValueError("a number without its fill, mean or scale")
        return cls(np.array(list(own), np.intp), *learned)

    def saved(self, features: Sequence[Feature]) -> Iterator[dict[str, Any]]:
        learned = np.c_[self.fill, self.log_floor, self.mean, self.scale, self.low, self.high]
        for fill, floor, mean, scale, low, high in learned.tolist():
            limits = (low, high) if np.isfinite(low) else None
            yield {
                "fill": fill,
                "log_floor": floor or None,
                "mean": mean,
                "scale": scale,
                "range": limits,
            }

    def encode(self, X: Floats) -> Floats:
        return (self.on_their_scales(X) - self.mean) / self.scale

    def names(self, features: Sequence[Feature]) -> list[str]:
        own = zip(self.columns, self.log_floor, strict=True)
        return [f"log₁₀ {features[k].name}" if floor else features[k].name for k, floor in own]

    def twins(self, standardise: bool, is_sparse: bool) -> list[Twin]:
        fill = 'SimpleImputer(strategy="median", keep_empty_features=True)'
        log = "FunctionTransformer(lambda x: np.log10(np.maximum(x, FLOORS)))"
        scale, is_log = ["StandardScaler()"] * standardise, self.log_floor > 0
        floors = {"FLOORS": self.log_floor[is_log].tolist()}
        return [
            Twin("numbers", self.columns[~is_log], pipeline(fill, *scale)),
            Twin("skewed", self.columns[is_log], pipeline(fill, log, *scale), floors),
        ]

    def on_their_scales(self, X: Floats) -> Floats:
        """Return its columns without gaps, as numbers or as logarithms."""
        values = X if X.shape[1] == len(self.columns) else X.take(self.columns, axis=1)
        return logged(np.where(np.isnan(values), self.fill, values), self.log_floor)

    def are_beyond(self, X: Floats) -> Bools:
        """Tell for each row and each of its columns whether training saw nothing near."""
        low, high = (logged(end, self.log_floor) for end in (self.low, self.high))
        room, values = BEYOND * (high - low), self.on_their_scales(X)
        is_under_floor = (self.log_floor > 0) & (X[:, self.columns] < self.low - BEYOND * self.fill)
        return (values > high + room) | (values < low - room) | is_under_floor
