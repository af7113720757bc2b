"""Where the picture lies in the model's space, and where the points lie in the picture."""

import math
from dataclasses import dataclass, replace

import numpy as np

from svm_core.arrays import Floats
from svm_core.plane import Plane
from svm_playground.model.column_kinds.logarithms import logged, unlogged
from svm_playground.model.split import Split
from svm_playground.picture.window import Window


@dataclass(frozen=True, eq=False)
class View:
    """The spot (x, y) of the picture stands for `origin + x * across + y * up`."""

    origin: Floats
    across: Floats
    up: Floats
    xy: Floats  # each point's spot
    titles: tuple[str, str]
    home: Window
    equal_scale: bool
    shift: Floats | float = 0.0  # The spot (x, y) is `shift + scale * (x, y)` in the data's units.
    scale: Floats | float = 1.0
    log_floor: Floats | float = 0.0  # of each axis. If it has one, those units are logarithms.
    caption: str = ""  # what the picture is, where that is not plain
    ticks: tuple[str, ...] = ()  # the names at 0, 1, 2 and so on across, in place of numbers
    is_whole: bool = True  # whether it shows all of the model's space, and not a plane through it

    @property
    def is_line(self) -> bool:
        """Tell whether it has one axis only, which leaves the other for f."""
        return not self.up.any()

    @property
    def fingerprint(self) -> tuple[object, ...]:
        """Return what tells it from the other views of the same data."""
        return self.home, self.titles, self.caption, self.origin.tobytes()

    def plane(self, window: Window, columns: int, rows: int) -> Plane:
        xs = np.linspace(window.left, window.right, columns)
        ys = np.linspace(window.bottom, window.top, rows)
        return Plane(self.origin, self.across, self.up, xs, ys)

    def features_at(self, xy: Floats) -> Floats:
        return self.origin + xy @ np.array([self.across, self.up])

    def to_data(self, xy: Floats) -> Floats:
        return unlogged(self.shift + self.scale * xy, self.log_floor)

    def rounded(self, xy: Floats) -> Floats:
        """Drop the digits that no pointer can mean, which would only lengthen a link."""
        if np.any(self.log_floor):  # Small values need all their digits.
            return xy
        digits = [4 - math.floor(math.log10(side)) for side in self.home.size]
        return np.stack([xy[..., k].round(digits[k]) for k in (0, 1)], axis=-1)

    def showing(self, split: Split) -> "View":
        """Return the same flat view, with the points of an edited copy of its data."""
        X = split.preparation.filled(split.data.X)
        spots = np.c_[X, split.data.values] if split.data.is_curve else X
        return replace(self, xy=(logged(spots, self.log_floor) - self.shift) / self.scale)


def window_around(xy: Floats) -> Window:
    """Return the points' range, padded relative to each axis."""
    low, high = (xy.min(axis=0), xy.max(axis=0)) if len(xy) else (np.zeros(2), np.zeros(2))
    pad = np.where(high > low, 0.08 * (high - low), np.maximum(0.1 * np.abs(high), 1))
    (left, bottom), (right, top) = (low - pad).tolist(), (high + pad).tolist()
    return Window(left, right, bottom, top)
