"""A trained model with its preprocessing: all that it takes to predict the rows of a new table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from svm_core import multiclass
from svm_core.arrays import Floats, Ints
from svm_core.kernels import KERNELS
from svm_core.solver.solution import Status
from svm_playground.data.dataset import OUTLIERS, DataError, Feature
from svm_playground.model.fit import Classification, Fit, is_outlier
from svm_playground.model.preparation import Preparation
from svm_playground.settings import ModelSettings

BATCH = 2**22  # Values prepared at a time, so that a long table needs little memory.


@dataclass(frozen=True, eq=False)
class SavedMachine:
    """One machine: f(z) = sum beta_i K(z_i - centre, z - centre) + offset."""

    support: Ints  # positions in the predictor's `vectors`
    beta: Floats
    centre: Floats
    offset: float
    converged: bool


@dataclass(frozen=True, eq=False)
class Predictor:
    label: str
    classes: tuple[str, ...]
    features: tuple[Feature, ...]  # with only the categories that training saw
    preparation: Preparation
    settings: ModelSettings
    vectors: Floats  # the support vectors, prepared. The machines share them.
    machines: tuple[SavedMachine, ...]  # in the order of `multiclass.pairs`, or of the classes
    training_rows: int
    task: str
    level: tuple[float, float]  # A regression predicts level[0] + level[1] f.

    @classmethod
    def of(cls, fit: Fit) -> "Predictor":
        split, machines = fit.split, []
        for m in fit.machines:
            support = np.searchsorted(fit.support, split.train[m.rows])
            machines.append(
                SavedMachine(support, m.beta, m.centre, m.offset, m.status is Status.OPTIMAL)
            )
        classes = (
            [split.data.classes[k] for k in fit.model.classes_]
            if isinstance(fit, Classification)
            else []
        )
        return cls(
            split.data.label,
            tuple(classes),
            *_without_unseen(split.data.features, split.preparation),
            replace(fit.settings, strategy="ovr" if fit.is_one_vs_rest else "ovo"),
            split.Z[fit.support],
            tuple(machines),
            len(split.train),
            split.data.task,
            split.level,
        )

    @property
    def answers(self) -> tuple[str, ...]:
        """What `winners` chooses from."""
        return ("outlier", "inlier") if self.task == OUTLIERS else self.classes

    @property
    def converged(self) -> bool:
        return all(machine.converged for machine in self.machines)

    def decide(self, X: Floats) -> Floats:
        """f, or with several classes a score for each. A regression's is in the label's units."""
        size = max(BATCH // max(self.vectors.shape[1], len(self.classes)), 1)
        parts = []
        for start in range(0, max(len(X), 1), size):
            each = self._decisions(X[start : start + size])
            if len(self.machines) == 1:
                parts.append(self.level[0] + self.level[1] * next(each))
            elif self.settings.strategy == "ovr":
                parts.append(np.column_stack(list(each)))
            else:
                parts.append(multiclass.class_scores(each, len(self.classes)))
        return np.concatenate(parts)

    def winners(self, decisions: Floats) -> Ints:
        if decisions.ndim == 2:
            return decisions.argmax(axis=1)
        return (~is_outlier(decisions) if self.task == OUTLIERS else decisions > 0).astype(np.intp)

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
