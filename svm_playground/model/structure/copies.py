"""Rows that stand in a table more than once. Equal rows may also be different people."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from svm_core.arrays import Floats, Ints
from svm_playground.data.dataset import Dataset
from svm_playground.data.texts import Texts, spelled, words_in

LEAST_SHARE, FEWEST = 0.02, 5  # of the rows, that repeat an earlier one
MOST_ASKED, MOST_COMPARED = 40, 1_000_000  # rows, and the cells that each is compared with
MOST_HASHED = 500_000  # cells at once, which bounds the memory
FEWEST_WORDS = 4  # of a message that stands beside other columns


def codes(X: Floats) -> Ints:
    """Equal rows get the same number, counted from 0 in the order in which they first occur."""
    factors = np.random.default_rng(0).integers(2**63, size=X.shape[1], dtype=np.uint64)

    def hashed(rows: Floats) -> NDArray[np.uint64]:
        cells = pd.util.hash_array(np.where(np.isnan(rows), np.nan, rows + 0.0).ravel())
        return cells.reshape(rows.shape) @ (2 * factors + 1)

    blocks = np.array_split(X, X.size // MOST_HASHED + 1)
    return pd.factorize(np.concatenate([hashed(block) for block in blocks]))[0]


def units_of_copies(data: Dataset) -> Ints:
    """Return each row's unit. Equal rows share one, and so do rows with the same message."""
    return merged(codes(data.X), messages(data.X, data.texts, data))


def copies_in(data: Dataset) -> Ints | None:
    """Return each row's unit, if a message repeats, or more rows are equal than chance explains."""
    units, same_message = codes(data.X), messages(data.X, data.texts, data)
    repeats = len(data) - units.max() - 1
    if repeats < max(FEWEST, LEAST_SHARE * len(data)) or are_equal_by_chance(data.X, units):
        return same_message if same_message.max() < len(data) - 1 else None
    return merged(units, same_message) if data.text_columns else units


def messages(X: Floats, texts: Texts, like: Dataset) -> Ints:
    """Rows with the same words in their most varied text get the same number, counted from 0.

    Beside other columns, a short answer such as "all good" is no message. Many people give it.
    """
    if not like.text_columns:
        return np.arange(len(X))
    column = max(like.text_columns, key=lambda k: len(np.unique(like.X[:, k])))
    keys, which = np.unique(X[:, column], return_inverse=True)
    fewest = 1 if len(like.features) == 1 else FEWEST_WORDS
    plain = [" ".join(w) if len(w) >= fewest else None for w in map(words_in, spelled(keys, texts))]
    numbers = pd.factorize(np.array(plain, object))[0][which]
    return pd.factorize(np.where(numbers < 0, -1 - np.arange(len(X)), numbers))[0]


def merged(units: Ints, others: Ints) -> Ints:
    """Units that share a row with one of the others become one."""
    size = units.max() + others.max() + 2
    links = coo_array((np.ones(len(units)), (units, units.max() + 1 + others)), shape=(size, size))
    return connected_components(links, directed=False)[1][units].astype(np.intp)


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
