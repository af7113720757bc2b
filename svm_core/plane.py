"""A flat grid through the space of the features: what a picture shows."""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats
from svm_core.compiled import compiled


@dataclass(frozen=True)
class Plane:
    """The points `origin + x * across + y * up`, for each x in `xs` and y in `ys`."""

    origin: Floats
    across: Floats
    up: Floats
    xs: Floats
    ys: Floats

    @classmethod
    def flat(cls, xs: Floats, ys: Floats) -> "Plane":
        """Return the plane that is the whole space of two features."""
        return cls(np.zeros(2), np.array([1.0, 0.0]), np.array([0.0, 1.0]), xs, ys)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys), len(self.xs)

    @property
    def is_orthogonal(self) -> bool:
        lengths = np.linalg.norm(self.across) * np.linalg.norm(self.up)
        return bool(lengths > 0 and abs(self.across @ self.up) <= 1e-14 * lengths)

    def row(self, y: float) -> Floats:
        """Return the points at height y, shaped (len(xs), features)."""
        return self.origin + y * self.up + self.xs[:, None] * self.across

    def centred(self) -> "Plane":
        """Return the same points, measured from the grid's middle, where sums lose fewer digits."""
        x, y = self.xs.sum() / len(self.xs), self.ys.sum() / len(self.ys)
        middle = self.origin + x * self.across + y * self.up
        return Plane(middle, self.across, self.up, self.xs - x, self.ys - y)

    def normalised(self) -> "Plane":
        """Return the same points with ticks from -1 to 1, whose powers cannot overflow."""
        plane = self.centred()
        x, y = np.abs(plane.xs).max(), np.abs(plane.ys).max()
        xs, ys = plane.xs / (x or 1), plane.ys / (y or 1)
        return Plane(plane.origin, x * plane.across, y * plane.up, xs, ys)


def sum_of_products(along_y: Floats, along_x: Floats, b: float) -> Floats:
    """Add up a picture from terms that each have a factor for y and one for x."""
    picture = along_y.T @ along_x
    picture += b
    return picture


@compiled
def manhattan_along_line(gaps: Floats, step: Floats, xs: Floats) -> Floats:
    """Return sum |gap + x step| for each row of gaps and each of the rising xs.

    A term is one straight line before it passes zero, and its negative after. So each is visited
    once, and not once for each x.
    """
    distances = np.empty((len(gaps), len(xs)))
    for i in range(len(gaps)):
        heights, slopes = np.zeros(len(xs) + 1), np.zeros(len(xs) + 1)  # what changes at each x
        height = slope = 0.0
        for k in range(len(step)):
            gap, rise = gaps[i, k] * np.copysign(1.0, step[k]), abs(step[k])
            first, last = gap + xs[0] * rise, gap + xs[-1] * rise
            sign = 2.0 * (first >= 0) - 1.0
            height, slope = height + sign * gap, slope + sign * rise
            if first * last < 0:
                place = np.searchsorted(xs, -gap / rise)
                heights[place] += 2 * gap
                slopes[place] += 2 * rise
        for place in range(len(xs)):
            height, slope = height + heights[place], slope + slopes[place]
            distances[i, place] = height + slope * xs[place]
    return distances
