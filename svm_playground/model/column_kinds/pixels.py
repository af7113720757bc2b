"""The pixels of an image share one scale: (x − background) / scale.

A scale of its own would make a pixel that is nearly always blank count as much as any other.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import Dataset, Feature
from svm_playground.model.column_kinds.kind import ColumnKind, StoredColumn, Twin, pipeline

MOST_LOOKED_AT = 2**20  # values, that the background and the scale are learned from
LEAST_PLAIN = 0.2  # the share of the pixels that a plain background has
NEAR_PAPER = 0.2  # of the range of the values
MOST_HOLES = 100  # for each pixel of a stored image. More would only waste memory.


@dataclass(frozen=True, eq=False)
class Pixels(ColumnKind):
    places: Ints  # each pixel's row and column
    background: float = 0.0  # the commonest value, or a photograph's median. A gap gets it.
    shift: float = 0.0
    scale: float = 1.0  # It gives the whole image a variance of 1, like one column of numbers.
    low: float = 0.0
    high: float = 1.0

    @classmethod
    def learn(cls, X: Floats, data: Dataset, standardise: bool) -> Self:
        columns = np.array(data.pixels, np.intp)
        places = np.array([data.features[k].pixel for k in columns], np.intp).reshape(-1, 2)
        step = min(len(X) * len(columns) // MOST_LOOKED_AT, len(X) // 100) + 1
        values = X[::step].take(columns, axis=1)
        if np.isnan(values).all():
            return cls(columns, places)
        shades, counts = np.unique(values[~np.isnan(values)], return_counts=True)
        is_plain = counts.max() > LEAST_PLAIN * counts.sum()
        background = float(shades[counts.argmax()] if is_plain else np.nanmedian(values))
        low, high = shades[[0, -1]].tolist()
        spread = float(np.nan_to_num(values, nan=background).var(axis=0).sum() ** 0.5)
        shift, scale = (background, spread or 1.0) if standardise else (0.0, 1.0)
        return cls(columns, places, background, shift, scale, low, high)

    @classmethod
    def load(cls, stored: Sequence[StoredColumn]) -> Self:
        own = {k: column for k, column in enumerate(stored) if column.pixel}
        columns = np.array(list(own), np.intp)
        places = np.array([column.pixel for column in own.values()], np.intp).reshape(-1, 2)
        if not own:
            return cls(columns, places)
        (shared,) = {(c.fill, c.mean, c.scale, *(c.range or [None] * 2)) for c in own.values()}
        learned = np.array(shared, float)
        if not np.isfinite(learned).all() or np.prod(places.max(0) + 1) > MOST_HOLES * len(own):
            raise ValueError("pixels without their scale, or too far apart")
        return cls(columns, places, *learned.tolist())

    def saved(self, features: Sequence[Feature]) -> Iterator[dict[str, Any]]:
        shared = {"fill": self.background, "mean": self.shift, "scale": self.scale}
        return (shared | {"range": (self.low, self.high)} for _ in self.columns)

    def encode(self, X: Floats) -> Floats:
        return (self._filled(X) - self.shift) / self.scale

    def names(self, features: Sequence[Feature]) -> list[str]:
        return [features[k].name for k in self.columns]

    def twins(self, standardise: bool, is_sparse: bool) -> list[Twin]:
        fill = f"FunctionTransformer(lambda x: x.fillna({self.background!r}))"
        scale = f"FunctionTransformer(lambda x: (x - {self.shift!r}) / {self.scale!r})"
        return [Twin("pixels", self.columns, pipeline(fill, *[scale] * standardise))]

    @cached_property
    def shape(self) -> tuple[int, int]:
        height, width = (self.places.max(axis=0) + 1).tolist()
        return height, width

    def arranged(self, values: Floats, elsewhere: float = 0.0) -> Floats:
        """Turn rows with one value for each pixel into grids, shaped (rows, height, width)."""
        grids = np.full((len(values), *self.shape), elsewhere)
        grids[:, *self.places.T] = values
        return grids

    def images(self, X: Floats) -> Floats:
        """Return the image of each of the data's rows, as ink from 0 to 1."""
        return self._image(self._filled(X))

    def images_of_features(self, Z: Floats) -> Floats:
        """Return the images that `encode` has turned into Z."""
        return self._image(self.shift + self.scale * Z)

    @property
    def blank(self) -> float:
        """Return the ink of the background, which is 0 unless the images are photographs."""
        return float(self._ink(np.array(self.background)))

    @property
    def ink_sign(self) -> float:
        """Return 1 if more ink is a higher value, and else -1."""
        return 1.0 if self._ends[1] >= self._ends[0] else -1.0

    def values_of(self, image: Floats) -> Floats:
        """Return an image's pixels in the units of the data."""
        paper, ink = self._ends
        return paper + (ink - paper) * image[*self.places.T]

    @property
    def _ends(self) -> tuple[float, float]:
        """Return the values of paper and of ink. In a photograph, a low value is dark."""
        is_low_blank = self.background - self.low <= NEAR_PAPER * (self.high - self.low)
        return (self.low, self.high) if is_low_blank else (self.high, self.low)

    def _ink(self, values: Floats) -> Floats:
        paper, ink = self._ends
        return ((values - paper) / (ink - paper or 1)).clip(0, 1)

    def _image(self, values: Floats) -> Floats:
        return self.arranged(self._ink(values), self.blank)

    def _filled(self, X: Floats) -> Floats:
        values = X if X.shape[1] == len(self.columns) else X.take(self.columns, axis=1)
        return np.where(np.isnan(values), self.background, values)
