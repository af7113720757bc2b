"""Data whose rows are divided into training rows and test rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import issparse
from sklearn.utils.sparsefuncs import mean_variance_axis

from svm_core.arrays import Bools, Floats, Ints
from svm_core.points import Points
from svm_playground.data.dataset import Dataset
from svm_playground.data.wording import quoted
from svm_playground.model.column_kinds.logarithms import floor_for, logged, unlogged
from svm_playground.model.preparation import Preparation, is_sparse
from svm_playground.model.ranges import Draws

SKEWED_LABEL = 1.0


class TargetLevel(NamedTuple):
    """The model sees a target as (target − mean) / scale, perhaps after a logarithm."""

    mean: float = 0.0
    scale: float = 1.0
    log_floor: float = 0.0

    @classmethod
    def learn(cls, targets: Floats, standardise: bool, may_log: bool = False) -> "TargetLevel":
        floor = floor_for(targets, SKEWED_LABEL) if may_log else 0.0
        if not standardise:
            return cls(log_floor=floor)
        values = logged(targets, floor)
        return cls(float(values.mean()), float(values.std()) if np.ptp(values) else 1.0, floor)

    def for_model(self, targets: Floats) -> Floats:
        return (logged(targets, self.log_floor) - self.mean) / self.scale

    def in_units(self, f: Floats) -> Floats:
        return unlogged(self.mean + self.scale * f, self.log_floor)


@dataclass(frozen=True, eq=False)
class Split:
    """This is data that is ready to train on."""

    data: Dataset
    is_test: Bools
    standardised: bool
    preparation: Preparation
    usual_target: tuple[float, float]  # its mean and standard deviation in training
    level: TargetLevel
    notes: tuple[str, ...] = ()
    is_sample: bool = False  # whether rows of a long table were left out
    is_drawn: bool = False  # whether every point was drawn, so that none can be a test point

    @classmethod
    def of(cls, data: Dataset, is_test: Bools, standardise: bool) -> "Split":
        preparation = Preparation.learn(data.X[~is_test], data, standardise)
        known = data.values[~is_test] if not is_test.all() else np.zeros(1)
        usual, level = (
            TargetLevel.learn(known, True),
            TargetLevel.learn(known, standardise, data.log_label),
        )
        return cls(data, is_test, standardise, preparation, usual[:2], level)

    @cached_property
    def train(self) -> Ints:
        return (~self.is_test).nonzero()[0]

    @cached_property
    def trained_classes(self) -> Ints:
        """Return the classes that have a training row."""
        return np.unique(self.data.y[self.train])

    @property
    def scored(self) -> Bools:
        """Return the test rows, or the training rows if there are none."""
        return self.is_test if self.is_test.any() else ~self.is_test

    @cached_property
    def draws(self) -> Draws:
        """Return the draws of the rows that are scored."""
        return Draws(self.data.draws(self.scored))

    @cached_property
    def tested_on(self) -> str:
        """Say what an upload is tested on, such as "on 10 patients that it has not seen"."""
        grouping, data = self.data.grouping, self.data
        if grouping is None or not self.is_test.any():
            return ""
        if data.test_file:
            return f"on the new rows of {quoted(data.test_file.name)}"
        return grouping.tested_on(data.rows[self.is_test])

    @cached_property
    def Z(self) -> Points:
        """Return every row as the model sees it. Words or many categories make it sparse."""
        return self.preparation.apply(self.data.X)

    @cached_property
    def spots(self) -> int:
        """Return how many different points there are."""
        return len(np.unique(self.Z, axis=0))

    @cached_property
    def spreads(self) -> Floats:
        """Return each feature's standard deviation in training, as the model sees it."""
        Z = self.Z[self.train]
        return mean_variance_axis(Z, axis=0)[1] ** 0.5 if issparse(Z) else Z.std(axis=0)

    @cached_property
    def targets(self) -> Floats:
        return self.level.for_model(self.data.values)

    @cached_property
    def fingerprint(self) -> tuple[object, ...]:
        scaling = self.preparation.numbers.mean.tobytes(), self.preparation.numbers.scale.tobytes()
        return self.data.fingerprint, self.is_test.tobytes(), scaling, self.standardised, self.level

    def training_only(self) -> "Split":
        is_test = np.zeros(len(self.train), dtype=bool)
        return replace(self, data=self.data.take(self.train), is_test=is_test)

    def with_all_rows_training(self) -> "Split":
        return Split.of(self.data, np.zeros_like(self.is_test), self.standardised)

    def with_logarithms(self, of_columns: bool, of_label: bool) -> "Split":
        if (of_columns, of_label) == (self.data.log_columns, self.data.log_label):
            return self
        data = replace(self.data, log_columns=of_columns, log_label=of_label)
        return self._of_the_same_rows(data)

    def select(self, columns: Sequence[int]) -> "Split":
        return self._of_the_same_rows(self.data.select(columns))

    def _of_the_same_rows(self, data: Dataset) -> "Split":
        other = Split.of(data, self.is_test, self.standardised)
        return replace(other, notes=self.notes, is_sample=self.is_sample)


def row_size(data: Dataset) -> int:
    """Return how many values the model stores for one row."""
    return len(data.features) if is_sparse(len(data.features), data.width) else data.width


def sample_of(split: Split, most_rows: int, most_values: int, evenly: bool = False) -> Split:
    """Return training rows only, and few enough for many fits. A wide table keeps at least 100."""
    size = min(max(most_values // row_size(split.data), 100), most_rows)
    rows = stratified_sample(split.data.y[split.train], size, np.random.RandomState(0), evenly)
    data = split.data.take(split.train[rows])
    return replace(split, data=data, is_test=np.zeros(len(data), dtype=bool))


def stratified_sample(y: Ints, size: int, rng: np.random.RandomState, evenly: bool = False) -> Ints:
    """Return at most `size` positions in y, sorted, with each class's share and at least one of
    each.

    With `evenly`, each class gives the same number of rows, as far as it has them.
    """
    if len(y) <= size:
        return np.arange(len(y))
    place = np.empty(len(y))  # in its own class's random queue
    for label in np.unique(y):
        members = (y == label).nonzero()[0]
        place[members] = rng.permutation(len(members)) / (1 if evenly else len(members))
    return np.sort(np.argpartition(place, size)[:size])
