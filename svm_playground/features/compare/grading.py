"""Primal and dual values from coefficients alone, by the same code whoever found them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from svm_core import optimality, problems
from svm_core.arrays import Floats, Ints
from svm_core.plane import Plane
from svm_core.problems import Problem
from svm_core.solver.solution import Status
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS
from svm_playground.model.fit import Classification, Fit


class Answer(NamedTuple):
    """f(x) = sum beta_i K(x_i, x) + b"""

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
    """The problem of one of a fit's machines, which any solver may answer."""

    fit: Fit
    number: int  # of the machine

    @cached_property
    def rows(self) -> Ints:
        """Among the training rows."""
        return self.fit.members(self.number)[self.fit.split.train].nonzero()[0]

    @property
    def positions(self) -> Ints:
        """Of the same rows, among all the points."""
        return self.fit.split.train[self.rows]

    @cached_property
    def wanted(self) -> Floats:
        """Each row's side, -1 or +1, or its target."""
        fit, at = self.fit, self.positions
        if isinstance(fit, Classification):
            return np.where(fit.split.data.y[at] == fit.pairs[self.number][1], 1.0, -1.0)
        return fit.split.targets[at]

    @cached_property
    def weights(self) -> Floats:
        fit = self.fit
        if not (isinstance(fit, Classification) and fit.settings.balanced):
            return np.ones(len(self.rows))
        labels = self.wanted if fit.is_one_vs_rest else fit.split.data.y[fit.split.train]
        return compute_sample_weight("balanced", labels)[self.rows]

    @property
    def problem(self) -> Problem:
        """Built anew each time, because all the pairs' copies of the points would fill memory."""
        settings, task, y = self.fit.settings, self.fit.split.data.task, self.wanted
        kernel, X = self.fit.machines[self.number].kernel, self._points
        if task == OUTLIERS:
            return problems.one_class(kernel, X, self.weights, settings.nu)
        if task == REGRESS and settings.by_nu:
            return problems.nu_regression(kernel, X, y, settings.C * self.weights, settings.nu)
        if task == REGRESS:
            return problems.regression(kernel, X, y, settings.C * self.weights, settings.epsilon)
        if settings.by_nu:
            return problems.nu_classification(kernel, X, y, self.weights, settings.nu)
        C = math.inf if settings.hard_margin else settings.C
        return problems.classification(kernel, X, y, C * self.weights)

    def our_answer(self) -> Answer:
        machine, beta = self.fit.machines[self.number], np.zeros(len(self.fit.split.train))
        beta[machine.rows] = machine.beta
        return Answer(beta[self.rows], machine.b, machine.steps, machine.status is Status.OPTIMAL)

    def on_plane(self, answer: Answer, plane: Plane) -> Floats:
        used, machine = answer.beta != 0, self.fit.machines[self.number]
        plane = replace(plane, origin=plane.origin - machine.centre)
        beta, vectors = answer.beta[used], self._points[used]
        return machine.kernel.sum_on_plane(beta, vectors, plane, self._offset(answer))

    def grade(self, answer: Answer) -> Grade:
        problem, settings, task = self.problem, self.fit.settings, self.fit.split.data.task
        beta, b, X, used = answer.beta, self._offset(answer), self._points, answer.beta != 0
        sums = problem.kernel.weighted_sum(beta[used], X[used], X)
        f, offsets = sums + b, np.array([b])
        if task == REGRESS:  # Each point is there twice, once for each wall of the tube.
            beta, sums = np.r_[beta.clip(min=0), beta.clip(max=0)], np.tile(sums, 2)
            if settings.by_nu:  # LIBSVM keeps its tube to itself, so each f gets its best one.
                tube = np.quantile(abs(self.wanted - f), 1 - settings.nu, method="inverted_cdf")
                offsets = b + np.array([tube, -tube])
        elif task == CLASSIFY and settings.by_nu:  # Undo the division that put the margin at 1.
            level = np.abs(problem.start).sum() / np.abs(beta).sum()
            beta, sums, offsets = level * beta, level * sums, level * np.array([b - 1, b + 1])
        residual = problem.target - sums
        gap = optimality.duality_gap(problem, beta, residual, offsets)
        gap += offsets @ np.bincount(problem.group, problem.start - beta)  # any nu left unspent
        return Grade(f, optimality.dual_value(problem, beta, residual), max(float(gap), 0.0))

    @property
    def _points(self) -> Floats:
        return self.fit.split.Z[self.positions] - self.fit.machines[self.number].centre

    def _offset(self, answer: Answer) -> float:
        """b for the centred points. Only the linear kernel notices a centre."""
        machine = self.fit.machines[self.number]
        shift = answer.beta @ self._points @ machine.centre if machine.is_linear else 0.0
        return answer.b + float(shift)
