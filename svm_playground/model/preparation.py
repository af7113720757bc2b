"""From a table's columns to the model's features: fill gaps, encode categories, standardise."""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import Feature

BLOCK = 2**20  # values that are worked on together


@dataclass(frozen=True, eq=False)
class Preparation:
    """This is learned from training rows only. Each array has one value for each column.

    A number becomes (x - mean) / scale. A category becomes one 0-or-1 feature for each category
    that training saw.
    """

    fill: Floats  # for a gap: the median, or the commonest category
    mean: Floats
    scale: Floats
    seen: tuple[tuple[int, ...] | None, ...]  # a column's categories, or None for a number

    @classmethod
    def learn(cls, X: Floats, features: tuple[Feature, ...], standardise: bool) -> "Preparation":
        fill, mean, scale = np.zeros(len(features)), np.zeros(len(features)), np.ones(len(features))
        seen: list[tuple[int, ...] | None] = []
        for k, feature in enumerate(features):
            if feature.categories:
                counts = np.bincount(_known(X[:, k]).astype(np.intp))
                fill[k] = counts.argmax()
            seen.append(tuple(counts.nonzero()[0].tolist()) if feature.categories else None)
        numeric = np.flatnonzero([not feature.categories for feature in features])
        for block in np.array_split(numeric, X.size // BLOCK + 1) if len(X) else ():
            columns = np.ascontiguousarray(X[:, block].T)
            fill[block] = np.median(columns, axis=1)
            for k in block[np.isnan(fill[block])]:
                fill[k] = np.median(_known(X[:, k]))
            if standardise:
                filled = np.where(np.isnan(columns), fill[block, None], columns)
                mean[block] = filled.mean(axis=1)
                scale[block] = np.where(np.ptp(filled, axis=1), filled.std(axis=1), 1.0)
        return cls(fill, mean, np.where(scale > 0, scale, 1.0), tuple(seen))

    def filled(self, X: Floats) -> Floats:
        return np.where(np.isnan(X), self.fill, X)

    def apply(self, X: Floats) -> Floats:
        scaled = (self.filled(X) - self.mean) / self.scale
        if not any(self.seen):
            return scaled
        parts = zip(scaled.T[:, :, None], self.seen, strict=True)
        return np.hstack([x if seen is None else (x == seen).astype(float) for x, seen in parts])

    @property
    def columns(self) -> Ints:
        """Return for each of the model's features, the column that it comes from."""
        widths = [1 if seen is None else len(seen) for seen in self.seen]
        return np.repeat(np.arange(len(widths)), widths)

    def direction(self, column: int) -> Floats:
        """Return how the model's features change when a numeric column grows by one."""
        return (self.columns == column) / self.scale[column]


def _known(column: Floats) -> Floats:
    """Return its values without the gaps, or a zero if there are none."""
    return known if len(known := column[~np.isnan(column)]) else np.zeros(1)
