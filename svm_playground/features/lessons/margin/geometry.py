"""How good a line that somebody proposes is, and the points to try it on."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons.linear_svm import Line, LinearFit, signs, two_classes
from svm_playground.picture.window import Window

WINDOW = Window(-4, 4, -3.3, 3.3)
FURTHEST = 5.2  # from the origin, for a handle and its line. It reaches the window's corners.
ROUNDS = (
    two_classes(
        [(-3.2, 1.2), (-2.4, 1.6), (-2.6, -0.3), (-1.5, 0.2), (-3.1, -1.7), (-1.7, -1.4),
         (-0.1, -0.9), (-0.7, -2.5)],
        [(0.5, 2.6), (0.5, 0.9), (1.8, 1.9), (3.1, 2.3), (2.1, 0.4), (3.3, 0.7), (2.2, -1.6),
         (3.3, -0.9)],
    ),
    two_classes(
        [(-3.3, -1.6), (-2.3, -2.5), (-1.0, -1.9), (0.2, -2.6), (1.0, -0.4), (1.6, -1.8),
         (2.7, -1.0), (3.3, -2.3)],
        [(-3.2, 1.0), (-2.4, 2.4), (-1.8, 0.3), (-0.9, 1.6), (0.3, 2.6), (1.5, 2.2), (3.1, 2.0)],
    ),
    two_classes(
        [(1.3, 2.6), (2.6, 2.2), (3.3, 1.0), (1.9, 1.1), (0.6, 0.9), (2.8, -0.3), (3.2, -1.9)],
        [(-3.2, 2.4), (-2.0, 1.9), (-3.0, 0.4), (-1.7, -0.4), (-2.6, -1.9), (-0.9, -2.3),
         (0.6, -1.5)],
    ),
)  # fmt: skip

# The widest margin between these lies round x1 + x2 = 3.
EXAMPLE = two_classes(
    [(2, 0), (-0.5, 2.5), (-1, 1), (1.2, -1.2)], [(1, 3), (3.2, 0.8), (0.8, 4.4), (5, 0.8)]
)
EXAMPLE_WINDOW = Window(-1.6, 5.6, -1.9, 4.9)


@dataclass(frozen=True, eq=False)
class Proposal:
    """The visitor proposes a line by placing two handles."""

    ends: Floats

    @classmethod
    def at(cls, angle: float, offset: float) -> "Proposal":
        """Make the line at `angle` degrees from the first axis, and `offset` from the origin."""
        turn = math.radians(angle)
        return cls(Line(np.array([-math.sin(turn), math.cos(turn)]), -offset).stretch(2))

    def moved(self, end: int, to: list[float]) -> "Proposal":
        """Return the line with one handle moved, unless that handle would cover the other."""
        ends = self.ends.copy()
        ends[end] = np.multiply(to, FURTHEST / max(math.hypot(*to), FURTHEST))
        return Proposal(ends) if math.dist(*ends) > 0.2 else self

    @property
    def angle(self) -> float:
        across, up = self.ends[1] - self.ends[0]
        return (math.degrees(math.atan2(up, across)) + 0.5) % 180 - 0.5  # Never rounds to 180.

    @property
    def offset(self) -> float:
        return -self.line.b

    @property
    def line(self) -> Line:
        turn = math.radians(self.angle)
        normal = np.array([-math.sin(turn), math.cos(turn)])
        return Line(normal, -float(normal @ self.ends[0]))


@dataclass(frozen=True, eq=False)
class Attempt:
    """An attempt is a proposed line with |w| = 1, facing the way that makes fewer mistakes."""

    line: Line
    clearance: Floats  # each point's distance from it, negative on the wrong side

    @classmethod
    def of(cls, line: Line, data: Dataset) -> "Attempt":
        clearance = signs(data) * line.distance(data.X)
        side = 1 if (clearance > 0).sum() >= (clearance < 0).sum() else -1
        return cls(line.scaled(side / line.norm), side * clearance)

    @property
    def wrong(self) -> Bools:
        """Return which points are on the wrong side. A point on the line itself counts as wrong."""
        return self.clearance <= 1e-9

    @property
    def margin(self) -> float | None:
        """Return the distance to the nearest point, or None unless the line splits the classes."""
        return float(self.clearance.min()) if len(self.wrong) and not self.wrong.any() else None

    def score(self, best: LinearFit) -> float:
        """Return this line's margin as a share of the widest."""
        return min((self.margin or 0) * best.line.norm, 1)
