"""A trained model that predicts a number."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from svm_core.arrays import Bools, Floats
from svm_playground.model.fits.fit import Fit
from svm_playground.model.scores import explained
from svm_playground.model.split import Split
from svm_playground.settings import ModelSettings

CLOSE = 0.25  # standard deviations of the target, within which two colours look alike


@dataclass(frozen=True, eq=False)
class Regression(Fit):
    """Its answers are f, in the units that the model trains on."""

    @classmethod
    def of(cls, split: Split, settings: ModelSettings, model: Any, seconds: float) -> Self:
        return cls(split, settings, model, seconds, model.predict(split.Z))

    def in_units(self, f: Floats) -> Floats:
        return self.split.level.in_units(f)

    @property
    def predicted(self) -> Floats:
        return self.in_units(self.answers)

    @property
    def errors(self) -> Floats:
        return self.split.data.values - self.predicted

    @property
    def epsilon(self) -> float:
        """Return the tube's half-width, in the target's own units or in their logarithm."""
        return float(self.model.epsilon_ * self.split.level.scale)

    def wall(self, predicted: Floats, side: Floats | float) -> Floats:
        """Return where the tube ends: above the predictions on side 1, and below on side −1."""
        step = side * self.epsilon
        return predicted * 10**step if self.split.level.log_floor else predicted + step

    @property
    def spread(self) -> float:
        """Return the target's standard deviation, beside which a number can be mere rounding."""
        return self.split.usual_target[1]

    def r2(self, rows: Bools) -> float | None:
        return explained(self.split.data.values[rows], self.predicted[rows])

    def differs_at(self, Z: Floats, machine: int | None, rows: slice) -> Bools:
        change = self.in_units(self.machines[0].decision(Z)) - self.predicted[rows]
        return np.abs(change) > CLOSE * self.split.data.values.std()
