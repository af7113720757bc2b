"""A trained model that tells outliers from the usual points."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_core.solver.solution import Status
from svm_playground.model.fits.fit import Fit
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings

ON_BOUNDARY = 1e-3  # the solver's tolerance: a point with a smaller |f| is no outlier


def is_outlier(f: Floats) -> Bools:
    return f < -ON_BOUNDARY


@dataclass(frozen=True, eq=False)
class Outliers(Fit):
    """Its answers say whether each point is an outlier."""

    f: Floats  # for every point

    @classmethod
    def of(cls, split: Split, settings: ModelSettings, model: Any, seconds: float) -> Self:
        f = model.decision_function(split.Z)
        return cls(split, settings, model, seconds, is_outlier(f), f)

    @property
    def is_flat(self) -> bool:
        """Tell whether the optimum is w = 0 and b = 0, so that the sign of f is only rounding."""
        level = max(abs(self.machines[0].b), np.abs(self.f[self.split.train]).max())
        return self.status is Status.OPTIMAL and bool(level <= 2 * ON_BOUNDARY)

    def differs_at(self, Z: Floats, machine: int | None, rows: slice) -> Bools:
        return is_outlier(self.machines[0].decision(Z)) != self.answers[rows]
