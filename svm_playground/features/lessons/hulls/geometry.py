"""Convex hulls, and the shortest bridge between two of them.

A spot of a hull is a weighted mean of its points, whose shares add up to 1. A cap on every share
makes the hull shrink. With a cap of 1 it is whole.
"""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.arrays import Floats
from svm_core.kernels import Linear
from svm_core.problems import filled, nu_classification
from svm_core.solver.driver import solve
from svm_core.solver.solution import Status
from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons.linear_svm import signs, two_classes

TOLERANCE = 1e-10
TOUCHING = 1e-4  # Hulls that are nearer than this count as touching.
OVERLAPPING = two_classes(
    [(-3.4, 1.7), (-2.3, 2.6), (-2.5, 0.7), (-1.2, 1.5), (-3.5, -0.8), (-2.0, -0.8), (-0.9, -1.6),
     (-2.8, -2.3), (-0.3, -2.7), (1.2, -0.4)],
    [(0.3, 2.7), (2.4, 2.5), (1.1, 1.4), (3.5, 1.5), (2.3, 0.8), (3.4, -0.5), (2.3, -1.0),
     (3.1, -2.3), (1.6, -2.0), (-1.0, 0.3)],
)  # fmt: skip


def outline(X: Floats, cap: float = 1.0) -> Floats:
    """Return the corners of the hull, in order round it. A corner may come several times.

    To reach furthest in one direction, give the furthest points as large a share as the cap allows.
    Their order changes only where the direction is at right angles to a pair of points. So it is
    enough to try one direction between every two such turns.
    """
    if not _has_hull(len(X), cap):
        return X[:0]
    across, up = (X[:, None] - X).reshape(-1, 2).T
    turns = np.unique(np.arctan2(across, -up))
    angles = (turns + np.append(turns[1:], turns[0] + 2 * np.pi)) / 2
    reach = np.column_stack([np.cos(angles), np.sin(angles)]) @ X.T
    return filled(np.full(len(X), cap), 1) @ X[np.argsort(-reach)]


@dataclass(frozen=True, eq=False)
class Bridge:
    """The bridge is the shortest segment from one class's hull to the other's."""

    X: Floats
    y: Floats
    cap: float
    shares: Floats  # of each point, in its own class's end of the bridge

    @property
    def ends(self) -> Floats:
        """Return the end in the hull of y = -1, and then the end in the hull of y = +1."""
        return np.array([(self.shares * (self.y == side)) @ self.X for side in (-1, 1)])

    @property
    def length(self) -> float:
        return math.dist(*self.ends)

    @property
    def has_gap(self) -> bool:
        return self.length > TOUCHING

    @property
    def C(self) -> float:
        """Return a C whose soft-margin SVM has its w along the bridge. There must be a gap.

        Each dashed line passes through the last point of its class that has a share. The factor
        that puts those lines at f = -1 and f = +1 turns the shares into alpha, and the cap into C.
        """
        start, end = self.ends
        height, is_used = self.X @ (end - start), self.shares > 0
        spread = height[is_used & (self.y > 0)].max() - height[is_used & (self.y < 0)].min()
        return float(2 * self.cap / spread)


def shortest_bridge(data: Dataset, cap: float = 1.0) -> Bridge | None:
    """Find the bridge, or return None if a hull is missing or the optimum is not reached.

    This is the dual of the ν-SVM, with the ν for which each class's multipliers add up to 1.
    """
    if not _has_hull(np.bincount(data.y, minlength=2).min(), cap):
        return None
    X, y = data.X, signs(data)
    caps = np.full(len(y), cap)
    solution = solve(nu_classification(Linear(), X, y, caps, 2 / caps.sum()), TOLERANCE)
    return Bridge(X, y, cap, np.abs(solution.beta)) if solution.status is Status.OPTIMAL else None


def _has_hull(points: int, cap: float) -> bool:
    """Return whether the shares of so many points can add up to 1."""
    return points * cap >= 1
