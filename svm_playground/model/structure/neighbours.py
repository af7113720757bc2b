"""Whether the rows of a unit are so alike that a model could recognise them."""

import math
from typing import NamedTuple

import numpy as np
from sklearn.metrics.pairwise import euclidean_distances

from svm_core.arrays import Bools, Floats, Ints
from svm_core.points import dense
from svm_playground.data.dataset import Dataset
from svm_playground.data.grouping import Grouping
from svm_playground.model.preparation import Preparation
from svm_playground.model.scorers import scorer_of

MOST_ROWS, MOST_IN_UNIT, MOST_ASKED = 3000, 150, 400
MOST_COLUMNS, MOST_ENCODED = 100, 400  # before and after each category becomes one
NEXT_ROWS, FEW_COLUMNS = 5, 5
LEAST_SHARE, TIMES_CHANCE = 0.3, 3  # for the nearest neighbours that lie in a row's own unit
LEAST_LOSS = 0.05  # in accuracy or R²


class Evidence(NamedTuple):
    together: float  # the share of rows whose nearest neighbour is related to them
    chance: float  # the same, if any row of its class were as likely to be nearest
    loss: float  # of the nearest neighbour's answers, once it must come from another unit
    error: float  # the standard error of that loss
    is_crowded: bool  # In few columns, a stranger is often nearer than a related row.

    @property
    def are_alike(self) -> bool:
        beyond_chance = min(TIMES_CHANCE * self.chance, (1 + self.chance) / 2)
        is_common = self.together > max(LEAST_SHARE, beyond_chance)
        is_telling = self.together > max(LEAST_SHARE / 2, 2 * TIMES_CHANCE * self.chance)
        return is_common or (is_telling and self.is_crowded)

    @property
    def would_flatter(self) -> bool:
        return self.are_alike and self.loss > max(LEAST_LOSS, 3 * self.error)


def evidence(data: Dataset, units: Ints, order: Ints | None = None) -> Evidence:
    """Rows are related if they share a unit, or else if they follow closely in some `order`."""
    rng = np.random.default_rng(0)
    rows = _whole_units(units, np.arange(len(data)) if order is None else order, rng)
    asked = rng.permutation(len(rows))[:MOST_ASKED]
    Z = standardised(data.take(rows))
    distances = euclidean_distances(Z[asked], Z, squared=True)
    distances[distances < 1e-9 * Z.shape[1]] = np.inf  # A row itself, or its copy.
    is_related = is_same_unit = _are_equal(units[rows], asked)
    if order is not None:
        is_related = np.abs(order[rows] - order[rows][asked, None]) <= NEXT_ROWS
    is_same_class = _are_equal(data.y[rows], asked) & np.isfinite(distances)
    chance = (is_related & is_same_class).sum(axis=1) / is_same_class.sum(axis=1).clip(min=1)
    nearest, outside = distances.argmin(1), np.where(is_same_unit, np.inf, distances).argmin(1)
    losses = _error(data, rows[asked], rows[outside]) - _error(data, rows[asked], rows[nearest])
    together = is_related[np.arange(len(asked)), nearest].mean()
    error = losses.std() / len(asked) ** 0.5
    return Evidence(together, chance.mean(), losses.mean(), error, Z.shape[1] <= FEW_COLUMNS)


def without_column(data: Dataset, grouping: Grouping) -> Dataset:
    """A subject's name or number says nothing about a new subject."""
    return data.without(lambda feature: feature.column == grouping.column)


def standardised(data: Dataset) -> Floats:
    """A wide table is judged by an even choice of its columns."""
    step = math.ceil(max(len(data.features) / MOST_COLUMNS, data.width / MOST_ENCODED))
    data = data.select(range(0, len(data.features), step))
    sample = data.X[:: len(data) // MOST_ROWS + 1]
    Z = Preparation.learn(sample, data, True).apply(data.X)
    if data.text_columns:  # Random sums of the words keep the distances nearly as they are.
        return (
            Z @ np.random.default_rng(0).normal(size=(Z.shape[1], MOST_COLUMNS)) / MOST_COLUMNS**0.5
        )
    return dense(Z)


def _whole_units(units: Ints, order: Ints, rng: np.random.Generator) -> Ints:
    """Return positions of the first rows of random units.

    They are shuffled, so that ties are fair.
    """
    rows = np.lexsort((order, rng.permutation(units.max() + 1)[units]))
    starts = np.flatnonzero(np.diff(units[rows], prepend=-1))
    place = np.arange(len(rows)) - starts.repeat(np.diff(starts, append=len(rows)))
    return rng.permutation(rows[place < max(MOST_IN_UNIT, MOST_ROWS // len(starts))][:MOST_ROWS])


def _are_equal(values: Ints, asked: Ints) -> Bools:
    return values == values[asked, None]


def _error(data: Dataset, rows: Ints, others: Ints) -> Floats:
    """Return the error of answering each row with another's label. It is held below 4."""
    scorer = scorer_of(data)
    errors = scorer.errors(data.actual[rows], data.actual[others])
    return np.minimum(errors / scorer.error_unit(data), 4)
