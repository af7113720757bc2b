"""Rows that stand in a table more than once. Equal rows may also be different people."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import Dataset

LEAST_SHARE, FEWEST = 0.02, 5  # of the rows, that repeat an earlier one
MOST_ASKED, MOST_COMPARED = 40, 1_000_000  # rows, and the cells that each is compared with
MOST_HASHED = 500_000  # cells at once, which bounds the memory


def codes(X: Floats) -> Ints:
    """Equal rows get the same number, counted from 0 in the order in which they first occur."""
    factors = np.random.default_rng(0).integers(2**63, size=X.shape[1], dtype=np.uint64)

    def hashed(rows: Floats) -> NDArray[np.uint64]:
        cells = pd.util.hash_array(np.where(np.isnan(rows), np.nan, rows + 0.0).ravel())
        return cells.reshape(rows.shape) @ (2 * factors + 1)

    blocks = np.array_split(X, X.size // MOST_HASHED + 1)
    return pd.factorize(np.concatenate([hashed(block) for block in blocks]))[0]


def copies_in(data: Dataset) -> Ints | None:
    """Return each row's unit, if more rows are equal than chance explains."""
    units = codes(data.X)
    repeats = len(data) - units.max() - 1
    if repeats < max(FEWEST, LEAST_SHARE * len(data)) or are_equal_by_chance(data.X, units):
        return None
    return units


def are_equal_by_chance(X: Floats, units: Ints) -> bool:
    """Where chance makes rows equal, it makes many more that differ in just one answer.

    A copy has no such near twin. One answer can fill two columns, if each category has its own.
    """
    _, firsts, sizes = np.unique(units, return_index=True, return_counts=True)
    rng, distinct = np.random.default_rng(0), np.nan_to_num(X[firsts], nan=np.inf)
    asked = rng.choice(len(firsts), MOST_ASKED, p=(sizes - 0.999) / (sizes - 0.999).sum())
    others = distinct[rng.permutation(len(firsts))[: MOST_COMPARED // X.shape[1] + 1]]
    is_switch = np.isin(others, (0, 1)).all(axis=0)
    costs = np.where(is_switch, 0.5, 1.0).astype(np.float32)
    differences = ((others != row) @ costs for row in distinct[asked])
    return bool(np.mean([((each > 0) & (each <= 1)).any() for each in differences]) > 0.5)
