"""Train one model on one split. Pictures, numbers and exports all come from its `Result`."""

import math
import time
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from svm_core import SVC, NotSeparableError, multiclass
from svm_core.arrays import Bools, Ints
from svm_core.base import Monitor
from svm_core.machine import Machine
from svm_core.solver.solution import Status
from svm_playground.analysis.split import Split
from svm_playground.settings import KERNEL_USES, ModelSettings

# The pages report a fit's status themselves. A filter for one call would not be thread-safe.
warnings.filterwarnings("ignore", category=ConvergenceWarning, module=__name__)


@dataclass(frozen=True, eq=False)
class Failure:
    """Why there is no model."""

    split: Split
    settings: ModelSettings
    message: str
    at_fault: tuple[int, ...] = ()  # positions of the points that rule out a hard margin
    hint: bool = False  # whether this is just a drawing that has barely begun


@dataclass(frozen=True, eq=False)
class Result:
    split: Split
    settings: ModelSettings
    model: SVC
    seconds: float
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

    @property
    def support(self) -> Ints:
        """The support vectors' positions among all the points."""
        return self.split.train[self.model.support_]

    @property
    def machines(self) -> list[Machine]:
        return self.model.machines_

    @property
    def pairs(self) -> list[tuple[int, int]]:
        """The two classes of each machine. Its f is positive for the second."""
        present = self.model.classes_.tolist()
        return [(present[a], present[b]) for a, b in multiclass.pairs(len(present))]

    @property
    def status(self) -> Status:
        failed = (m.status for m in self.machines if m.status is not Status.OPTIMAL)
        return next(failed, Status.OPTIMAL)

    def shown_machine(self, pair: int) -> int | None:
        """The machine that a picture shows, or None for the vote among all of them."""
        if len(self.machines) == 1:
            return 0
        return pair if 0 <= pair < len(self.machines) else None


Outcome = Result | Failure


def parameters(settings: ModelSettings) -> dict[str, Any]:
    """The estimator's arguments, leaving out those that the kernel ignores."""
    return {
        "kernel": settings.kernel,
        "C": math.inf if settings.hard_margin else settings.C,
        **{name: getattr(settings, name) for name in KERNEL_USES[settings.kernel]},
        **({"class_weight": "balanced"} if settings.balanced else {}),
        **({"solver": settings.solver} if settings.solver != "smo" else {}),
    }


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
        model = SVC(**parameters(settings)).fit(X, y, monitor=monitor)
        seconds = time.perf_counter() - start
        return Result(split, settings, model, seconds, model.predict(split.Z))
    except NotSeparableError as error:
        at_fault = tuple(split.train[error.rows].tolist())
        return Failure(split, settings, _why_no_margin(split, at_fault), at_fault)
    except ValueError as error:
        return Failure(split, settings, str(error))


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
