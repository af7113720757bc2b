"""From a table's columns to the model's features: fill gaps, encode categories, standardise."""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import Feature


@dataclass(frozen=True, eq=False)
class Preparation:
    """Learned from training rows only. Each array has one value for each column.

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
            gaps = np.isnan(X[:, k])
            known = X[~gaps, k] if not gaps.all() else np.zeros(1)
            if feature.categories:
                counts = np.bincount(known.astype(np.intp))
                fill[k] = counts.argmax()
                seen.append(tuple(counts.nonzero()[0].tolist()))
                continue
            fill[k] = np.median(known)
            seen.append(None)
            if standardise and len(X):
                filled = np.where(gaps, fill[k], X[:, k])
                mean[k], scale[k] = filled.mean(), filled.std() if np.ptp(filled) else 1.0
        return cls(fill, mean, np.where(scale > 0, scale, 1.0), tuple(seen))

    def filled(self, X: Floats) -> Floats:
        return np.where(np.isnan(X), self.fill, X)

    def apply(self, X: Floats) -> Floats:
        scaled = (self.filled(X) - self.mean) / self.scale
        if not any(self.seen):
            return scaled
        parts = zip(scaled.T[:, :, None], self.seen, strict=True)
        return np.hstack([x if seen is None else (x == seen).astype(float) for x, seen in parts])

    def direction(self, column: int) -> Floats:
        """How the model's features change when a numeric column grows by one."""
        widths = [1 if seen is None else len(seen) for seen in self.seen]
        step = np.zeros(sum(widths))
        step[sum(widths[:column])] = 1 / self.scale[column]
        return step
