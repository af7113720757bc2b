"""The RBF kernel seen three ways: as bumps, as a series of features, and as their shadow."""

from typing import NamedTuple

import numpy as np

from svm_core import SVC
from svm_core.arrays import Floats, Ints
from svm_core.features import rbf_features
from svm_core.kernels import RBF
from svm_playground.features.lessons.kernel_trick.lifts import SOFT_C, rings
from svm_playground.model.feature_directions import along_boundary

AXIS = np.linspace(-3, 3, 601)
POINTS = np.array([-2.4, -2.1, -1.8, -1.1, -0.8, -0.5, 0.2, 0.5, 0.8, 1.6, 1.9, 2.3])
LABELS = np.repeat([1, 0, 1, 0], 3)
CENTRE = 1.0  # of the bump that the series builds


def _fit(X: Floats, y: Ints, gamma: float) -> SVC:
    return SVC(C=SOFT_C, gamma=gamma, tol=1e-8).fit(X, y)


class Bumps(NamedTuple):
    support: Ints
    each: Floats  # alpha y K along the axis, a row for each support vector
    b: float
    f: Floats
    mistakes: int


def bumps(gamma: float) -> Bumps:
    X, along = POINTS[:, None], AXIS[:, None]
    model = _fit(X, LABELS, gamma)
    each = model.dual_coef_.T * RBF(gamma).matrix(model.support_vectors_, along)
    b, mistakes = float(model.intercept_[0]), int((model.predict(X) != LABELS).sum())
    return Bumps(model.support_.astype(np.intp), each, b, model.decision_function(along), mistakes)


class Series(NamedTuple):
    terms: Floats  # phi_k(x) phi_k(CENTRE) along the axis, a row for each k
    total: Floats
    exact: Floats

    @property
    def error(self) -> float:
        return float(np.abs(self.total - self.exact).max())


def series(gamma: float, count: int) -> Series:
    centre = np.array([CENTRE])
    terms = (rbf_features(AXIS, gamma, count) * rbf_features(centre, gamma, count)).T
    return Series(terms, terms.sum(axis=0), RBF(gamma).matrix(centre[None], AXIS[:, None])[0])


class Shadow(NamedTuple):
    xyz: Floats
    y: Ints
    share: float  # of the lifted points' variance that it keeps


def shadow(gamma: float) -> Shadow:
    """Project the rings' features on w, and on the two widest directions at right angles to it.

    Heights are f / |w|, the true distances from the boundary.
    """
    X, y = rings()
    machine = _fit(X, y, gamma).machines_[0]
    height = machine.decision(X) / machine.squared_norm**0.5
    across = np.column_stack([side.decision(X) for side in along_boundary(machine, X, 2)])
    left, _, right = np.linalg.svd(across.T @ X)  # Turn it to face the way that the rings do.
    xyz = np.column_stack([across @ left @ right, height])
    variance = 1 - machine.kernel.matrix(X, X).mean()  # Every K(x, x) is 1.
    return Shadow(xyz, y, float(xyz.var(axis=0).sum() / variance))
