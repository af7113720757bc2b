"""A trained model with its preprocessing: all that it takes to classify the rows of a new table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svm_core import multiclass
from svm_core.arrays import Floats, Ints
from svm_core.kernels import KERNELS
from svm_core.solver.solution import Status
from svm_playground.analysis.experiment import Result
from svm_playground.analysis.preparation import Preparation
from svm_playground.data.dataset import DataError, Feature
from svm_playground.settings import ModelSettings

BATCH = 2**22  # Values prepared at a time, so that a long table needs little memory.


@dataclass(frozen=True, eq=False)
class Voter:
    """One machine: f(z) = sum beta_i K(z_i - centre, z - centre) + offset."""

    support: Ints  # positions in the classifier's `vectors`
    beta: Floats
    centre: Floats
    offset: float
    converged: bool


@dataclass(frozen=True, eq=False)
class Classifier:
    label: str
    classes: tuple[str, ...]
    features: tuple[Feature, ...]  # with only the categories that training saw
    preparation: Preparation
    settings: ModelSettings
    vectors: Floats  # the support vectors, prepared. The machines share them.
    machines: tuple[Voter, ...]  # in the order of `multiclass.pairs`
    training_rows: int

    @classmethod
    def of(cls, result: Result) -> "Classifier":
        split, model = result.split, result.model
        position = np.zeros(len(split.train), dtype=np.intp)
        position[model.support_] = np.arange(len(model.support_))
        machines = tuple(
            Voter(position[m.rows], m.beta, m.centre, m.offset, m.status is Status.OPTIMAL)
            for m in result.machines
        )
        return cls(
            split.data.label,
            tuple(split.data.classes[k] for k in model.classes_),
            *_without_unseen(split.data.features, split.preparation),
            result.settings,
            model.support_vectors_,
            machines,
            len(split.train),
        )

    @property
    def converged(self) -> bool:
        return all(machine.converged for machine in self.machines)

    def decide(self, X: Floats) -> Floats:
        """For two classes f, positive for the second. For more, a score for each class."""
        classes = len(self.classes)
        size = max(BATCH // max(self.vectors.shape[1], classes), 1)
        parts = []
        for start in range(0, max(len(X), 1), size):
            each = self._decisions(X[start : start + size])
            parts.append(next(each) if classes == 2 else multiclass.class_scores(each, classes))
        return np.concatenate(parts)

    def _decisions(self, X: Floats) -> Iterator[Floats]:
        settings = self.settings
        kernel = KERNELS[settings.kernel](settings.gamma, settings.coef0, settings.degree)
        with np.errstate(all="ignore"):
            Z = np.ascontiguousarray(self.preparation.apply(X))
        for machine in self.machines:
            with np.errstate(all="ignore"):
                vectors = self.vectors[machine.support] - machine.centre
                f = kernel.weighted_sum(machine.beta, vectors, Z - machine.centre) + machine.offset
            if not (np.abs(f) < 1e300).all():
                raise DataError(
                    "Some numbers in this table are too large for the model. "
                    "Check that they are in the units it was trained on."
                )
            yield f


def winners(decisions: Floats) -> Ints:
    """The classes that `Classifier.decide` chose."""
    return (decisions > 0).astype(np.intp) if decisions.ndim == 1 else decisions.argmax(axis=1)


def _without_unseen(
    features: tuple[Feature, ...], preparation: Preparation
) -> tuple[tuple[Feature, ...], Preparation]:
    """Forget the categories that occur only outside training, and renumber the others."""
    kept, fill = list(features), preparation.fill.copy()
    for k, seen in enumerate(preparation.seen):
        if seen:
            kept[k] = Feature(features[k].name, tuple(features[k].categories[c] for c in seen))
            fill[k] = seen.index(int(fill[k]))
    return tuple(kept), replace(preparation, fill=fill, seen=all_categories(kept))


def all_categories(features: list[Feature]) -> tuple[tuple[int, ...] | None, ...]:
    return tuple(tuple(range(len(feature.categories))) or None for feature in features)
