"""The task of finding the points that are unlike the rest."""

from collections.abc import Sequence
from typing import Any

from svm_core import OneClassSVM
from svm_core.arrays import Floats
from svm_playground.data.dataset import OUTLIERS, Dataset, named
from svm_playground.data.reading.column import Column
from svm_playground.data.reading.to_dataset import without_label
from svm_playground.data.real_tables import REAL_TABLES, load_real_table
from svm_playground.data.upload import Upload
from svm_playground.model.fits.fit import Answers
from svm_playground.model.fits.outliers import Outliers, is_outlier
from svm_playground.model.tasks.task import Task
from svm_playground.settings import ModelSettings


class FindOutliers(Task[Outliers]):
    name, stored_name, estimators = OUTLIERS, "outliers", (OneClassSVM, OneClassSVM)
    fit_class, fallbacks = Outliers, ()

    def datasets(self) -> list[str]:
        """Any real table can be searched, with its label left out."""
        return [*super().datasets(), *REAL_TABLES]

    def real_table(self, name: str) -> Dataset:
        return load_real_table(name).unlabelled()

    def table_data(self, table: Upload) -> Dataset:
        return without_label(table.columns, table.rows, table.notes)

    def suits(self, table: Upload) -> bool:
        return True

    def with_label(self, table: Upload) -> Upload:
        return table.with_guessed_label(is_needed=False)

    def label_column(self, table: Upload) -> Column | None:
        return None

    def knobs(self, model: ModelSettings) -> tuple[str, ...]:
        return ("nu",)

    def switches(self, model: ModelSettings) -> tuple[str, ...]:
        return ()

    def answers(self, decisions: Floats, classes: int) -> Answers:
        return is_outlier(decisions)

    def answers_of(self, estimator: Any, Z: Floats) -> Answers:
        return is_outlier(estimator.decision_function(Z))

    def spell(self, answers: Answers, classes: Sequence[str]) -> Any:
        return named(("inlier", "outlier"), answers)
