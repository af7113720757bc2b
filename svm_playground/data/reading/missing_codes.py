"""Numbers that stand for "missing", such as −999."""

import re

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.reading.numerals import spelled
from svm_playground.data.reading.values import Values

NINES = re.compile(r"(-9+|99+)(\.9+)?")
FEWEST_VALUES, FEWEST_REPEATS = 20, 3  # in a column, and of a doubtful code


def evident_codes(values: Values) -> tuple[str, ...]:
    """Return the least or greatest value, if it is all nines and lies far from the others."""
    codes = [end for end in _ends(values) if NINES.fullmatch(spelled(end))]
    if not codes or len(others := _others(values, codes)) < 2:
        return ()
    low, high = others[[0, -1]]

    def is_far(code: float) -> bool:
        if code <= -99:
            return bool(low >= 0 or low - code > high - low)
        return bool(max(low - code, code - high) > 2 * (high - low))

    return tuple(spelled(code) for code in codes if is_far(code))


def doubtful_codes(values: Values) -> tuple[str, ...]:
    """Return an end that repeats and stands apart, such as 0 among blood pressures."""
    codes = [end for end in _ends(values) if end in (0, -1) or NINES.fullmatch(spelled(end))]
    codes = [code for code in codes if (values.numbers == code).sum() >= FEWEST_REPEATS]
    if not codes or len(others := _others(values, codes)) < FEWEST_VALUES:
        return ()

    def stands_apart(code: float) -> bool:
        nearest = others[:10] if code < others[0] else others[:-11:-1]
        step = np.median(np.abs(np.diff(nearest)))
        return bool(abs(nearest[0] - code) > 5 * step or code < 0 <= others[0])

    return tuple(spelled(code) for code in codes if stands_apart(code))


def _ends(values: Values) -> list[float]:
    if not values.is_numeric:
        return []
    return sorted({np.fmin.reduce(values.numbers), np.fmax.reduce(values.numbers)})


def _others(values: Values, codes: list[float]) -> Floats:
    """Return the other values, each once and in order."""
    return np.setdiff1d(np.delete(values.numbers, values.gaps), codes)
