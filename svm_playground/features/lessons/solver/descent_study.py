"""Gradient descent and the perceptron, run step by step on the same points."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.dataset import Dataset
from svm_playground.features.lessons.linear_svm import Line, signs, two_classes
from svm_playground.features.lessons.solver.gradient_descent import descend
from svm_playground.features.lessons.solver.perceptron import corrections

# The first step goes about from one class's mean to the other's, which is a poor w for these.
POINTS = two_classes(
    [(-3.3, 1.2), (-3.1, -0.6), (-2.3, -2.2), (-2.0, 0.3), (-1.2, -1.2), (-0.4, 0.4), (0.1, -2.4),
     (1.0, -0.9), (2.6, -0.8)],
    [(-1.9, 2.8), (-0.3, 2.5), (0.9, 1.8), (1.7, 2.8), (2.4, 1.3), (3.2, 2.4), (3.6, 1.0)],
)  # fmt: skip
C = 1.0
STEPS = 60
LAST_STEPS = 10  # The cost jumps, so a run is judged by its mean over this many.
NEAR = 0.15  # A cost within this share of the optimum is near it.


class RateVerdict(Enum):
    GOOD = auto()
    TOO_SMALL = auto()
    TOO_LARGE = auto()


@dataclass(frozen=True, eq=False)
class Descent:
    """A descent holds the line and the cost at the start, and after each step."""

    lines: list[Line]
    costs: Floats

    @classmethod
    def of(cls, data: Dataset, rate: float, shrinks: bool = False) -> "Descent":
        run = list(islice(descend(data.X @ data.X.T, signs(data), C, rate, shrinks), STEPS + 1))
        lines = [Line(beta @ data.X, b) for beta, b, _ in run]
        return cls(lines, np.array([cost for _, _, cost in run]))

    @property
    def late_cost(self) -> float:
        return float(self.costs[-LAST_STEPS:].mean())


def judge(data: Dataset, rate: float, optimum: float) -> RateVerdict:
    """Judge a fixed rate. If it does not come near the optimum, try a smaller and a larger one."""
    smaller, own, larger = (Descent.of(data, factor * rate).late_cost for factor in (0.5, 1, 2))
    if own <= (1 + NEAR) * optimum or own <= min(smaller, larger):
        return RateVerdict.GOOD
    return RateVerdict.TOO_LARGE if smaller < larger else RateVerdict.TOO_SMALL


@dataclass(frozen=True, eq=False)
class PerceptronRun:
    """A run holds the line at the start and after each step, and the mistake behind each step."""

    lines: list[Line]
    mistakes: list[int]
    margin: float | None  # of the last line, if that splits the classes

    @classmethod
    def of(cls, data: Dataset, seed: int) -> "PerceptronRun":
        X, y = data.X, signs(data)
        order = np.random.RandomState(seed).permutation(len(y))
        run = list(islice(corrections(X, y, order), STEPS))
        lines = [Line(np.zeros(2), 0.0), *(line for _, line in run)]
        has_stopped = lines[-1].norm > 0 and (y * lines[-1].f(X) > 0).all()
        margin = float((y * lines[-1].distance(X)).min()) if has_stopped else None
        return cls(lines, [i for i, _ in run], margin)
