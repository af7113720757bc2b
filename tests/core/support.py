"""Toy data, and plain numpy oracles that share no code with the solver."""

import warnings

import numpy as np
from scipy.spatial.distance import cdist
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning

from svm_core.kernels import KERNELS

KERNEL_NAMES = list(KERNELS)
TOYS = ["moons", "circles", "blobs", "xor", "spirals"]


def toy(name="moons", n=100, seed=0):
    """Standardised points in the plane, with classes 0 and 1 that overlap."""
    rng = np.random.default_rng(seed)
    if name == "moons":
        X, y = datasets.make_moons(n, noise=0.25, random_state=seed)
    elif name == "circles":
        X, y = datasets.make_circles(n, noise=0.15, factor=0.5, random_state=seed)
    elif name == "blobs":
        X, y = blobs(n, seed=seed)
    elif name == "xor":
        X = rng.uniform(-1, 1, (n, 2))
        y = ((X + rng.normal(0, 0.1, X.shape)).prod(axis=1) > 0).astype(int)
    else:
        y, radius = np.arange(n) % 2, rng.uniform(0.1, 1, n)
        angle = 9 * radius + np.pi * y
        X = (radius * [np.cos(angle), np.sin(angle)]).T + rng.normal(0, 0.05, (n, 2))
    return (X - X.mean(axis=0)) / X.std(axis=0), y


def blobs(n=90, features=2, classes=2, seed=0):
    """Overlapping clouds in any number of dimensions."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(n) % classes
    centres = rng.normal(size=(classes, features))
    centres *= 1.5 / np.linalg.norm(centres, axis=1, keepdims=True)
    return centres[y] + rng.normal(size=(n, features)), y


def plain_kernel(A, B, kernel, gamma=1.0, coef0=0.0, degree=3):
    if kernel == "linear":
        return A @ B.T
    if kernel == "poly":
        return (gamma * (A @ B.T) + coef0) ** degree
    if kernel == "sigmoid":
        return np.tanh(gamma * (A @ B.T) + coef0)
    return np.exp(-gamma * cdist(A, B, {"rbf": "sqeuclidean", "laplacian": "cityblock"}[kernel]))


class Audit:
    """A two-class fit with a numeric gamma, judged from its public attributes alone.

    Sums run in long double, so that at a large C the audit is more exact than what it audits.
    """

    def __init__(self, model, X, y):
        self.C, self.tol = model.C, model.tol
        self.y = np.where(y == model.classes_[1], 1.0, -1.0)
        self.beta = np.zeros(len(y), np.longdouble)
        self.beta[model.support_] = model.dual_coef_[0]
        X = X.astype(np.longdouble)
        K = plain_kernel(X, X[model.support_], model.kernel, model.gamma, model.coef0, model.degree)
        pull = K @ self.beta[model.support_]
        self.alpha = self.y * self.beta
        self.margins = self.y * (pull + model.intercept_[0])
        half_norm = float(self.beta @ pull) / 2
        self.dual = float(self.alpha.sum()) - half_norm
        self.primal = half_norm + self.C * float(np.maximum(1 - self.margins, 0).sum())

    def assert_feasible(self):
        assert self.alpha.min() >= 0
        assert self.alpha.max() <= self.C
        assert abs(self.beta.sum()) <= 1e-9 * self.alpha.sum()

    def assert_optimal(self, rounding=1e-8):
        """The KKT conditions: y f >= 1 where alpha < C, and y f <= 1 where alpha > 0."""
        self.assert_feasible()
        assert self.margins[self.alpha < self.C].min(initial=1) >= 1 - self.tol - rounding
        assert self.margins[self.alpha > 0].max(initial=1) <= 1 + self.tol + rounding


def assert_right_or_honest(model, X, y):
    """The fit is optimal, or warns that it is not, or refuses with advice. It never gives NaN."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("error")
        warnings.simplefilter("always", ConvergenceWarning)
        try:
            model.fit(X, y)
        except ValueError as error:
            assert any(remedy in str(error) for remedy in ("Scaling", "Lower", "soft margin"))
            return
        assert np.isfinite(model.decision_function(X)).all()
    assert model.converged_ == (not caught)
    assert not np.isnan(model.duality_gap_)
    if model.converged_:
        Audit(model, X, y).assert_optimal(rounding=1e-2)
