"""The logarithmic scale, for values with a long tail. A floor of 0 stands for the plain scale."""

import numpy as np

from svm_core.arrays import Floats

FEWEST_VALUES = 10
LARGEST = 150  # exponent, whose square is still a number


def floor_for(values: Floats, least_skew: float) -> float:
    """Return 0, unless the values are skewed and their logarithms much less so.

    The floor is half the least positive value. It stands in for anything lower, such as 0.
    """
    if len(values) < FEWEST_VALUES or values.min() < 0 or not values.max() > values.min():
        return 0.0
    if (skew := _skew(values)) < least_skew or len(np.unique(values)) < FEWEST_VALUES:
        return 0.0
    floor = float(values[values > 0].min() / 2)
    return floor if abs(_skew(logged(values, floor))) < skew / 2 else 0.0


def logged(values: Floats, floor: Floats | float) -> Floats:
    if not np.any(floor):
        return values
    return np.log10(
        np.maximum(values, floor), out=np.array(values, float), where=np.greater(floor, 0)
    )


def unlogged(values: Floats, floor: Floats | float) -> Floats:
    if not np.any(floor):
        return values
    return np.where(floor, 10 ** np.minimum(values, LARGEST), values)


def _skew(values: Floats) -> float:
    centred = (values - values.mean()) / np.ptp(values)
    return float((centred**3).mean() / (centred**2).mean() ** 1.5)
