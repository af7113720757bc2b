"""A straight boundary in the plane, and the linear SVM that finds one."""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.optimize import nnls

from svm_core.arrays import Floats, Ints
from svm_core.solver.solution import Status
from svm_playground.data.dataset import Dataset, plain_points
from svm_playground.model.fits import roles as role
from svm_playground.model.fits.classification import Classification
from svm_playground.model.fits.fit import Failure
from svm_playground.model.split import Split
from svm_playground.model.training import train
from svm_playground.settings import ModelSettings

SIDES = "y = −1", "y = +1"
UNSETTLED = "The solver could not settle this. Move a point a little."


@dataclass(frozen=True, eq=False)
class Line:
    """A line is where f(x) = w.x + b is zero."""

    w: Floats
    b: float

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.w))

    @property
    def normal(self) -> Floats:
        return self.w / self.norm

    @property
    def along(self) -> Floats:
        return self.normal[::-1] * [1, -1]

    @property
    def width(self) -> float:
        """Return the distance from f = -1 to f = +1."""
        return 2 / self.norm

    def f(self, X: Floats) -> Floats:
        return X @ self.w + self.b

    def distance(self, X: Floats) -> Floats:
        """Return each point's distance from the line.

        It is positive on the side that w points to.
        """
        return self.f(X) / self.norm

    def foot(self, X: Floats, level: Floats | float = 0.0) -> Floats:
        """Return, for each point, the nearest spot where f has this level."""
        return X + np.multiply.outer((level - self.f(X)) / self.norm, self.normal)

    def projection(self, x: Floats) -> Floats:
        """Return the part of x that lies along w."""
        return float(x @ self.normal) * self.normal

    def stretch(self, reach: float, level: float = 0.0) -> Floats:
        """Return two spots at this level, `reach` either way from the one nearest to the origin."""
        return self.foot(np.zeros(2), level) + np.outer([-reach, reach], self.along)

    def scaled(self, factor: float) -> "Line":
        return Line(factor * self.w, factor * self.b)


@dataclass(frozen=True, eq=False)
class LinearFit:
    """This is a linear SVM at its optimum. `yf` and `slack` have one value for each point."""

    line: Line
    C: float
    yf: Floats
    slack: Floats
    support: Ints

    @property
    def mistakes(self) -> int:
        return int((self.yf < 0).sum())

    @property
    def terms(self) -> tuple[float, float]:
        """Return the objective's two parts: |w|^2 / 2 and C sum(slack)."""
        return self.line.norm**2 / 2, 0.0 if math.isinf(self.C) else self.C * self.slack.sum()


def fit(split: Split, C: float = math.inf) -> LinearFit | Failure:
    hard = math.isinf(C)
    settings = ModelSettings(kernel="linear", C=1.0 if hard else C, hard_margin=hard)
    outcome = train(split, settings)
    if isinstance(outcome, Failure):
        if not outcome.at_fault:
            return outcome
        message = "**No hard margin exists:** no line can split the points ringed in red."
        return Failure(split, settings, message, _conflict(split.data))
    assert isinstance(outcome, Classification)
    machine = outcome.machines[0]
    if outcome.status is not Status.OPTIMAL:
        return Failure(split, settings, UNSETTLED)
    if machine.margin_width is None:
        message = "The classes are so mixed that the best w is zero: no line helps. Move a point."
        return Failure(split, settings, message, hint=True)
    roles = role.roles(outcome)
    slack = np.where(roles.role >= role.INSIDE, roles.slack, 0.0)  # Only alpha = C allows any.
    return LinearFit(Line(machine.w, machine.b), C, roles.margin, slack, outcome.support)


def _conflict(data: Dataset) -> tuple[int, ...]:
    """Find at most four points that no line splits: their two classes share a weighted mean."""
    y = signs(data)
    weights, _ = nnls(np.vstack([y * data.X.T, y, np.ones(len(y))]), [0, 0, 0, 1])
    return tuple((weights > 1e-12).nonzero()[0].tolist())


def signs(data: Dataset) -> Floats:
    return 2.0 * data.y - 1


def two_classes(negatives: object, positives: object) -> Dataset:
    """Make a data set whose classes are named by their y, and keep those names when edited."""
    sides = np.array(negatives), np.array(positives)
    y = np.repeat([0, 1], [len(side) for side in sides])
    return replace(plain_points(np.vstack(sides), y, SIDES), is_real=True)
