"""Names for the array types used throughout the project, and two helpers."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bytes = NDArray[np.int8]
Bools = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)


def largest(values: Floats, count: int) -> Ints:
    """Return the indices of the `count` largest values, in no particular order."""
    if count >= len(values):
        return np.arange(len(values))
    return values.argpartition(-count)[-count:]
