"""A table's column along the unfolded picture, and the one that f depends on most."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats
from svm_playground.data.texts import spelled, words_in
from svm_playground.data.wording import without_middle
from svm_playground.model.fits.fit import Fit
from svm_playground.model.split import Split

FEW_VALUES = 12  # A number with so few values makes strips, as a category does.
STRIP, LONGEST_TICK = 0.3, 15  # half a strip's width, and letters
ROWS, SHUFFLED_ROWS, SHORTLIST, BINS = 500, 150, 6, 6


class ColumnAxis(NamedTuple):
    places: Floats  # of every point
    title: str
    ticks: tuple[str, ...] = ()


def column_axis(split: Split, column: int) -> ColumnAxis:
    """Rows with the same value are spread over a strip, so that they do not hide each other."""
    feature, numbers = split.data.features[column], split.preparation.numbers
    spread = np.random.RandomState(0).uniform(-STRIP, STRIP, len(split.data))
    if feature.categories:
        used, places = np.unique(split.data.X[:, column].astype(np.intp), return_inverse=True)
        ticks = tuple(without_middle(feature.categories[k], LONGEST_TICK) for k in used)
        return ColumnAxis(places + spread, feature.name, ticks)
    if feature.is_text:
        words = [len(words_in(text)) for text in spelled(split.data.X[:, column], split.data.texts)]
        longest = math.ceil(np.quantile(words, 0.995))  # A few long texts would squeeze the others.
        note = f" (more count as {longest:,})" if longest < max(words) else ""
        return ColumnAxis(np.minimum(words, longest) + spread, f"Words in {feature.name}{note}")
    own = int(numbers.columns.searchsorted(column))
    values, title = (
        numbers.on_their_scales(split.data.X)[:, own],
        numbers.names(split.data.features)[own],
    )
    if np.isnan(split.data.X[:, column]).any():
        title += " (gaps at the median)"
    if len(distinct := np.unique(values)) <= FEW_VALUES:
        return ColumnAxis(
            values + spread * np.diff(distinct).min(initial=np.ptp(distinct) or 1), title
        )
    return ColumnAxis(values, title)


def weightiest_column(fit: Fit, machine: int, among: Sequence[int] | None = None) -> int:
    every = range(len(fit.split.data.features))
    effects = column_effects(fit, machine, every if among is None else among)
    return max(effects, key=effects.__getitem__)


def column_effects(fit: Fit, machine: int, among: Sequence[int]) -> dict[int, float]:
    """Return how far shuffling a column moves f, for the few that f follows most closely."""
    split, rng = fit.split, np.random.RandomState(0)
    rows = rng.permutation(np.flatnonzero(fit.members(machine) & ~split.is_test))[:ROWS]
    X, f = split.data.X[rows], fit.machines[machine].decision(split.Z[rows])
    following = [_explained(f, values) for values in split.preparation.filled(X).T[list(among)]]
    X, f = X[:SHUFFLED_ROWS], f[:SHUFFLED_ROWS]

    def change(column: int) -> float:
        shuffled = X.copy()
        shuffled[:, column] = rng.permutation(X[:, column])
        return float(
            np.abs(fit.machines[machine].decision(split.preparation.apply(shuffled)) - f).mean()
        )

    return {among[k]: change(among[k]) for k in np.argsort(following)[::-1][:SHORTLIST].tolist()}


def _explained(f: Floats, values: Floats) -> float:
    """Return how far the mean of f differs between a few stretches of the values."""
    bins = np.sort(values).searchsorted(values) * BINS // len(values)
    return float((np.bincount(bins, f - f.mean()) ** 2 / np.bincount(bins).clip(min=1)).sum())
