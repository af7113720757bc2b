"""The SVM's other two tasks, regression and finding outliers, and training for any task."""

import time
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import r2_score

from svm_core.arrays import Bools, Floats
from svm_core.base import Monitor
from svm_playground.analysis import experiment
from svm_playground.analysis.experiment import Failure, Fit, Result, estimator
from svm_playground.analysis.split import Split
from svm_playground.data.dataset import CLASSIFY, REGRESS
from svm_playground.settings import ModelSettings

ON_BOUNDARY = 1e-3  # the solver's tolerance: a point with a smaller |f| is no outlier
CLOSE = 0.25  # standard deviations of the target, within which two colours look alike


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
        """The share of the variance that is explained, or None if there is none to explain."""
        actual = self.split.data.values[rows]
        return float(r2_score(actual, self.predicted[rows])) if len(set(actual)) > 1 else None

    def differs_at(self, Z: Floats, machine: int | None) -> Bools:
        change = self.in_units(self.machines[0].decision(Z)) - self.predicted
        return np.abs(change) > CLOSE * self.split.data.values.std()


@dataclass(frozen=True, eq=False)
class Outliers(Fit):
    f: Floats  # for every point

    @property
    def flagged(self) -> Bools:
        return is_outlier(self.f)

    def differs_at(self, Z: Floats, machine: int | None) -> Bools:
        return is_outlier(self.machines[0].decision(Z)) != self.flagged


def is_outlier(f: Floats) -> Bools:
    return f < -ON_BOUNDARY


def train(split: Split, settings: ModelSettings, monitor: Monitor | None = None) -> Fit | Failure:
    task, X = split.data.task, split.Z[split.train]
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
        return Outliers(split, settings, model, seconds, model.decision_function(split.Z))
    except ValueError as error:
        return Failure(split, settings, str(error))


def nu_shares(fit: Fit, machine: int) -> tuple[float, float]:
    """The two shares of a machine's training points that nu lies between."""
    chosen, train = fit.machines[machine], fit.split.train
    weights = fit.members(machine)[train].astype(float)
    if isinstance(fit, Result) and fit.settings.balanced:  # Then each side counts as a half.
        positive = fit.split.data.y[train] == fit.pairs[machine][1]
        weights /= np.where(positive, weights[positive].sum(), weights[~positive].sum())
    weights /= weights.sum()
    return float(weights[chosen.bounded].sum()), float(weights[chosen.rows].sum())
