"""The tour's plums and apricots, what the visitor has done to them, and the street between them."""

import math
from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property, reduce
from operator import or_
from typing import Any, Self

import numpy as np

from svm_core import SVC
from svm_core.arrays import Bools, Floats, Ints
from svm_playground.features.lessons.linear_svm import Line, two_classes
from svm_playground.features.lessons.margin.geometry import Attempt
from svm_playground.workspace.choices import Choice, Choose
from svm_playground.workspace.workspace import Workspace

Spot = tuple[float, float]


class TourStep(IntEnum):
    LINE = 1
    STREET = 2
    SUPPORT = 3
    STRAY = 4
    LIFT = 5
    NEW_FRUIT = 6


APART = np.array([
    (-2.0, 0.1), (-2.6, 1.3), (-3.5, 0.9), (-2.9, -0.1), (-3.6, -0.9), (-3.2, -2.3),
    (-2.4, -1.2), (-1.8, -2.1), (-0.9, -2.6), (0.4, -2.0), (-0.7, -1.6), (-1.3, -0.7),
    (3.1, 1.1), (3.2, 2.4), (2.1, 1.8), (1.4, 2.6), (0.9, 1.7), (-0.3, 2.4),
    (0.6, 0.6), (1.8, 0.7), (2.2, -0.4), (3.2, -1.4), (3.7, -0.7), (3.2, 0.1),
])  # fmt: skip
_TURNS = np.radians(30 * np.arange(24) + np.resize([8, -6, 3, 11, -9], 24))
_RADII = np.r_[np.resize([1.1, 0.45, 0.95, 0.65], 12), np.resize([2.15, 2.7, 2.35, 2.8, 2.5], 12)]
RINGS = _RADII[:, None] * np.c_[np.cos(_TURNS), np.sin(_TURNS)]
SIGNS = np.repeat([-1, 1], 12)  # plums, then apricots
_APART_AS_DATA = two_classes(APART[SIGNS < 0], APART[SIGNS > 0])
NARROW = (1.0, -2.4), (-0.9, 2.0)  # a line that splits them, with little room
STRICT = 300.0  # the C that a stray first meets
FAR = 14  # is out of sight
UNIT_CIRCLE = np.array([(math.cos(turn), math.sin(turn)) for turn in np.linspace(0, 2 * np.pi, 97)])


@dataclass(frozen=True, eq=False)
class Circle:
    """A circle is where f(x) = w.lifted(x) + b is zero."""

    w: Floats
    b: float

    def f(self, X: Floats) -> Floats:
        return lifted(X) @ self.w + self.b

    def curve(self, level: float) -> Floats:
        centre = -self.w[:2] / (2 * self.w[2])
        radius = math.sqrt(max((level - self.f(centre[None])[0]) / self.w[2], 0))
        return centre + radius * UNIT_CIRCLE

    def height(self, X: Floats) -> Floats:
        """Return the height of the circle's plane above each spot, in the lifted space."""
        return -(X @ self.w[:2] + self.b) / self.w[2]


def lifted(X: Floats) -> Floats:
    return np.c_[X, (X**2).sum(axis=1)]


@dataclass(frozen=True)
class Tour:
    """Each field but the step is a choice in the workspace."""

    step: TourStep
    ends: tuple[Spot, Spot] | None = None  # of the visitor's own line
    removed: frozenset[int] = frozenset()
    stray: Spot | None = None  # an apricot
    C: float = STRICT
    lift: float = 0.0
    new_fruit: Spot | None = None

    @classmethod
    def of(cls, workspace: Workspace, step: TourStep) -> Self:
        return cls(step, **{name: workspace.choices[choice] for name, choice in CHOICES.items()})

    @property
    def X(self) -> Floats:
        return RINGS if self.step >= TourStep.LIFT else APART

    @property
    def is_kept(self) -> Bools:
        gone = self.removed if self.step == TourStep.SUPPORT else ()
        return ~np.isin(np.arange(len(SIGNS)), list(gone))

    @property
    def awaits_line(self) -> bool:
        return self.step == TourStep.LINE and self.ends is None

    @property
    def knobs(self) -> Floats:
        return np.array(self.ends or NARROW)

    @cached_property
    def attempt(self) -> Attempt:
        """Return the visitor's own line, with each fruit's distance from it."""
        start, end = self.knobs
        w = (end - start)[::-1] * [1, -1]
        return Attempt.of(Line(w, -float(w @ start)), _APART_AS_DATA)

    @cached_property
    def machine(self) -> SVC | None:
        """Fit an SVM to the fruit of this step. Return None unless both kinds are left."""
        X, y, C = self.X[self.is_kept], SIGNS[self.is_kept], math.inf
        if self.step == TourStep.STRAY and self.stray:
            X, y, C = np.vstack([X, self.stray]), np.append(y, 1), self.C
        if len(set(y)) < 2:
            return None
        return SVC(kernel="linear", C=C).fit(lifted(X) if self.step >= TourStep.LIFT else X, y)

    @property
    def street(self) -> Line | Circle | None:
        """Return the street's middle line. Its edges are where f is -1 and +1."""
        if self.step <= TourStep.STREET:
            return self.attempt.line.scaled(1 / max(self.attempt.clearance.min(), 1e-3))
        if self.machine is None:
            return None
        shape = Circle if self.step >= TourStep.LIFT else Line
        return shape(self.machine.coef_[0], float(self.machine.intercept_[0]))

    @property
    def support(self) -> Ints:
        """Return the support vectors' positions among the fruit. A stray comes last."""
        positions = np.append(self.is_kept.nonzero()[0], len(SIGNS))
        return positions[self.machine.support_] if self.machine else positions[:0]


CHOICES = {
    field.name: Choice[Any](f"tour_{field.name}", field.default) for field in fields(Tour)[1:]
}


def choose(**values: object) -> Choose:
    """Set some of a `Tour`'s fields. None brings back a default."""
    actions = (CHOICES[k].reset() if v is None else CHOICES[k].to(v) for k, v in values.items())
    return reduce(or_, actions, Choose())
