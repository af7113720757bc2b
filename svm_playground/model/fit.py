"""What training ends in: a `Fit` for one of the three tasks, or a `Failure`.

Pictures, numbers and exports are all read from one of these.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.metrics import r2_score
from sklearn.multiclass import OneVsRestClassifier

from svm_core import multiclass
from svm_core.arrays import Bools, Floats, Ints
from svm_core.machine import Machine
from svm_core.solver.solution import Status
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings

REST = -1  # in place of a class: all the others
ON_BOUNDARY = 1e-3  # the solver's tolerance: a point with a smaller |f| is no outlier
CLOSE = 0.25  # standard deviations of the target, within which two colours look alike


@dataclass(frozen=True, eq=False)
class Failure:
    """Why there is no model."""

    split: Split
    settings: ModelSettings
    message: str
    at_fault: tuple[int, ...] = ()  # positions of the points that rule out a hard margin
    hint: bool = False  # whether this is just a drawing that has barely begun


@dataclass(frozen=True, eq=False)
class Fit:
    """A trained model, for any task."""

    split: Split
    settings: ModelSettings
    model: Any  # an estimator of svm_core, or scikit-learn's one-vs-rest wrapper round one
    seconds: float

    @property
    def is_one_vs_rest(self) -> bool:
        return isinstance(self.model, OneVsRestClassifier)

    @cached_property
    def machines(self) -> list[Machine]:
        parts = self.model.estimators_ if self.is_one_vs_rest else [self.model]
        return [machine for part in parts for machine in part.machines_]

    @cached_property
    def support(self) -> Ints:
        """The support vectors' positions among all the points."""
        return self.split.train[np.unique(np.concatenate([m.rows for m in self.machines]))]

    @property
    def status(self) -> Status:
        failed = (m.status for m in self.machines if m.status is not Status.OPTIMAL)
        return next(failed, Status.OPTIMAL)

    def shown_machine(self, pair: int) -> int | None:
        """The machine that a picture shows, or None for the vote among all of them."""
        if len(self.machines) == 1:
            return 0
        return pair if 0 <= pair < len(self.machines) else None

    def members(self, machine: int) -> Bools:
        """The points that concern a machine."""
        return np.ones(len(self.split.data), dtype=bool)

    def differs_at(self, Z: Floats, machine: int | None) -> Bools:
        """The points whose prediction would change if they were moved to Z."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Classification(Fit):
    predicted: Ints  # for every point

    @property
    def wrong(self) -> Bools:
        return self.predicted != self.split.data.y

    @property
    def train_accuracy(self) -> float:
        return 1 - float(self.wrong[self.split.train].mean())

    @property
    def test_accuracy(self) -> float | None:
        is_test = self.split.is_test
        return 1 - float(self.wrong[is_test].mean()) if is_test.any() else None

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        """The two classes of each machine. Its f is positive for the second."""
        present = self.model.classes_.tolist()
        if self.is_one_vs_rest:
            return [(REST, label) for label in present]
        return [(present[a], present[b]) for a, b in multiclass.pairs(len(present))]

    @property
    def names(self) -> tuple[str, ...]:
        """Of the classes in `pairs`."""
        return (*self.split.data.classes, "the rest")

    def members(self, machine: int) -> Bools:
        return np.isin(self.split.data.y, self.pairs[machine]) | self.is_one_vs_rest

    def differs_at(self, Z: Floats, machine: int | None) -> Bools:
        if machine is None or len(self.machines) == 1:
            return self.model.predict(Z) != self.predicted
        f = self.machines[machine].decision
        return (f(Z) > 0) != (f(self.split.Z) > 0)


@dataclass(frozen=True, eq=False)
class Regression(Fit):
    f: Floats  # for every point, in the units that the model trains on

    def in_units(self, f: Floats) -> Floats:
        mean, scale = self.split.level
        return mean + scale * f

    @property
    def predicted(self) -> Floats:
        return self.in_units(self.f)

    @property
    def errors(self) -> Floats:
        return self.split.data.values - self.predicted

    @property
    def epsilon(self) -> float:
        """The tube's half-width, in the target's own units."""
        return float(self.model.epsilon_ * self.split.level[1])

    def r2(self, rows: Bools) -> float | None:
        return explained(self.split.data.values[rows], self.predicted[rows])

    def differs_at(self, Z: Floats, machine: int | None) -> Bools:
        change = self.in_units(self.machines[0].decision(Z)) - self.predicted
        return np.abs(change) > CLOSE * self.split.data.values.std()


@dataclass(frozen=True, eq=False)
class Outliers(Fit):
    f: Floats  # for every point

    @property
    def flagged(self) -> Bools:
        return is_outlier(self.f)

    @property
    def is_flat(self) -> bool:
        """Whether the optimum is w = 0 and b = 0, so that the sign of f is only rounding."""
        level = max(abs(self.machines[0].b), np.abs(self.f[self.split.train]).max())
        return self.status is Status.OPTIMAL and bool(level <= 2 * ON_BOUNDARY)

    def differs_at(self, Z: Floats, machine: int | None) -> Bools:
        return is_outlier(self.machines[0].decision(Z)) != self.flagged


def explained(actual: Floats, predicted: Floats) -> float | None:
    """R², the share of the variance that is explained, or None if there is none to explain."""
    return float(r2_score(actual, predicted)) if len(actual) and np.ptp(actual) else None


def is_outlier(f: Floats) -> Bools:
    return f < -ON_BOUNDARY
