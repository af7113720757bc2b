"""Train one model on one split. Pictures, numbers and exports all come from its `Fit`."""

import math
import re
import time
import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.exceptions import ConvergenceWarning
from sklearn.multiclass import OneVsRestClassifier

from svm_core import SVC, SVR, NotSeparableError, NuSVC, NuSVR, OneClassSVM, multiclass
from svm_core.arrays import Bools, Floats, Ints
from svm_core.base import Monitor
from svm_core.machine import Machine
from svm_core.solver.solution import Status
from svm_playground.analysis.split import Split
from svm_playground.data.dataset import CLASSIFY, OUTLIERS, REGRESS
from svm_playground.settings import KERNEL_USES, ModelSettings, knobs

REST = -1  # in place of a class: all the others
# Each task's estimator, without nu and with it.
ESTIMATORS = {CLASSIFY: (SVC, NuSVC), REGRESS: (SVR, NuSVR), OUTLIERS: (OneClassSVM, OneClassSVM)}

# The pages report a fit's status themselves. A filter for one call would not be thread-safe.
warnings.filterwarnings(
    "ignore", category=ConvergenceWarning, module="svm_playground|sklearn.multiclass"
)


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
class Result(Fit):
    """A classifier."""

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


Outcome = Result | Failure


def parameters(settings: ModelSettings, task: str = CLASSIFY) -> dict[str, Any]:
    """The estimator's arguments, leaving out those that the kernel and the task ignore."""
    names = ("kernel", *knobs(settings, task), *KERNEL_USES[settings.kernel])
    arguments = {name: getattr(settings, name) for name in names}
    if task == CLASSIFY and settings.balanced:
        arguments["class_weight"] = "balanced"
    if task == CLASSIFY and not settings.by_nu:
        arguments |= {"C": math.inf} if settings.hard_margin else {}
        arguments |= {"solver": settings.solver} if settings.solver != "smo" else {}
    return arguments


def estimator(settings: ModelSettings, task: str = CLASSIFY) -> Any:
    return ESTIMATORS[task][settings.by_nu](**parameters(settings, task))


def _classifier(settings: ModelSettings, X: Floats, y: Ints, monitor: Monitor | None) -> Any:
    if settings.strategy == "ovo" or len(np.unique(y)) == 2:
        return estimator(settings).fit(X, y, monitor=monitor)
    with config_context(enable_metadata_routing=True):  # so that the wrapper passes `monitor` on
        wrapper = OneVsRestClassifier(estimator(settings).set_fit_request(monitor=True))
        return wrapper.fit(X, y, monitor=monitor)


def train(split: Split, settings: ModelSettings, monitor: Monitor | None = None) -> Outcome:
    X, y = split.Z[split.train], split.data.y[split.train]
    if not len(y):
        return Failure(
            split, settings, "Nothing to learn from yet. Add points of two classes.", hint=True
        )
    if (y == y[0]).all():
        return Failure(
            split, settings, "One class so far. Add a point of another class.", hint=True
        )
    if (X[0] == X).all():
        message = "All the points lie on one spot: the features do not vary. Move or add a point."
        return Failure(split, settings, message, hint=True)
    start = time.perf_counter()
    try:
        model = _classifier(settings, X, y, monitor)
        seconds = time.perf_counter() - start
        return Result(split, settings, model, seconds, model.predict(split.Z))
    except NotSeparableError as error:
        at_fault = tuple(split.train[error.rows].tolist())
        return Failure(split, settings, _why_no_margin(split, at_fault), at_fault)
    except ValueError as error:
        return Failure(split, settings, reason(error))


def reason(error: ValueError) -> str:
    """An estimator's refusal, with the symbol that the sidebar uses."""
    return re.sub(r"\bnu\b", "ν", str(error))


def _why_no_margin(split: Split, at_fault: tuple[int, ...]) -> str:
    first, second = at_fault[:2]
    if np.array_equal(split.Z[first], split.Z[second]):
        one, other = sorted(split.data.rows[[first, second]])
        return (
            f"No hard margin exists: rows {one} and {other} are twins, the same point with "
            "different labels. Move one, or use a soft margin."
        )
    return (
        "No hard margin exists: with this kernel, the marked points cannot all be kept on their "
        "own sides. Use a soft margin, or a more flexible kernel."
    )
