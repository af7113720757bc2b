"""Seeded tables whose truth is known: each comes with fresh rows of the kind that its score is for.

A table with no signal has a label that the features of a fresh row say nothing about.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from svm_core.arrays import Floats

FRESH = 3000  # rows, that give the true score
Rng = np.random.Generator


class Recipe(NamedTuple):
    rows: int
    columns: int
    strength: float  # of the signal beside the noise, or 0
    is_numeric: bool  # whether the label is a number, and not a class


class Made(NamedTuple):
    table: pd.DataFrame
    fresh: pd.DataFrame


def independent(recipe: Recipe, rng: Rng) -> Made:
    def rows(count: int) -> pd.DataFrame:
        return _labelled(recipe, rng.normal(size=(count, recipe.columns)), rng.normal(size=count))

    return Made(rows(recipe.rows), rows(FRESH))


def copies(recipe: Recipe, rng: Rng) -> Made:
    """Each row stands about three times."""
    table, fresh = independent(recipe._replace(rows=max(recipe.rows // 3, 40)), rng)
    return Made(table.iloc[rng.integers(len(table), size=3 * len(table))], fresh)


def groups(recipe: Recipe, rng: Rng) -> Made:
    """The visits of patients, in any order."""
    table, fresh = _visits(recipe, rng)
    return Made(table.iloc[rng.permutation(len(table))], fresh)


def runs(recipe: Recipe, rng: Rng) -> Made:
    """The same visits, patient after patient, with no column that names them."""
    table, fresh = _visits(recipe, rng)
    return Made(table.drop(columns="patient"), fresh)


def time(recipe: Recipe, rng: Rng) -> Made:
    """A steady process, in which each hour is like the one before. The fresh hours come later."""
    memory, hours = rng.uniform(0.6, 0.9), recipe.rows + FRESH
    shocks = rng.normal(size=(hours + 100, recipe.columns + 1)) * np.sqrt(1 - memory**2)
    values = lfilter([1], [1, -memory], shocks, axis=0)[100:]
    both = _labelled(recipe, values[:, 1:], values[:, 0])
    both.insert(0, "date", pd.date_range("2020-01-01", periods=hours, freq="h"))
    return Made(both[: recipe.rows], both[recipe.rows :])


KINDS: dict[str, Callable[[Recipe, Rng], Made]] = {
    kind.__name__: kind for kind in (independent, copies, groups, runs, time)
}


def made(kind: str, has_signal: bool, seed: int) -> Made:
    """The seed also decides the table's size and task. Every third label is a number."""
    rng = np.random.default_rng([seed, has_signal, list(KINDS).index(kind)])
    rows = int(rng.choice([60, 150, 400] if kind == "independent" else [200, 400, 800]))
    columns, strength = int(rng.choice([4, 8, 14, 30])), has_signal * rng.uniform(0.7, 2.5)
    return KINDS[kind](Recipe(rows, columns, strength, is_numeric=seed % 3 == 2), rng)


def _visits(recipe: Recipe, rng: Rng) -> Made:
    """A patient has a usual value in each column, and the same class at every visit."""
    scatter, usual_visits = rng.uniform(0.15, 0.5), int(rng.integers(4, 11))

    def rows(patients: int) -> pd.DataFrame:
        usual, luck = rng.normal(size=(patients, recipe.columns)), rng.normal(size=patients)
        who = np.arange(patients).repeat(usual_visits + rng.integers(-2, 3, patients))
        table = _labelled(recipe, usual[who], luck[who])
        measured = table.columns if recipe.is_numeric else table.columns[:-1]
        table[measured] += scatter * rng.normal(size=(len(who), len(measured)))
        table.insert(0, "patient", [f"P{k:04}" for k in who])
        return table

    return Made(rows(recipe.rows // usual_visits), rows(FRESH // 2))


def _labelled(recipe: Recipe, X: Floats, noise: Floats) -> pd.DataFrame:
    level = recipe.strength * (X[:, 0] + X[:, 1] / 2 + X[:, 2] ** 2 / 3 - 1 / 3) + noise
    table = pd.DataFrame(X, columns=[f"m{k + 1}" for k in range(recipe.columns)])
    return table.assign(target=level if recipe.is_numeric else np.where(level > 0, "yes", "no"))
