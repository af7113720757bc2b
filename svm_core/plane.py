"""A flat grid through the space of the features: what a picture shows."""

from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats


@dataclass(frozen=True)
class Plane:
    """The points `origin + x * across + y * up`, for each x in `xs` and y in `ys`."""

    origin: Floats
    across: Floats
    up: Floats
    xs: Floats
    ys: Floats

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.ys), len(self.xs)

    @property
    def is_orthogonal(self) -> bool:
        lengths = np.linalg.norm(self.across) * np.linalg.norm(self.up)
        return bool(lengths > 0 and abs(self.across @ self.up) <= 1e-14 * lengths)

    def row(self, y: float) -> Floats:
        """The points at height y, shaped (len(xs), features)."""
        return self.origin + y * self.up + self.xs[:, None] * self.across

    def centred(self) -> "Plane":
        """The same points, measured from the middle of the grid. Sums lose fewer digits there."""
        x, y = self.xs.mean(), self.ys.mean()
        middle = self.origin + x * self.across + y * self.up
        return Plane(middle, self.across, self.up, self.xs - x, self.ys - y)
