"""What a solver hands back."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from svm_core import optimality
from svm_core.arrays import Floats
from svm_core.problems import Problem


class Status(Enum):
    OPTIMAL = auto()
    UNFINISHED = auto()  # A frame on the way, or a fit that was told to stop.
    OUT_OF_STEPS = auto()
    OUT_OF_PRECISION = auto()  # Rounding errors are larger than the tolerance.
    NOT_SEPARABLE = auto()


@dataclass(frozen=True)
class Solution:
    """A solver's answer, or one frame on the way to it."""

    problem: Problem
    beta: Floats
    residual: Floats
    steps: int
    violation: float  # of the KKT conditions
    status: Status

    @cached_property
    def offsets(self) -> Floats:
        boxes = self.problem.lower, self.problem.upper, self.problem.group
        return optimality.group_offsets(self.beta, self.residual, *boxes)

    @property
    def b(self) -> float:
        return float(self.offsets.sum()) / len(self.offsets)

    @property
    def squared_norm(self) -> float:
        return optimality.squared_norm(self.problem, self.beta, self.residual)

    @property
    def dual_value(self) -> float:
        return optimality.dual_value(self.problem, self.beta, self.residual)

    @property
    def duality_gap(self) -> float:
        return optimality.duality_gap(self.problem, self.beta, self.residual, self.offsets)
