"""How f depends on one column: its average effect for any kernel, and a linear model's weights."""

from typing import NamedTuple

import numpy as np

from svm_core.arrays import Floats, Ints
from svm_core.pauses import paced
from svm_playground.model.fits.fit import Fit
from svm_playground.model.saved_model import SavedModel
from svm_playground.model.scorers import scorer_of
from svm_playground.model.split import stratified_sample

ROWS, STEPS = 100, 25


class Effect(NamedTuple):
    values: Floats  # of the column. A category is its position.
    curves: dict[str, Floats]  # each shaped (values, rows)


class Weights(NamedTuple):
    """These are a linear model's weights, from the largest in size on."""

    names: list[str]
    columns: Ints
    w: Floats


def effect(fit: Fit, column: int) -> Effect:
    """Measure a column's partial dependence: some training rows get each value in turn, and keep
    their others.
    """
    split, scorer = fit.split, scorer_of(fit.split.data)
    rows = split.train[stratified_sample(split.data.y[split.train], ROWS, np.random.RandomState(0))]
    model, X = SavedModel.of(fit).for_rows_of(split), split.data.X[rows]
    values, found = _values(fit, column), []
    for value in paced(values.tolist()):
        X[:, column] = value
        found.append(scorer.effects(fit, model.machine_values(X)))
    return Effect(values, {name: np.array([each[name] for each in found]) for name in found[0]})


def _values(fit: Fit, column: int) -> Floats:
    """A number's rarest extremes are left out, since few rows say what happens there."""
    split = fit.split
    known = split.data.X[split.train, column]
    known = np.where(np.isnan(known), split.preparation.usual[column], known)
    distinct, counts = np.unique(known, return_counts=True)
    if split.data.features[column].categories or len(distinct) <= STEPS:
        return np.sort(distinct[np.argsort(-counts, kind="stable")[:STEPS]])
    low, high = np.quantile(known, [0.02, 0.98])
    return (
        np.linspace(low, high, STEPS)
        if low < high
        else np.linspace(distinct[0], distinct[-1], STEPS)
    )


def weights(fit: Fit, machine: int) -> Weights:
    """Return the weights of a linear machine. A category has one for each of its values."""
    preparation, w = fit.split.preparation, fit.machines[machine].w
    names = preparation.names(fit.split.data.features)
    order = np.argsort(-np.abs(w), kind="stable")
    return Weights([names[k] for k in order], preparation.columns[order], w[order])
