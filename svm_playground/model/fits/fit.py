"""What training ends in: a `Fit`, or a `Failure`. Pictures, numbers and exports all read these."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.multiclass import OneVsRestClassifier

from svm_core.arrays import Bools, Floats, Ints
from svm_core.machine import Machine
from svm_core.solver.solution import Status
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings, Wanted

Answers = NDArray[Any]  # for each point its class, its f, or whether it is an outlier


@dataclass(frozen=True, eq=False)
class Failure:
    """This says why there is no model."""

    split: Split
    settings: ModelSettings
    message: str
    at_fault: tuple[int, ...] = ()  # positions of the points that rule out a hard margin
    hint: bool = False  # whether this is just a drawing with too few points
    wanted: Wanted | None = None  # settings that give a model, where the cause shows them


@dataclass(frozen=True, eq=False)
class Fit:
    """This is a trained model. Each task has a subclass."""

    split: Split
    settings: ModelSettings
    model: Any  # an estimator of svm_core, a one-vs-rest wrapper round one, or a `CopiedModel`
    seconds: float
    answers: Answers
    threshold: float = field(default=0.0, kw_only=True)  # the value of f at the boundary

    @classmethod
    def of(cls, split: Split, settings: ModelSettings, model: Any, seconds: float) -> Self:
        """Ask an estimator that was trained on the split for its answer at every point."""
        raise NotImplementedError

    @property
    def predicted(self) -> Answers:
        """Return the answers, in the form of the data's `actual`."""
        return self.answers

    @property
    def ranking(self) -> Floats | None:
        """With two classes, return every point's f.

        The higher it is, the likelier is the second class.
        """
        return None

    def at_threshold(self, threshold: float) -> Self:
        """Return the same machine with its boundary moved. Only a model of two classes has one."""
        return self

    @property
    def is_one_vs_rest(self) -> bool:
        return isinstance(self.model, OneVsRestClassifier)

    @cached_property
    def machines(self) -> list[Machine]:
        parts = self.model.estimators_ if self.is_one_vs_rest else [self.model]
        return [machine for part in parts for machine in part.machines_]

    @cached_property
    def support(self) -> Ints:
        """Return the support vectors' positions among all the points."""
        rows = np.unique(np.concatenate([machine.rows for machine in self.machines]))
        return self.split.train[rows[rows >= 0]]  # See `CopiedModel` for a negative row.

    def alphas(self, machine: int) -> Floats:
        """Return every point's alpha in one machine."""
        alpha, chosen = np.zeros(len(self.split.data)), self.machines[machine]
        is_here = chosen.rows >= 0
        alpha[self.split.train[chosen.rows[is_here]]] = np.abs(chosen.beta[is_here])
        return alpha

    @property
    def status(self) -> Status:
        failed = (m.status for m in self.machines if m.status is not Status.OPTIMAL)
        return next(failed, Status.OPTIMAL)

    @property
    def classes(self) -> tuple[str, ...]:
        """Return the names of the classes that training saw."""
        return ()

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """Return the two sides of each machine, as classes or as colours.

        f is positive for the second.
        """
        return [(1, 0)]

    def shown_machine(self, pair: int) -> int | None:
        """Return the machine that a picture shows, or None for the vote among all of them."""
        if len(self.machines) == 1:
            return 0
        return pair if 0 <= pair < len(self.machines) else None

    def one_machine(self, pair: int) -> int:
        """Return the machine for a picture that cannot show a vote."""
        machine = self.shown_machine(pair)
        return self.most_confused if machine is None else machine

    @property
    def most_confused(self) -> int:
        """Return the machine whose two sides are most often taken for each other."""
        return 0

    def has_value_at(self, Z: Floats) -> Bools:
        """Tell where f has a value. Away from the data, a typed formula may have none."""
        if not self.settings.is_typed:
            return np.ones(len(Z), dtype=bool)
        kernel, support = self.machines[0].kernel, self.split.Z[self.support]
        return np.isfinite(kernel.weighted_sum(np.ones(len(support)), support, Z))

    def members(self, machine: int) -> Bools:
        """Return the points that concern a machine."""
        return np.ones(len(self.split.data), dtype=bool)

    def nu_shares(self, machine: int) -> tuple[float, float]:
        """Return the two shares of a machine's training points that nu lies between."""
        chosen, weights = self.machines[machine], self._nu_weights(machine)
        weights /= weights.sum()
        return float(weights[chosen.bounded].sum()), float(weights[chosen.rows].sum())

    def differs_at(self, Z: Floats, machine: int | None, rows: slice) -> Bools:
        """Tell for some rows whether their prediction would change if they were moved to Z."""
        raise NotImplementedError

    def hidden_classes(self, differs: Bools) -> list[str]:
        """Name the classes that some rows are given, none of which stands on that colour."""
        return []

    def _nu_weights(self, machine: int) -> Floats:
        return self.members(machine)[self.split.train].astype(float)
