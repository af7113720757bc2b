"""A trained model with its preprocessing: all that it takes to predict the rows of a new table."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.arrays import Floats, Ints
from svm_core.kernels import tiles
from svm_core.machine import Machine
from svm_core.machines import Machines
from svm_core.pauses import paced
from svm_core.points import Points, values
from svm_core.solver.solution import Status
from svm_playground.data.dataset import DataError, Feature, Question
from svm_playground.data.reading.table import Options
from svm_playground.data.texts import Texts
from svm_playground.data.wording import in_rows, listed
from svm_playground.model.calibration import Calibration
from svm_playground.model.chosen_kernel import kernel_of
from svm_playground.model.fits.fit import Answers, Fit
from svm_playground.model.preparation import Preparation
from svm_playground.model.split import Split, TargetLevel
from svm_playground.model.tasks import task_of
from svm_playground.model.tasks.task import Task
from svm_playground.settings import ModelSettings

BATCH = 2**23  # Values worked on at a time, so that a long table needs little memory.


@dataclass(frozen=True, eq=False)
class SavedMachine:
    """This holds what a file keeps of a `Machine`."""

    support: Ints  # positions in the model's `vectors`
    beta: Floats
    centre: Floats
    offset: float
    converged: bool


@dataclass(frozen=True, eq=False)
class SavedModel:
    label: str
    classes: tuple[str, ...]
    features: tuple[Feature, ...]  # with only the categories that training saw
    preparation: Preparation
    settings: ModelSettings
    vectors: Points  # the support vectors, prepared. The machines share them.
    machines: tuple[SavedMachine, ...]  # in the order of `multiclass.pairs`, or of the classes
    training_rows: int
    task: Task[Any]
    level: TargetLevel  # turns a regression's f into its prediction
    decimal: str = "."  # the mark in the file that it was trained on
    question: Question = Question()  # noqa: RUF009
    threshold: float = 0.0  # Of two classes, the second is predicted where f is above it.
    calibration: Calibration | None = None

    @classmethod
    def of(
        cls, fit: Fit, decimal: str = ".", calibration: Calibration | None = None
    ) -> "SavedModel":
        split, machines = fit.split, []
        for m in fit.machines:
            support = np.searchsorted(fit.support, split.train[m.rows])
            machines.append(
                SavedMachine(support, m.beta, m.centre, m.offset, m.status is Status.OPTIMAL)
            )
        features, categories = split.preparation.categories.without_unseen(split.data.features)
        return cls(
            split.data.label,
            fit.classes,
            features,
            replace(split.preparation, categories=categories),
            replace(fit.settings, strategy="ovr" if fit.is_one_vs_rest else "ovo"),
            split.Z[fit.support],
            tuple(machines),
            len(split.train),
            task_of(split.data),
            split.level,
            decimal,
            _trained_part(split.data.question, split.trained_classes),
            fit.threshold,
            calibration,
        )

    def for_rows_of(self, split: Split) -> "SavedModel":
        """Return the same model, for rows with the categories of the split that it trained on."""
        return replace(self, features=split.data.features, preparation=split.preparation)

    def for_texts(self, texts: Texts) -> "SavedModel":
        """Return the same model, for rows whose keys stand for these texts."""
        preparation = self.preparation.for_texts(texts)
        return self if preparation is self.preparation else replace(self, preparation=preparation)

    @property
    def converged(self) -> bool:
        return all(machine.converged for machine in self.machines)

    @property
    def megabytes(self) -> float:
        return values(self.vectors).nbytes / 1e6

    @property
    def usual_reading(self) -> Options:
        """Return the options that settle doubts in a file that the model is to predict."""
        return Options(decimal="," if self.decimal == "," else None)

    def decide(self, X: Floats) -> Floats:
        """Return f, or with several classes a score for each.

        A regression's is in the label's units.
        """
        widest = max(self.vectors.shape[1], len(self.machines))
        batches = (X[rows] for rows in tiles(widest, max(len(X), 1), BATCH))
        parts = [
            self.task.combine(self.machine_values(batch), len(self.classes), self.settings.strategy)
            for batch in batches
        ]
        decisions = np.concatenate(parts)
        return decisions if self.classes else self.level.in_units(decisions)

    def beyond(self, X: Floats) -> NDArray[np.object_]:
        """Name for each row the columns in which it lies far outside the training rows, if any."""
        numbers, found = self.preparation.numbers, np.full(len(X), "", object)
        names = np.array([self.features[k].column for k in numbers.columns], object)
        for row in np.flatnonzero((is_beyond := numbers.are_beyond(X)).any(axis=1)):
            found[row] = listed(names[is_beyond[row]].tolist(), shown=3)
        return found

    def probabilities(self, X: Floats, decisions: Floats) -> Floats:
        """Return the chance of the second class. Far outside the training rows it is unknown."""
        assert self.calibration
        is_beyond = self.preparation.numbers.are_beyond(X).any(axis=1)
        return np.where(is_beyond, np.nan, self.calibration.probability(decisions))

    def answers(self, decisions: Floats) -> Answers:
        return self.task.answers(decisions - self.threshold, len(self.classes))

    def machine_values(self, X: Floats) -> Floats:
        """Return each machine's f, shaped (machines, rows), by the code that the estimator uses."""
        if not len(X):
            return np.empty((len(self.machines), 0))
        with np.errstate(all="ignore"):
            Z = self.preparation.apply(np.ascontiguousarray(X))
            f = np.vstack([np.hstack(list(part.decisions(Z))) for part in paced(self._estimators)])
        if not (np.abs(f) < 1e300).all():
            typed = ", or its formulas have no value for them" if self.settings.is_typed else ""
            raise DataError(
                f"Some numbers in this table are too large for the model{typed}. "
                "Check that they are in the units it was trained on."
            )
        return f

    @cached_property
    def whole_machines(self) -> list[Machine]:
        kernel = kernel_of(self.settings)
        return [
            Machine(kernel, m.centre, self.vectors, m.support, m.beta, m.offset, rows=m.support)
            for m in self.machines
        ]

    @cached_property
    def _estimators(self) -> list[Machines]:
        """Return the machines of each estimator. One against the rest has one for each class."""
        if self.settings.strategy == "ovr" and len(self.classes) > 2:
            return [Machines.of([machine], classes=2) for machine in paced(self.whole_machines)]
        return [Machines.of(self.whole_machines, len(self.classes))]


def beyond_notes(beyond: NDArray[np.object_], rows: Ints) -> list[str]:
    """Write a note on the rows that `SavedModel.beyond` has marked, if there are any."""
    if not (marked := beyond != "").any():
        return []
    return [
        f"Far outside the training rows, so the answer cannot be trusted: {in_rows(rows[marked])}."
    ]


def _trained_part(question: Question, classes: Ints) -> Question:
    members = question.members and tuple(question.members[k] for k in classes)
    return question._replace(members=members)
