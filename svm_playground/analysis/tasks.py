"""The SVM's other two tasks, regression and finding outliers, and training for any task."""

import math
import time
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import r2_score

from svm_core.arrays import Bools, Floats
from svm_core.base import Monitor
from svm_core.checks import largest_nu
from svm_core.solver.solution import Status
from svm_playground.analysis import experiment
from svm_playground.analysis.experiment import Failure, Fit, Result, estimator, reason
from svm_playground.analysis.split import Split
from svm_playground.data.dataset import CLASSIFY, REGRESS
from svm_playground.settings import ModelSettings

ON_BOUNDARY = 1e-3  # the solver's tolerance: a point with a smaller |f| is no outlier
CLOSE = 0.25  # standard deviations of the target, within which two colours look alike
NO_BOUNDARY = (
    "There is no boundary: this kernel can only part the points from the origin, and the origin "
    "lies among them, so f is 0 everywhere. Use RBF, which can surround them."
)


@dataclass(frozen=True, eq=False)
class Regression(Fit):
    f: Floats  # for every point, in the units that the model trains on

    def in_units(self, f: Floats) -> Floats:
        mean, scale = self.split.level
        return mean + scale * f

    @property
    def predicted(self) -> Floats:
        return self.in_units(self.f)

    @property
    def errors(self) -> Floats:
        return self.split.data.values - self.predicted

    @property
    def epsilon(self) -> float:
        """The tube's half-width, in the target's own units."""
        return float(self.model.epsilon_ * self.split.level[1])

    def r2(self, rows: Bools) -> float | None:
        return explained(self.split.data.values[rows], self.predicted[rows])

    def differs_at(self, Z: Floats, machine: int | None) -> Bools:
        change = self.in_units(self.machines[0].decision(Z)) - self.predicted
        return np.abs(change) > CLOSE * self.split.data.values.std()


@dataclass(frozen=True, eq=False)
class Outliers(Fit):
    f: Floats  # for every point

    @property
    def flagged(self) -> Bools:
        return is_outlier(self.f)

    @property
    def is_flat(self) -> bool:
        """Whether the optimum is w = 0 and b = 0, so that the sign of f is only rounding."""
        level = max(abs(self.machines[0].b), np.abs(self.f[self.split.train]).max())
        return self.status is Status.OPTIMAL and bool(level <= 2 * ON_BOUNDARY)

    def differs_at(self, Z: Floats, machine: int | None) -> Bools:
        return is_outlier(self.machines[0].decision(Z)) != self.flagged


def explained(actual: Floats, predicted: Floats) -> float | None:
    """R², the share of the variance that is explained, or None if there is none to explain."""
    return float(r2_score(actual, predicted)) if len(actual) and np.ptp(actual) else None


def is_outlier(f: Floats) -> Bools:
    return f < -ON_BOUNDARY


def train(split: Split, settings: ModelSettings, monitor: Monitor | None = None) -> Fit | Failure:
    task, X = split.data.task, split.Z[split.train]
    if (most := feasible_nu(split, settings)) is not None:
        message = (
            f"ν = {settings.nu:g} is infeasible for classes of these sizes. It must be above 0 and "
            f"at most {most:g}. Lower ν, or balance the classes."
        )
        return Failure(split, settings, message)
    if task == CLASSIFY:
        return experiment.train(split, settings, monitor)
    if len(X) < 2 or (X[0] == X).all():
        return Failure(split, settings, "Too little to learn from. Add more points.", hint=True)
    start = time.perf_counter()
    try:
        model = estimator(settings, task)
        model.fit(X, split.targets[split.train] if task == REGRESS else None, monitor=monitor)
        seconds = time.perf_counter() - start
        if task == REGRESS:
            return Regression(split, settings, model, seconds, model.predict(split.Z))
        fit = Outliers(split, settings, model, seconds, model.decision_function(split.Z))
    except ValueError as error:
        return Failure(split, settings, reason(error))
    return Failure(split, settings, NO_BOUNDARY) if fit.is_flat else fit


def feasible_nu(split: Split, settings: ModelSettings) -> float | None:
    """If nu is too large for some machine's classes, the largest that suits all the machines."""
    if split.data.task != CLASSIFY or not settings.by_nu or settings.balanced:
        return None
    sizes = np.unique(split.data.y[split.train], return_counts=True)[1].astype(float)
    if len(sizes) < 2:
        return None
    if settings.strategy == "ovr":
        sizes = np.array([sizes.min(), sizes.sum() - sizes.min()])
    most = largest_nu(sizes) * (1 + 1e-12)
    return math.floor(most * 1e6) / 1e6 if settings.nu > most else None


def nu_shares(fit: Fit, machine: int) -> tuple[float, float]:
    """The two shares of a machine's training points that nu lies between."""
    chosen, train = fit.machines[machine], fit.split.train
    weights = fit.members(machine)[train].astype(float)
    if isinstance(fit, Result) and fit.settings.balanced:  # Then each side counts as a half.
        positive = fit.split.data.y[train] == fit.pairs[machine][1]
        weights /= np.where(positive, weights[positive].sum(), weights[~positive].sum())
    weights /= weights.sum()
    return float(weights[chosen.bounded].sum()), float(weights[chosen.rows].sum())
