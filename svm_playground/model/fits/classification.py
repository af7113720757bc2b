"""A trained classifier: one machine for two classes, and several for more."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from sklearn.multiclass import OneVsRestClassifier

from svm_core import multiclass
from svm_core.arrays import Bools, Floats, Ints
from svm_core.pauses import paced
from svm_playground.model.fits.fit import Fit
from svm_playground.model.scores import ClassScores, class_scores
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings

REST = -1  # in place of a class: all the others


def side_names(split: Split) -> tuple[str, ...]:
    """Return the name of each class, and last that of `REST`."""
    return (*split.data.classes, "the rest")


def class_pairs(present: list[int], is_one_vs_rest: bool) -> list[tuple[int, int]]:
    """Return the two classes of each machine. Its f is positive for the second."""
    if is_one_vs_rest:
        return [(REST, label) for label in present]
    return [(present[a], present[b]) for a, b in multiclass.pairs(len(present))]


def predict(model: Any, Z: Floats) -> Ints:
    """Predict as `model.predict` does, but pace one against the rest as one loop."""
    if not isinstance(model, OneVsRestClassifier):
        return model.predict(Z)
    f = [estimator.decision_function(Z) for estimator in paced(model.estimators_)]
    return model.classes_[np.argmax(f, axis=0)]


@dataclass(frozen=True, eq=False)
class Classification(Fit):
    """Its answers are positions among the data's classes."""

    f: Floats | None = None  # for every point, if there are two classes

    @classmethod
    def of(cls, split: Split, settings: ModelSettings, model: Any, seconds: float) -> Self:
        if not len(split.data.classes) == len(model.classes_) == 2:
            return cls(split, settings, model, seconds, predict(model, split.Z))
        f = model.decision_function(split.Z)
        return cls(split, settings, model, seconds, (f > 0).astype(np.intp), f)

    @property
    def ranking(self) -> Floats | None:
        return self.f

    def at_threshold(self, threshold: float) -> Self:
        if self.f is None or threshold == self.threshold:
            return self
        return replace(self, answers=(self.f > threshold).astype(np.intp), threshold=threshold)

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
    def scores(self) -> ClassScores:
        return class_scores(self.split, self.predicted, self.f)

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.split.data.classes[k] for k in self.model.classes_)

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return class_pairs(self.model.classes_.tolist(), self.is_one_vs_rest)

    @property
    def names(self) -> tuple[str, ...]:
        """Return the names of the classes in `pairs`."""
        return side_names(self.split)

    @property
    def most_confused(self) -> int:
        """Of machines that are equally confused, the one with the most support vectors counts."""
        classes = len(self.split.data.classes)
        swaps = np.zeros((classes + 1, classes + 1))
        np.add.at(swaps, (self.split.data.y[self.wrong], self.predicted[self.wrong]), 1)
        swaps += swaps.T
        swaps[REST] = swaps.sum(axis=0)
        ranks = [
            (swaps[pair], len(m.rows)) for pair, m in zip(self.pairs, self.machines, strict=True)
        ]
        return ranks.index(max(ranks))

    def members(self, machine: int) -> Bools:
        y, (first, second) = self.split.data.y, self.pairs[machine]
        return (y == first) | (y == second) | self.is_one_vs_rest

    def differs_at(self, Z: Floats, machine: int | None, rows: slice) -> Bools:
        if machine is None:
            return predict(self.model, Z) != self.predicted[rows]
        f = self.machines[machine].decision
        here = f(self.split.Z[rows]) if self.f is None else self.f[rows]
        return (f(Z) > self.threshold) != (here > self.threshold)

    def leads(self, f: Floats) -> Floats:
        """Return each class's f in its closest contest, from the f of every machine.

        Above 0, it wins.
        """
        lead = np.full((len(self.names), f.shape[1]), np.inf)
        for values, (first, second) in zip(f, self.pairs, strict=True):
            lead[first] = np.minimum(lead[first], -values)
            lead[second] = np.minimum(lead[second], values)
        return lead[:REST]

    def hidden_classes(self, differs: Bools) -> list[str]:
        return [self.names[k] for k in np.setdiff1d(self.predicted, self.predicted[~differs])]

    def _nu_weights(self, machine: int) -> Floats:
        """With balanced classes, each side counts as a half."""
        weights = super()._nu_weights(machine)
        if self.settings.balanced:
            positive = self.split.data.y[self.split.train] == self.pairs[machine][1]
            weights /= np.where(positive, weights[positive].sum(), weights[~positive].sum())
        return weights
