"""Data whose rows are divided into training rows and test rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from svm_core.arrays import Bools, Floats, Ints
from svm_playground.data.dataset import Dataset
from svm_playground.data.wording import quoted
from svm_playground.model.preparation import Preparation
from svm_playground.model.ranges import Draws


@dataclass(frozen=True, eq=False)
class Split:
    """This is data that is ready to train on."""

    data: Dataset
    is_test: Bools
    standardised: bool
    preparation: Preparation
    usual_target: tuple[float, float]  # its mean and standard deviation in training
    notes: tuple[str, ...] = ()
    is_sample: bool = False  # whether rows of a long table were left out
    is_drawn: bool = False  # whether every point was drawn, so that none can be a test point

    @classmethod
    def of(cls, data: Dataset, is_test: Bools, standardise: bool) -> "Split":
        preparation = Preparation.learn(data.X[~is_test], data.features, standardise)
        known = data.values[~is_test] if not is_test.all() else np.zeros(1)
        spread = float(known.std()) if np.ptp(known) else 1.0
        return cls(data, is_test, standardise, preparation, (float(known.mean()), spread))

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
    def Z(self) -> Floats:
        """Return every row as the model sees it."""
        return self.preparation.apply(self.data.X)

    @cached_property
    def spots(self) -> int:
        """Return how many different points there are."""
        return len(np.unique(self.Z, axis=0))

    @cached_property
    def spreads(self) -> Floats:
        """Return each feature's standard deviation in training, as the model sees it."""
        return self.Z[self.train].std(axis=0)

    @property
    def level(self) -> tuple[float, float]:
        """The model sees a target as (target - level[0]) / level[1]."""
        return self.usual_target if self.standardised else (0.0, 1.0)

    @cached_property
    def targets(self) -> Floats:
        return (self.data.values - self.level[0]) / self.level[1]

    @cached_property
    def fingerprint(self) -> tuple[object, ...]:
        scaling = self.preparation.mean.tobytes(), self.preparation.scale.tobytes()
        return self.data.fingerprint, self.is_test.tobytes(), scaling, self.level

    def training_only(self) -> "Split":
        is_test = np.zeros(len(self.train), dtype=bool)
        return replace(self, data=self.data.take(self.train), is_test=is_test)

    def with_all_rows_training(self) -> "Split":
        return Split.of(self.data, np.zeros_like(self.is_test), self.standardised)

    def select(self, columns: Sequence[int]) -> "Split":
        narrow = Split.of(self.data.select(columns), self.is_test, self.standardised)
        return replace(narrow, notes=self.notes, is_sample=self.is_sample)


def sample_of(split: Split, most_rows: int, most_values: int) -> Split:
    """Return training rows only, and few enough for many fits. A wide table keeps at least 100."""
    size = min(max(most_values // split.data.width, 100), most_rows)
    rows = stratified_sample(split.data.y[split.train], size, np.random.RandomState(0))
    data = split.data.take(split.train[rows])
    return replace(split, data=data, is_test=np.zeros(len(data), dtype=bool))


def stratified_sample(y: Ints, size: int, rng: np.random.RandomState) -> Ints:
    """Return at most `size` positions in y, sorted, with each class's share and at least one of
    each.
    """
    if len(y) <= size:
        return np.arange(len(y))
    place = np.empty(len(y))  # in its own class's random queue, from 0 to 1
    for label in np.unique(y):
        members = (y == label).nonzero()[0]
        place[members] = rng.permutation(len(members)) / len(members)
    return np.sort(np.argpartition(place, size)[:size])
