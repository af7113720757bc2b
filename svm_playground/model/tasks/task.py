"""The one interface of all tasks: which data suits a task, and how its model is trained."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import numpy as np

from svm_core.arrays import Floats
from svm_core.problems import Problem
from svm_core.progress import Monitor
from svm_playground.data.dataset import OUTLIERS, DataError, Dataset
from svm_playground.data.joining import joined
from svm_playground.data.reading.column import Column
from svm_playground.data.real_tables import REAL_TABLES, load_real_table
from svm_playground.data.toys import TOYS
from svm_playground.data.upload import Upload
from svm_playground.model.chosen_kernel import tested_kernel
from svm_playground.model.fits.fit import Answers, Fit
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings

F = TypeVar("F", bound=Fit)


class Task(ABC, Generic[F]):
    name: ClassVar[str]  # in links
    stored_name: ClassVar[str]  # in saved models
    estimators: ClassVar[tuple[Any, Any]]  # without nu, and with it
    fit_class: type[F]
    class_counts: ClassVar[range] = range(1)  # that a model may have
    fallbacks: ClassVar[tuple[str, ...]] = (OUTLIERS,)  # tasks for a table that cannot serve it

    # Data

    def datasets(self) -> list[str]:
        """Return the names of the built-in data that suit this task."""
        return [name for name, source in (TOYS | REAL_TABLES).items() if source.task == self.name]

    def real_table(self, name: str) -> Dataset:
        return load_real_table(name)

    @abstractmethod
    def table_data(self, table: Upload) -> Dataset:
        """Raises DataError if the table cannot serve."""

    @abstractmethod
    def suits(self, table: Upload) -> bool:
        """Return False if the table's label plainly calls for another task."""

    def with_label(self, table: Upload) -> Upload:
        """Return the table with the label that suits this task, unless one has been chosen."""
        return table.with_guessed_label()

    def label_column(self, table: Upload) -> Column | None:
        """Return the column that the model predicts."""
        return table.label_column

    def with_test_rows(self, table: Upload) -> Upload:
        """Put the rows of the test file beneath the table. Raises DataError if they do not fit."""
        return joined(table, as_classes=False)

    def classes(self, data: Dataset) -> tuple[str, ...]:
        """Return the classes that the model tells apart."""
        return ()

    def shaped(self, data: Dataset, cut: str, groups: str) -> Dataset:
        """Make other classes from the label. Raises DataError if that cannot be done."""
        raise DataError("Only a numeric label can be cut, and only classes be regrouped.")

    # Settings

    @abstractmethod
    def knobs(self, model: ModelSettings) -> tuple[str, ...]:
        """Return the settings that say how much slack the machine allows."""

    @abstractmethod
    def switches(self, model: ModelSettings) -> tuple[str, ...]:
        """Return the other settings that have an effect, apart from the kernel's."""

    def parameters(self, model: ModelSettings) -> dict[str, Any]:
        """Return the estimator's arguments, without those that the kernel and the task ignore."""
        names = ("kernel", *self.knobs(model), *model.kernel_record.uses)
        return {name: getattr(model, name) for name in names}

    def has_hard_margin(self, model: ModelSettings) -> bool:
        return self.parameters(model).get("C") == math.inf

    def controls(self, model: ModelSettings) -> set[str]:
        """Return the names of all the settings that have an effect."""
        names = {*self.knobs(model), *self.switches(model), *model.kernel_record.uses}
        unused = {"C"} if self.has_hard_margin(model) else set()
        return (names | {"standardise", "features", "kernel"}) - unused

    def largest_nu(self, split: Split, model: ModelSettings) -> float:
        return 1.0

    # Training

    def estimator(self, split: Split, model: ModelSettings) -> Any:
        """Raises DataError if a typed formula cannot serve these points."""
        typed = {"kernel": tested_kernel(split, model)} if model.is_typed else {}
        return self.estimators[model.by_nu](**self.parameters(model) | typed)

    def targets(self, split: Split, model: ModelSettings) -> list[Any]:
        """Return the training rows' y, for each estimator that has to be fitted."""
        return [split.targets[split.train]]

    def train(self, split: Split, model: ModelSettings, monitor: Monitor) -> F:
        """Raises ValueError where the estimator does."""
        start = time.perf_counter()
        estimator = self._fitted(split, model, monitor)
        return self.fit_class.of(split, model, estimator, time.perf_counter() - start)

    def _fitted(self, split: Split, model: ModelSettings, monitor: Monitor) -> Any:
        (y,) = self.targets(split, model)
        return self.estimator(split, model).fit(split.Z[split.train], y, monitor=monitor)

    def dual_point(
        self, problem: Problem, model: ModelSettings, beta: Floats, sums: Floats, b: float
    ) -> tuple[Floats, Floats, Floats]:
        """Turn a machine's beta, K beta and b into the dual problem's variables and offsets."""
        return beta, sums, np.array([b])

    # Answers

    def combine(self, decisions: Iterable[Floats], classes: int, strategy: str) -> Floats:
        """Turn the f of each machine into the model's decision."""
        return next(iter(decisions))

    @abstractmethod
    def answers(self, decisions: Floats, classes: int) -> Answers:
        """Turn decisions into answers. A class is a position among those that training saw."""

    def fold_answers(self, split: Split, decisions: Floats) -> tuple[Answers, Floats]:
        """Return several models' answers as a `Fit` gives them, and their rankings, if any."""
        return self.answers(decisions, 0), decisions[:, :0]

    def predicted(self, split: Split, answers: Answers) -> Answers:
        """Return a fit's answers in the form of the data's `actual`."""
        return answers

    def answers_of(self, estimator: Any, Z: Floats) -> Answers:
        """Return the answers of a fitted estimator, ours or scikit-learn's."""
        return estimator.predict(Z)

    @abstractmethod
    def spell(self, answers: Answers, classes: Sequence[str]) -> Any:
        """Return the answers as a table shows them: as text, or as numbers."""
