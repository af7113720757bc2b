"""What ν promises: which values are feasible, and the two shares that it lies between."""

import numpy as np

from svm_core import checks
from svm_core.arrays import Floats
from svm_playground.data.dataset import CLASSIFY
from svm_playground.model.fit import Classification, Fit
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings


def largest(split: Split, settings: ModelSettings) -> float:
    """The largest ν that suits the classes of every machine."""
    return checks.largest_nu(_class_sizes(split, settings))


def check(split: Split, settings: ModelSettings) -> None:
    if settings.by_nu:
        checks.check_nu_is_feasible(settings.nu, _class_sizes(split, settings))


def _class_sizes(split: Split, settings: ModelSettings) -> Floats:
    """The least even pair of these is the least even contest."""
    sizes = np.unique(split.data.y[split.train], return_counts=True)[1].astype(float)
    if settings.balanced or split.data.task != CLASSIFY or len(sizes) < 2:
        return np.ones(2)
    if settings.strategy == "ovr":
        return np.array([sizes.min(), sizes.sum() - sizes.min()])
    return sizes


def shares(fit: Fit, machine: int) -> tuple[float, float]:
    """The two shares of a machine's training points that nu lies between."""
    chosen, train = fit.machines[machine], fit.split.train
    weights = fit.members(machine)[train].astype(float)
    if (
        isinstance(fit, Classification) and fit.settings.balanced
    ):  # Then each side counts as a half.
        positive = fit.split.data.y[train] == fit.pairs[machine][1]
        weights /= np.where(positive, weights[positive].sum(), weights[~positive].sum())
    weights /= weights.sum()
    return float(weights[chosen.bounded].sum()), float(weights[chosen.rows].sum())
