"""Points that no line splits, and the SVMs fitted to them: flat, lifted, and with the kernel."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from svm_core import SVC, NotSeparableError, features
from svm_core.arrays import Bools, Floats, Ints
from svm_core.features import Lift
from svm_playground.picture.field import Field, traced

REACH = 1.17  # the radius of the sheet around the points, which is lifted with them
SHIFTS = (0.0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3)
SOFT_C = 10.0  # for points that cannot be split
TOLERANCE = 1e-7  # A finer one is lost in rounding where two points nearly touch.
FURTHEST = 1.05  # from the sheet's middle, for a point that is dragged

Moves = tuple[tuple[int, tuple[float, ...]], ...]  # each dragged point's position and spot


def rings() -> tuple[Floats, Ints]:
    rng, y = RandomState(3), np.repeat([0, 1], 30)
    turns = np.arange(60) / 30
    radius = np.where(y, rng.uniform(0.86, 1.04, 60), rng.uniform(0.2, 0.5, 60))
    spots = radius * np.exp(2j * np.pi * (turns + rng.uniform(0, 0.03, 60)))
    return np.column_stack([spots.real, spots.imag]).round(2), y


def _corners() -> tuple[Floats, Ints]:
    signs = np.tile([[1, 1], [-1, 1], [-1, -1], [1, -1]], (12, 1))
    X = signs * RandomState(1).uniform(0.36, 0.8, signs.shape)
    return X.round(2), (signs.prod(axis=1) > 0).astype(np.intp)


def _row() -> tuple[Floats, Ints]:
    x = np.array([-1.1, -0.95, -0.55, -0.42, -0.3, -0.15, 0, 0.15, 0.6, 0.75, 0.9, 1.05])
    return x[:, None], ((x < -0.7) | (x > 0.3)).astype(np.intp)


class LiftExample(NamedTuple):
    lift: Lift
    X: Floats
    y: Ints
    axes: tuple[str, ...]  # the features' names


EXAMPLES = {
    "parabola": LiftExample(features.BOWL, *_row(), ("x", "x²")),
    "bowl": LiftExample(features.BOWL, *rings(), ("x₁", "x₂", "x₁² + x₂²")),
    "cone": LiftExample(features.CONE, *rings(), ("x₁²", "√2 x₁x₂", "x₂²")),
    "saddle": LiftExample(features.SADDLE, *_corners(), ("x₁", "x₂", "x₁x₂")),
}


@dataclass(frozen=True, eq=False)
class Lifted:
    """This holds an example's points and the three SVMs that are fitted to them.

    Spots of the flat picture have two coordinates. Points on a line ignore the second.
    """

    name: str
    middle: Floats  # of the sheet
    X: Floats
    flat: SVC  # linear, on the points as they are
    explicit: SVC  # linear, on their features
    implicit: SVC  # with the kernel, on the points as they are

    @property
    def example(self) -> LiftExample:
        return EXAMPLES[self.name]

    @property
    def is_line(self) -> bool:
        return self.X.shape[1] == 1

    @property
    def is_split(self) -> bool:
        return math.isinf(self.explicit.C)

    @property
    def xy(self) -> Floats:
        return np.pad(self.X, ((0, 0), (0, int(self.is_line))))

    def phi(self, xy: Floats) -> Floats:
        return self.example.lift.features(xy[:, : self.X.shape[1]])

    def f(self, model: SVC, xy: Floats) -> Floats:
        given = self.phi(xy) if model is self.explicit else xy[:, : self.X.shape[1]]
        return model.decision_function(given)

    def wrong(self, model: SVC) -> Bools:
        return (self.f(model, self.xy) > 0) != self.example.y

    @cached_property
    def fields(self) -> dict[SVC, Field]:
        """Return each model's f over the flat picture."""
        xs, ys = np.linspace(-2.8, 2.8, 241), np.linspace(-1.8, 1.8, 151)
        grid, fields = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2), {}
        for model in (self.flat, self.explicit, self.implicit):
            fields[model] = traced(xs, ys, self.f(model, grid).reshape(len(ys), len(xs)))
        return fields

    @property
    def disagreement(self) -> float:
        """Return the largest difference in f between features and kernel, in all the picture."""
        first, second = self.fields[self.explicit].f, self.fields[self.implicit].f
        assert first is not None and second is not None
        return float(np.abs(first - second).max())

    def boundary(self, model: SVC) -> Floats:
        """Return the part of a model's boundary that lies on the sheet, with NaN for the rest."""
        line = self.fields[model].boundary
        if self.is_line:
            line = line[np.abs(line[:, 1]) < 1e-9]
        away = np.linalg.norm(line - self.middle, axis=1, keepdims=True)
        return np.where(away <= REACH, line, np.nan)

    def pane(self, level: float, half: float) -> Floats:
        """Return the ends of a piece of the lifted line f = level.

        The points must lie on a line.
        """
        w, b = self.explicit.coef_[0], self.explicit.intercept_[0]
        mean = self.phi(self.xy).mean(axis=0)
        middle = mean + (level - b - w @ mean) * w / (w @ w)
        return middle + np.outer([-half, half], [w[1], -w[0]]) / np.linalg.norm(w)


def on_sheet(name: str, shift: float, at: Sequence[float]) -> tuple[float, ...]:
    """Return where a dragged point lies before the shift. It is kept on the sheet."""
    spot = np.subtract(at, [shift, 0])[: EXAMPLES[name].X.shape[1]]
    return tuple((spot * FURTHEST / max(math.hypot(*spot), FURTHEST)).round(2).tolist())


@lru_cache(maxsize=32)
def lifted(name: str, shift: float = 0.0, moves: Moves = ()) -> Lifted:
    """Fit an example, moved along its first axis. It gets a hard margin if one exists."""
    lift, X, y, _ = EXAMPLES[name]
    middle, X = np.array([shift, 0]), X.copy()
    for point, spot in moves:
        X[point] = spot
    X = (X + middle[: X.shape[1]]).round(2)

    def fit(points: Floats, C: float, kernel: object = "linear") -> SVC:
        return SVC(C=C, tol=TOLERANCE).set_params(kernel=kernel).fit(points, y)

    def both(C: float) -> tuple[SVC, SVC]:
        return fit(lift.features(X), C), fit(X, C, lift.kernel)

    try:
        explicit, implicit = both(math.inf)
    except NotSeparableError:
        explicit, implicit = both(SOFT_C)
    return Lifted(name, middle, X, fit(X, SOFT_C), explicit, implicit)


class Pair(NamedTuple):
    """Two points give the same number by two routes: their features' dot product, and K."""

    points: Floats  # x and z
    features: Floats  # phi(x) and phi(z)
    dot: float
    kernel: float


def pair(model: Lifted, rows: list[int]) -> Pair:
    lift, points = model.example.lift, model.X[rows]
    phi = lift.features(points)
    return Pair(points, phi, float(phi[0] @ phi[1]), float(lift.kernel(points, points)[0, 1]))
