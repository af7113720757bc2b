"""What holds for every problem. Points lie on a coarse lattice, so ties and twins are common."""

import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from svm_core import SVC

from .support import KERNEL_NAMES, Audit

CONVEX = ["linear", "poly", "rbf", "laplacian"]
quick = settings(max_examples=100, derandomize=True, database=None, deadline=None)


@st.composite
def problems(draw, kernels=tuple(CONVEX)):
    """An unfitted model, X and y."""
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    n, features, reach = (draw(st.integers(*span)) for span in ((2, 40), (1, 6), (1, 8)))
    X, y = rng.integers(-reach, reach + 1, (n, features)) / 4, rng.integers(2, size=n)
    X[:2, 0], y[:2] = (-0.25, 0.25), (0, 1)
    model = SVC(
        kernel=draw(st.sampled_from(kernels)),
        C=10.0 ** draw(st.integers(-3, 3)),
        gamma=10.0 ** draw(st.integers(-2, 0)),
        degree=draw(st.integers(1, 4)),
        coef0=draw(st.sampled_from([0, 1])),
        tol=1e-7,
    )
    return model, X, y


def assert_same_f(model, found, expected):
    """w is unique. So is b, unless every alpha is at a bound, give or take rounding."""
    assert_allclose(found - found.mean(), expected - expected.mean(), atol=1e-3)
    alpha = abs(model.dual_coef_) / model.C
    if ((alpha > 1e-4) & (alpha < 1 - 1e-4)).any():
        assert_allclose(found, expected, atol=1e-3)


@quick
@given(problems(KERNEL_NAMES))
def test_kkt(problem):
    model, X, y = problem
    assert model.fit(X, y).converged_
    Audit(model, X, y).assert_optimal()


@quick
@given(problems(), st.integers(0, 20))
def test_weak_duality_at_any_step(problem, steps):
    model, X, y = problem
    best = Audit(clone(model).fit(X, y), X, y)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        early = Audit(model.set_params(max_iter=steps).fit(X, y), X, y)
    early.assert_feasible()
    rounding = 1e-7 * early.primal + 1e-9
    assert early.dual <= best.primal + rounding
    assert best.dual <= early.primal + rounding
    assert model.duality_gap_ == pytest.approx(early.primal - early.dual, abs=rounding)


@quick
@given(problems())
def test_row_order_does_not_matter(problem):
    model, X, y = problem
    order = np.random.default_rng(0).permutation(len(y))
    f = model.fit(X, y).decision_function(X)
    assert_same_f(model, model.fit(X[order], y[order]).decision_function(X), f)


@quick
@given(problems())
def test_swapping_the_labels_negates_f(problem):
    model, X, y = problem
    f = model.fit(X, y).decision_function(X)
    assert_same_f(model, model.fit(X, 1 - y).decision_function(X), -f)


@quick
@given(problems(["linear", "rbf", "laplacian"]), st.integers(-(10**9), 10**9))
def test_translation_does_not_matter(problem, shift):
    model, X, y = problem
    f = model.fit(X, y).decision_function(X)
    assert_same_f(model, model.fit(X + shift, y).decision_function(X + shift), f)
