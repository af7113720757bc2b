"""Primal and dual values from coefficients alone, by the same code whoever found them."""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from svm_core import optimality
from svm_core.arrays import Floats, Ints
from svm_core.plane import Plane
from svm_core.points import Points, shifted
from svm_core.rising_c import subproblems
from svm_core.solver.solution import Status
from svm_core.subproblem import Subproblem
from svm_playground.model.fits.fit import Fit
from svm_playground.model.tasks import task_of


class Answer(NamedTuple):
    """A solver's answer is f(x) = sum beta_i K(x_i, x) + b."""

    beta: Floats  # for each of a contest's rows
    b: float
    steps: int
    finished: bool  # by its solver's own account


class Grade(NamedTuple):
    """The optimum lies between the dual value and the primal value."""

    f: Floats  # at each of a contest's rows
    dual: float
    gap: float

    @property
    def primal(self) -> float:
        return self.dual + self.gap

    @property
    def relative_gap(self) -> float:
        size = max(abs(self.primal), abs(self.dual))
        return self.gap / size if 0 < self.gap < math.inf else self.gap


@dataclass(frozen=True, eq=False)
class Contest:
    """This is the problem of one of a fit's machines, which any solver may answer."""

    fit: Fit
    number: int  # of the machine
    stated: Subproblem  # as our estimator states it

    @property
    def rows(self) -> Ints:
        """Return the positions of the problem's points among the training rows."""
        return self.stated.rows

    @property
    def positions(self) -> Ints:
        """Return the positions of the problem's points among all the points."""
        return self.fit.split.train[self.rows]

    def our_answer(self) -> Answer:
        machine, beta = self.fit.machines[self.number], np.zeros(len(self.fit.split.train))
        beta[machine.rows] = machine.beta
        return Answer(beta[self.rows], machine.b, machine.steps, machine.status is Status.OPTIMAL)

    def on_plane(self, answer: Answer, plane: Plane) -> Floats:
        used = answer.beta != 0
        own: dict[str, Any] = {
            "pool": self.fit.split.Z,
            "places": self.positions[used],
            "beta": answer.beta[used],
        }
        machine = replace(self.fit.machines[self.number], offset=self._offset(answer), **own)
        return machine.decision_on_plane(plane)

    def grade(self, answer: Answer) -> Grade:
        problem, task = self.stated.centred()[0], task_of(self.fit.split.data)
        b, X, used = self._offset(answer), self._points, answer.beta != 0
        sums = problem.kernel.weighted_sum(answer.beta[used], X[used], X)
        beta, dual_sums, offsets = task.dual_point(
            problem, self.fit.settings, answer.beta, sums, b - self.stated.level
        )
        residual = problem.target - dual_sums
        unspent = offsets @ np.bincount(problem.group, problem.start - beta)  # of nu
        gap = optimality.duality_gap(problem, beta, residual, offsets) + unspent
        return Grade(sums + b, optimality.dual_value(problem, beta, residual), max(float(gap), 0.0))

    @property
    def _points(self) -> Points:
        return shifted(self.fit.split.Z[self.positions], self.fit.machines[self.number].centre)

    def _offset(self, answer: Answer) -> float:
        """Return b for the centred points. Only the linear kernel notices a centre."""
        machine = self.fit.machines[self.number]
        is_moved = machine.is_linear and machine.centre.any()
        shift = answer.beta @ self._points @ machine.centre if is_moved else 0.0
        return answer.b + float(shift)


def contests(fit: Fit) -> list[Contest]:
    split, task = fit.split, task_of(fit.split.data)
    estimator, X = task.estimator(split, fit.settings), split.Z[split.train]
    stated = (
        one for y in task.targets(split, fit.settings) for one in subproblems(estimator, X, y)
    )
    return [Contest(fit, number, one) for number, one in enumerate(stated)]
