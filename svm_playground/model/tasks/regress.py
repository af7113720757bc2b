"""The task of predicting a number."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from svm_core import SVR, NuSVR
from svm_core.arrays import Floats
from svm_core.problems import Problem
from svm_playground.data.dataset import REGRESS, Dataset
from svm_playground.data.reading.to_dataset import with_target
from svm_playground.data.upload import Upload
from svm_playground.model.fits.fit import Answers
from svm_playground.model.fits.regression import Regression
from svm_playground.model.giveaways import giveaways
from svm_playground.model.split import Split
from svm_playground.model.tasks.task import Task
from svm_playground.settings import ModelSettings


class Regress(Task[Regression]):
    name, stored_name, estimators = REGRESS, "regression", (SVR, NuSVR)
    fit_class = Regression

    def table_data(self, table: Upload) -> Dataset:
        data = with_target(table.columns, table.rows, table.notes)
        return replace(data, giveaways=giveaways(data.without(lambda feature: feature.date)))

    def suits(self, table: Upload) -> bool:
        return table.label_column is None or table.label_column.is_numeric

    def knobs(self, model: ModelSettings) -> tuple[str, ...]:
        return "C", "nu" if model.by_nu else "epsilon"

    def switches(self, model: ModelSettings) -> tuple[str, ...]:
        return ("by_nu",)

    def dual_point(
        self, problem: Problem, model: ModelSettings, beta: Floats, sums: Floats, b: float
    ) -> tuple[Floats, Floats, Floats]:
        """Each point is there twice, once for each wall of the tube."""
        offsets = np.array([b])
        if model.by_nu:  # LIBSVM does not report its tube, so each f gets its best one.
            errors = abs(problem.target[: len(sums)] - sums - b)
            tube = np.quantile(errors, 1 - model.nu, method="inverted_cdf")
            offsets = b + np.array([tube, -tube])
        return np.r_[beta.clip(min=0), beta.clip(max=0)], np.tile(sums, 2), offsets

    def answers(self, decisions: Floats, classes: int) -> Answers:
        return decisions

    def predicted(self, split: Split, answers: Answers) -> Answers:
        return split.level.in_units(answers)

    def spell(self, answers: Answers, classes: Sequence[str]) -> Any:
        return answers
