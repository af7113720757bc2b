"""Edits by hand, kept as differences from the data they were made on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from svm_playground.data.dataset import Dataset
from svm_playground.data.toys import CLASS_NAMES
from svm_playground.model.split import Split
from svm_playground.picture.points import MOST_POINTS
from svm_playground.picture.tasks import painter_of

FURTHEST = 1e20  # from the origin, for any coordinate


class Point(NamedTuple):
    x: float
    y: float
    label: int
    value: float = 0.0  # the target, in a regression on two features


@dataclass(frozen=True)
class Drawing:
    """This holds points by their row numbers, in the data's own units."""

    placed: Mapping[int, Point] = field(default_factory=dict)  # added, moved or relabelled
    erased: frozenset[int] = frozenset()
    cleared: bool = False  # whether all the original points are gone

    def __bool__(self) -> bool:
        return bool(self.placed or self.erased or self.cleared)

    def put(self, points: Mapping[int, Point]) -> "Drawing":
        return replace(self, placed={**self.placed, **points}, erased=self.erased - points.keys())

    def erase(self, rows: Iterable[int]) -> "Drawing":
        gone = frozenset(rows)
        placed = {row: point for row, point in self.placed.items() if row not in gone}
        return Drawing(placed, frozenset() if self.cleared else self.erased | gone, self.cleared)

    def on(self, unedited: Split) -> Split:
        """Return the edited data.

        Its scaling and test rows stay the original's; new points train.
        """
        if not self:
            return unedited
        data = unedited.data
        classes = painter_of(data).class_choices(data, spare=len(CLASS_NAMES))
        placed = {row: point for row, point in self.placed.items() if point.label < len(classes)}
        kept = ~np.isin(data.rows, [*self.erased, *placed]) & (not self.cleared)
        new = np.array(list(placed.values())).reshape(-1, 4)
        rows = np.concatenate([data.rows[kept], np.array(list(placed), dtype=np.intp)])
        order = rows.argsort()
        y = np.concatenate([data.y[kept], new[:, 2].astype(np.intp)])[order]
        values = np.concatenate([data.values[kept], new[:, 1 if data.is_curve else 3]])[order]
        X = np.vstack([data.X[kept], new[:, : len(data.features)]])[order]
        classes = data.classes + classes[len(data.classes) : y.max(initial=0) + 1]
        edited = replace(data.with_points(X, y, values, rows[order]), classes=classes)
        is_test = np.isin(edited.rows, data.rows[unedited.is_test])
        is_drawn = not np.isin(edited.rows, data.rows).any()
        return replace(unedited, data=edited, is_test=is_test, is_drawn=is_drawn)

    def cut_to_fit(self, data: Dataset) -> "Drawing":
        """Return the same drawing, or one without the last new points if the total would be too
        large.
        """
        if len(data) + len(self.placed) <= MOST_POINTS:
            return self
        original = set() if self.cleared else set(data.rows.tolist()) - self.erased
        extra = sorted(self.placed.keys() - original)[MOST_POINTS - len(original) :]
        dropped = set(extra)
        placed = {row: point for row, point in self.placed.items() if row not in dropped}
        return replace(self, placed=placed) if dropped else self

    def next_row(self, data: Dataset) -> int:
        """Return a row number that neither the original data nor this drawing has used."""
        return max([int(data.rows.max(initial=0)), *self.placed, *self.erased]) + 1
