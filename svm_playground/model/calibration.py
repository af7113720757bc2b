"""From f to the probability of the second class."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from svm_core.arrays import Floats, Ints
from svm_core.calibration import sigmoids


class Calibration(NamedTuple):
    """This is Platt's sigmoid: p = 1 / (1 + exp(-(slope f + intercept)))"""

    slope: float
    intercept: float

    @classmethod
    def learn(cls, f: Floats, y: Ints) -> "Calibration":
        """Each f must come from a model that was trained without its row."""
        middle, step = float(np.median(f)), 0.1 * float(f.std()) or 1.0
        shares = sigmoids(f, y).predict_proba(np.array([middle, middle + step]))[:, 1]
        here, further = logit(shares.clip(1e-15, 1 - 1e-15))
        slope = float(further - here) / step
        return cls(slope, float(here) - slope * middle)

    def probability(self, f: Floats | float) -> Floats:
        return expit(self.slope * f + self.intercept)
