"""The task of predicting a class."""

import math
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from sklearn import config_context
from sklearn.multiclass import OneVsRestClassifier

from svm_core import SVC, NuSVC, checks, multiclass
from svm_core.arrays import Floats
from svm_core.problems import Problem
from svm_core.progress import Monitor
from svm_playground.data.dataset import CLASSIFY, Dataset, named
from svm_playground.data.joining import joined
from svm_playground.data.questions import cut_in_two, regrouped
from svm_playground.data.reading.label import is_measurement
from svm_playground.data.upload import Upload
from svm_playground.model.fits.classification import (
    Classification,
)
from svm_playground.model.fits.fit import Answers
from svm_playground.model.split import Split
from svm_playground.model.tasks.task import Task
from svm_playground.settings import ModelSettings


class Classify(Task[Classification]):
    name, stored_name, estimators = CLASSIFY, "classification", (SVC, NuSVC)
    fit_class, class_counts = Classification, range(2, sys.maxsize)

    def table_data(self, table: Upload) -> Dataset:
        return table.dataset

    def suits(self, table: Upload) -> bool:
        return table.label_column is None or not is_measurement(table.label_column)

    def with_test_rows(self, table: Upload) -> Upload:
        return joined(table, as_classes=True)

    def classes(self, data: Dataset) -> tuple[str, ...]:
        return data.classes

    def shaped(self, data: Dataset, cut: str, groups: str) -> Dataset:
        if bool(cut) == (data.target is None):
            return super().shaped(data, cut, groups)
        return cut_in_two(data, cut) if cut else regrouped(data, groups)

    def knobs(self, model: ModelSettings) -> tuple[str, ...]:
        return ("nu",) if model.by_nu else ("C",)

    def switches(self, model: ModelSettings) -> tuple[str, ...]:
        with_C = () if model.by_nu else ("hard_margin", "solver")
        return "by_nu", "balanced", "strategy", *with_C

    def parameters(self, model: ModelSettings) -> dict[str, Any]:
        arguments = super().parameters(model)
        if model.balanced:
            arguments["class_weight"] = "balanced"
        if model.hard_margin and not model.by_nu:
            arguments["C"] = math.inf
        if model.solver != "smo" and not model.by_nu:
            arguments["solver"] = model.solver
        return arguments

    def largest_nu(self, split: Split, model: ModelSettings) -> float:
        return checks.largest_nu(_class_sizes(split, model))

    def targets(self, split: Split, model: ModelSettings) -> list[Any]:
        y = split.data.y[split.train]
        if is_one_vs_rest(split, model):
            return [(y == label).astype(np.intp) for label in split.trained_classes]
        return [y]

    def _fitted(self, split: Split, model: ModelSettings, monitor: Monitor) -> Any:
        if not is_one_vs_rest(split, model):
            return super()._fitted(split, model, monitor)
        if model.by_nu:  # Check all the machines now, so that the message suits every one.
            checks.check_nu_is_feasible(model.nu, _class_sizes(split, model))
        with config_context(enable_metadata_routing=True):  # so that `monitor` is passed on
            estimator = self.estimator(split, model).set_fit_request(monitor=True)
            wrapper = OneVsRestClassifier(estimator)
            return wrapper.fit(split.Z[split.train], split.data.y[split.train], monitor=monitor)

    def dual_point(
        self, problem: Problem, model: ModelSettings, beta: Floats, sums: Floats, b: float
    ) -> tuple[Floats, Floats, Floats]:
        """With nu, undo the division that put the margin at 1."""
        if not model.by_nu:
            return super().dual_point(problem, model, beta, sums, b)
        level = np.abs(problem.start).sum() / np.abs(beta).sum()
        return level * beta, level * sums, level * np.array([b - 1, b + 1])

    def combine(self, decisions: Iterable[Floats], classes: int, strategy: str) -> Floats:
        """With two classes that is f. With more, it is a score for each, on a last axis."""
        if classes == 2:
            return next(iter(decisions))
        if strategy == "ovr":
            return np.stack(list(decisions), axis=-1)
        return multiclass.class_scores(decisions, classes)

    def answers(self, decisions: Floats, classes: int) -> Answers:
        return (decisions > 0).astype(np.intp) if classes == 2 else decisions.argmax(axis=-1)

    def fold_answers(self, split: Split, decisions: Floats) -> tuple[Answers, Floats]:
        trained = split.trained_classes
        rankings = decisions if len(split.data.classes) == 2 else np.empty((len(decisions), 0))
        return trained[self.answers(decisions, len(trained))], rankings

    def spell(self, answers: Answers, classes: Sequence[str]) -> Any:
        return named(classes, answers)


def is_one_vs_rest(split: Split, model: ModelSettings) -> bool:
    return model.strategy == "ovr" and len(split.trained_classes) > 2


def _class_sizes(split: Split, model: ModelSettings) -> Floats:
    """The least even pair of these is the least even contest."""
    sizes = np.unique(split.data.y[split.train], return_counts=True)[1].astype(float)
    if model.balanced or len(sizes) < 2:
        return np.ones(2)
    return np.array([sizes.min(), sizes.sum() - sizes.min()]) if model.strategy == "ovr" else sizes
